"""A paper's sections and paragraphs, and which of its sentences are running text."""

from dataclasses import dataclass

from contentmodels.documents import Document
from contentmodels.english.headings import (
    BIBLIOGRAPHIES,
    heading_name,
    opens_abstract,
)
from contentmodels.errors import InputError
from contentmodels.structure import abstract_start, find_headings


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
    headings, current = find_headings(document), ""
    first = abstract_start(document, headings)
    sections: list[str | None] = [None] * first
    for index, sentence in enumerate(document.sentences[first:], first):
        if headings.get(index) == "section":
            current = sentence.text
        elif index == first and opens_abstract(sentence.text):
            current = "Abstract"
        is_heading = headings.get(index) in ("title", "section")
        sections.append(None if is_heading or heading_name(current) in BIBLIOGRAPHIES else current)
    return sections
