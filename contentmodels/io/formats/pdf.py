"""PDF, through pypdf: the text layer, without page numbers and running heads."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator

from contentmodels.documents import Document
from contentmodels.errors import warn
from contentmodels.io.formats.office import reading
from contentmodels.io.prose import document
from contentmodels.io.source import Source
from contentmodels.text.form import has_full_stop
from contentmodels.text.hyphens import join_broken_words

_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*0[-– ]*(?:(?:of|/) ?0)?", re.IGNORECASE)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
# A running head or foot is a line this near the top or bottom of this share of the pages.
_EDGE = 3
_RUNNING_SHARE = 0.4
_PAGES_NAMED = 20

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # its notes on repairs stay quiet


def read(source: Source) -> Iterator[Document]:
    pages = [page.strip().splitlines() for page in _page_texts(source)]
    bodies = ["\n".join(lines) for lines in _body_lines(pages)]
    text = "\n".join(filter(None, bodies)).translate(_LIGATURES)
    if not text.strip():
        raise source.no_text("If it is a scan, run text recognition (OCR) on it first.")
    if empty := [str(number) for number, body in enumerate(bodies, 1) if not body.strip()]:
        more = f" and {len(empty) - _PAGES_NAMED} more" if len(empty) > _PAGES_NAMED else ""
        warn(
            f"{source.name}: no text on {'pages' if empty[1:] else 'page'} "
            f"{', '.join(empty[:_PAGES_NAMED])}{more}. Scans need text recognition (OCR) first."
        )
    yield document(source, join_broken_words(text, source.options.language))


def _page_texts(source: Source) -> list[str]:
    with reading(source, "PDF"):
        from pypdf import PdfReader
        from pypdf.errors import DependencyError

        try:
            return [page.extract_text() for page in PdfReader(io.BytesIO(source.data())).pages]
        except DependencyError as error:  # AES, which the extra's cryptography package opens
            raise ImportError from error


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line.strip())


def _body_lines(pages: list[list[str]]) -> Iterator[list[str]]:
    """Yield the lines of each page, without its number and its running head and foot."""
    edges = Counter(
        shape for page in pages for shape in set(map(_shape, page[:_EDGE] + page[-_EDGE:]))
    )
    often = max(2, _RUNNING_SHARE * len(pages))
    for page in pages:
        body = []
        for place, line in enumerate(page):
            depth, shape = min(place, len(page) - 1 - place), _shape(line)
            running = depth < _EDGE and edges[shape] >= often and not has_full_stop(line)
            if not running and not (depth == 0 and _PAGE_NUMBER.fullmatch(shape)):
                body.append(line.rstrip())
        yield body
