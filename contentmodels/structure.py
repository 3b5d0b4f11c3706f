"""A text's lines and headings, by its markup or else by its layout and wording."""

from collections.abc import Container
from typing import Literal, TypeAlias

from contentmodels.documents import Document, body_indices
from contentmodels.english.headings import (
    USUAL_NAMES,
    heading_kind,
    heading_name,
    is_heading,
    is_section_number,
    may_be_title,
    opens_abstract,
    without_number,
)
from contentmodels.text.form import is_question, is_statement
from contentmodels.text.layout import LINE_BREAK, is_list_item
from contentmodels.text.marks import is_finished

# A "question" heads its answer, as on a page of help; in a paper it is running text.
HeadingKind: TypeAlias = Literal["title", "section", "question"]

_FRONT_MATTER = 30  # the most lines of title, authors and addresses before an abstract
_MOST_NOTES = 3  # whole sentences among them, such as thanks; more are a text about abstracts
_LONGEST_NAME = 40  # characters, of a heading that ends in a full stop: "2. Related work."
_FULLY_MARKED = 2  # with so many marked headings, a text is trusted to mark them all


def line_openings(document: Document) -> dict[int, str]:
    """The sentences that open a line, each with any bullet that stands before it."""
    openings, end = {}, 0
    for i, sentence in enumerate(document.sentences):
        *above, bullet = LINE_BREAK.split(document.text[end : sentence.start])
        if above or not i:
            openings[i] = bullet.lstrip()
        end = sentence.end
    return openings


def find_headings(document: Document) -> dict[int, HeadingKind]:
    """The sentences that are headings, in order. The usual name of a section is one anywhere."""
    texts = [sentence.text for sentence in document.sentences]
    marked = set(range(len(texts))).difference(body_indices(document))
    unmarked = [i for i, text in enumerate(texts) if i not in marked and _may_head(text)]
    found: dict[int, HeadingKind] = dict.fromkeys(marked, "section")
    found |= {i: "section" for i in unmarked if heading_name(texts[i]) in USUAL_NAMES}
    if unmarked := [i for i in unmarked if i not in found]:
        lone = _lone_lines(document)
        unmarked = [i for i in unmarked if i in lone]
        found |= {i: "question" for i in unmarked if is_question(texts[i])}
        if len(document.headings) < _FULLY_MARKED:
            short = {i for i in unmarked if i not in found and not is_finished(texts[i])}
            worded = (i for i in unmarked if i not in found and is_heading(texts[i], i == 0))
            found |= {i: "section" for i in worded if not _is_item(texts, i, short)}
    if found.get(0) == "section" and may_be_title(texts[0]):
        found[0] = "title"
    return dict(sorted(found.items()))


def _may_head(text: str) -> bool:
    """A quick test that is true of every heading, and of few sentences."""
    return len(text) <= _LONGEST_NAME or text[-1] != "." or text[0] == "#"


def _lone_lines(document: Document) -> set[int]:
    """The sentences that have a line to themselves and no bullet; never the last."""
    texts, openings = [one.text for one in document.sentences], line_openings(document)
    if document.spans is not None and len(openings) == 1:  # a list of sentences, with no layout
        openings = dict.fromkeys(range(len(texts)), "")
    return {
        i
        for i in range(len(texts) - 1)
        if (i in openings or is_section_number(texts[i - 1])) and i + 1 in openings
        if not openings.get(i)
    }


def _is_item(texts: list[str], i: int, short_lines: Container[int]) -> bool:
    """Readers of markup leave no bullets, so a list also shows by its colon or its short lines."""
    before, text, after = texts[i - 1] if i else "", texts[i], texts[i + 1]
    if is_list_item(text) and (is_list_item(before) or is_list_item(after)):
        return True
    is_numbered = without_number(text) != text or any(map(is_section_number, (before, text)))
    if is_numbered or not i:
        return False
    is_under_short = i > 1 and i - 1 in short_lines  # a title may stand above a heading
    return before.endswith(":") or is_under_short or (i + 1 in short_lines and after[-1] != ":")


def abstract_start(document: Document, headings: dict[int, HeadingKind]) -> int:
    """A paper's abstract, with its heading; or 0. Only its title and authors stand before that."""
    for i, sentence in enumerate(document.sentences[: _FRONT_MATTER + 1]):
        kind = heading_kind(sentence.text) if headings.get(i) == "section" else ""
        if kind == "abstract" or opens_abstract(sentence.text):
            statements = sum(is_statement(one.text) for one in document.sentences[:i])
            return i if statements <= _MOST_NOTES else 0
        if kind == "introduction":
            break
    return 0
