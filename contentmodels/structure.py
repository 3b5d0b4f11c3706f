"""A text's lines and headings, by its markup or else by its layout and wording."""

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
)
from contentmodels.text.form import is_question
from contentmodels.text.layout import LINE_BREAK, is_list_item
from contentmodels.text.marks import is_finished

# A "question" heads its answer, as on a page of help; in a paper it is running text.
HeadingKind: TypeAlias = Literal["title", "section", "question"]

_FRONT_MATTER = 30  # the most lines of title, authors and addresses before an abstract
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
    if unmarked:
        alone, is_trusted = _lone_lines(document), len(document.headings) >= _FULLY_MARKED
        for i in unmarked:
            if heading_name(texts[i]) in USUAL_NAMES:
                found[i] = "section"
            elif i in alone and is_question(texts[i]):
                found[i] = "question"
            elif i in alone and not is_trusted and alone[i] and is_heading(texts[i], i == 0):
                found[i] = "section"
    if found.get(0) == "section" and may_be_title(texts[0]):
        found[0] = "title"
    return dict(sorted(found.items()))


def _may_head(text: str) -> bool:
    """A quick test that is true of every heading, and of few sentences."""
    return len(text) <= _LONGEST_NAME or text[-1] != "." or text[0] == "#"


def _lone_lines(document: Document) -> dict[int, bool]:
    """The sentences with a line to themselves and more below; and whether each is in no list."""
    texts, openings = [one.text for one in document.sentences], line_openings(document)
    if document.spans is not None and len(openings) == 1 < len(texts):  # it came with no layout
        return {0: True} if is_finished(texts[1]) and not is_finished(texts[0]) else {}
    starts, lone, after_colon = set(document.paragraph_starts), {}, False
    for i, (before, text, after) in enumerate(zip(["", *texts], texts, texts[1:], strict=False)):
        after_colon = before.endswith(":") or (after_colon and not is_finished(before))
        if (openings.get(i) == "" or is_section_number(before)) and i + 1 in openings:
            is_counted = is_list_item(text) and (is_list_item(before) or is_list_item(after))
            heads_prose = i in starts or any(map(is_finished, texts[i + 1 : i + 3]))
            lone[i] = heads_prose and not (after_colon or is_counted)
    return lone


def abstract_start(document: Document, headings: dict[int, HeadingKind]) -> int:
    """A paper's abstract, with its heading; or 0. Only its title and authors stand before that."""
    for i, sentence in enumerate(document.sentences[: _FRONT_MATTER + 1]):
        kind = heading_kind(sentence.text) if headings.get(i) == "section" else ""
        if kind == "abstract" or opens_abstract(sentence.text):
            return i
        if kind == "introduction":
            break
    return 0
