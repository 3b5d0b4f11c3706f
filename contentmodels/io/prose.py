"""From a file's paragraphs and headings to its Document."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from contentmodels.documents import Document
from contentmodels.english.headings import may_be_title
from contentmodels.io.source import Source


class Block(NamedTuple):
    """A paragraph or heading. `keeps_lines` is for plain text, whose layout the splitter reads."""

    text: str
    is_heading: bool = False
    keeps_lines: bool = False


def document(source: Source, text: str, **details: Any) -> Document:
    """The one document of a file."""
    details = {"id": source.name, "language": source.options.language} | details
    return Document(text, fields={"source_path": source.name}, **details)


def from_blocks(source: Source, blocks: Iterable[Block], **details: Any) -> Document:
    """Make each block a paragraph. A heading that opens the text serves as its title."""
    text, headings = joined(blocks)
    first = text[: headings[0][1]] if headings and headings[0][0] == 0 else ""
    if first and may_be_title(first) and not details.get("title"):
        details["title"] = first
    return document(source, text, headings=headings, **details)


def joined(blocks: Iterable[Block]) -> tuple[str, tuple[tuple[int, int], ...]]:
    """Return the text, with an empty line between blocks, and the spans of its headings."""
    paragraphs, headings, start = [], [], 0
    for block in blocks:
        if paragraph := block.text if block.keeps_lines else " ".join(block.text.split()):
            paragraphs.append(paragraph)
            if block.is_heading:
                headings.append((start, start + len(paragraph)))
            start += len(paragraph) + 2
    return "\n\n".join(paragraphs), tuple(headings)


def length(blocks: Iterable[Block]) -> int:
    return sum(len(block.text) for block in blocks)
