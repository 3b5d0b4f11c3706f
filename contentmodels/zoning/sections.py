"""A paper's sections and paragraphs, and which of its sentences are running text."""

from dataclasses import dataclass

from contentmodels.documents import Document, body_indices
from contentmodels.english.headings import (
    BIBLIOGRAPHIES,
    USUAL_NAMES,
    heading_kind,
    heading_name,
    is_heading,
    is_section_number,
    may_be_title,
    opens_abstract,
)
from contentmodels.errors import InputError

_FRONT_MATTER = 30  # the most lines of title, authors and addresses before an abstract


@dataclass(frozen=True)
class Sections:
    """`body` holds the indices of the running text: no heading, front matter or reference.

    The other lists have one entry for each sentence of the body.
    """

    body: list[int]
    headings: list[str]
    opens_section: list[bool]
    opens_paragraph: list[bool]


def sections_of(document: Document) -> Sections:
    """Take the sections from the row's `sections`, the markup's headings, or the text's lines."""
    sections = _given_sections(document) or _found_sections(document)
    if not any(section is not None for section in sections):
        sections = [""] * len(sections)
    body = [index for index, section in enumerate(sections) if section is not None]
    headings, starts = [sections[index] or "" for index in body], set(document.paragraph_starts)
    opens = [i == 0 or headings[i] != headings[i - 1] for i in range(len(body))]
    paragraphs = [first or index in starts for first, index in zip(opens, body, strict=True)]
    return Sections(body, headings, opens, paragraphs)


def _given_sections(document: Document) -> list[str | None] | None:
    given = document.fields.get("sections")
    if given is None:
        return None
    fitting = isinstance(given, list | tuple) and len(given) == len(document.sentences)
    if not fitting or not all(isinstance(heading, str | None) for heading in given):
        raise InputError(
            f"{document.id}: `sections` must list a heading for each of its "
            f"{len(document.sentences)} sentences. Mend the field, or leave it out."
        )
    return [heading or "" for heading in given]


def _found_sections(document: Document) -> list[str | None]:
    """Return each sentence's heading, or None for one outside the running text."""
    current, introduced = "", False
    sections: list[str | None] = []
    for index, heads in enumerate(_heading_marks(document)):
        text = document.sentences[index].text
        is_title = index == 0 and may_be_title(text)
        if (heads and not is_title) or (not introduced and opens_abstract(text)):
            current = text if heads else "Abstract"
            kind = heading_kind(current)
            if kind == "abstract" and not introduced and index <= _FRONT_MATTER:
                sections = [None] * index
            introduced = introduced or kind in ("abstract", "introduction")
        outside = heads or heading_name(current) in BIBLIOGRAPHIES
        sections.append(None if outside else current)
    return sections


def _heading_marks(document: Document) -> list[bool]:
    body, lenient = set(body_indices(document)), len(document.headings) < 2
    places = range(len(document.sentences))
    return [i not in body or _looks_like_heading(document, i, lenient) for i in places]


def _looks_like_heading(document: Document, index: int, lenient: bool) -> bool:
    """A usual section name is one anywhere; `lenient` lets in any short line that stands alone."""
    text = document.sentences[index].text
    is_judged = heading_name(text) in USUAL_NAMES or (lenient and _stands_alone(document, index))
    return is_judged and is_heading(text, is_first=index == 0)


def _stands_alone(document: Document, index: int) -> bool:
    """Tell whether a sentence has its line to itself, and is no item of a bulleted list."""
    sentences, text = document.sentences, document.text
    before = text[sentences[index - 1].end if index else 0 : sentences[index].start]
    following = sentences[index + 1].start if index + 1 < len(sentences) else len(text)
    after = text[sentences[index].end : following]
    numbered = index > 0 and is_section_number(sentences[index - 1].text)
    begins = (index == 0 or numbered or "\n" in before or "\r" in before) and not before.strip()
    return bool(begins) and ("\n" in after or "\r" in after)
