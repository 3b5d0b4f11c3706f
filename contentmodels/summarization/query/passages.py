"""The passages of a text, and the lists and tables in them, as far as its layout shows them."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from contentmodels.documents import Document
from contentmodels.structure import find_headings, line_openings
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.text.layout import is_list_item
from contentmodels.text.marks import is_finished

NONE = -1  # in place of a sentence's number

_LEAST_WORDS = 40  # a passage with fewer goes on into the next paragraph
_MOST_WORDS = 200  # about what an encoder reads
_CELL_MARKS = ("|", "\t", "; ")
_ITEM_WORDS = 20  # a longer line with no bullet is running text again


class Passages:
    """A *passage* is a short document, a section, or a few paragraphs.

    `starts` and `sizes` are (passages,), and count sentences. The other arrays are (sentences,):

    - `of`: the number of each sentence's passage
    - `heading`: the last heading above it, which may be a question on a line of its own
    - `head`: for an item of a list, the sentence that introduces it; for a table's row, the header
    """

    def __init__(self, candidates: Candidates) -> None:
        self._candidates, n = candidates, len(candidates)
        self.heading, self.head = np.full((2, n), NONE)
        self.is_heading, self.is_row, self.opens_paragraph = np.zeros((3, n), bool)
        for document, first in zip(candidates.documents, candidates.document_starts, strict=True):
            if document.sentences:
                self._read_layout(document, int(first))
        opens = self._openings()
        self.of, self.starts = opens.cumsum() - 1, np.flatnonzero(opens)
        self.sizes = np.diff(self.starts, append=n)

    def _read_layout(self, document: Document, first: int) -> None:
        self.opens_paragraph[first + np.array(document.paragraph_starts)] = True
        headings, (starts, lines) = find_headings(document), _lines(document)
        is_row = [False, *(_is_row_under(*pair) for pair in pairwise(lines)), False]
        heading = head = NONE
        for n, (start, end) in enumerate(pairwise(first + starts)):
            is_cell = is_row[n + 1] or (is_row[n] and not document.headings)
            if all(i - first in headings for i in range(start, end)) and not is_cell:
                heading, head, self.is_heading[start:end] = start, NONE, True
            elif is_row[n]:
                head = head if is_row[n - 1] else first + starts[n - 1]
            elif n and _opens_list(lines[n - 1], lines[n]):
                head = start - 1
            elif is_row[n - 1] or is_row[n + 1] or _ends_list(lines[n - 1], lines[n]):
                head = NONE
            self.heading[start:end], self.head[start:end] = heading, head
            self.is_row[start:end] = is_row[n]

    def _openings(self) -> np.ndarray:
        """A passage ends with its document or section, or else when it is long enough."""
        opens = (self._candidates.index == 0) | self.is_heading & ~np.roll(self.is_heading, 1)
        n_words = 0
        for i, length in enumerate(self._candidates.n_words.tolist()):
            is_break = self.opens_paragraph[i] and self.head[i] == NONE
            opens[i] |= n_words >= (_LEAST_WORDS if is_break else _MOST_WORDS)
            n_words = length if opens[i] else n_words + length
        return opens

    @cached_property
    def labels(self) -> list[str]:
        """What each passage stands under: its document's title, and its heading."""
        candidates, labels = self._candidates, []
        for first, heading in zip(self.starts, self.heading[self.starts], strict=True):
            above = None if heading == NONE else candidates.sentences[heading].text
            title = candidates.documents[candidates.source[first]].title
            labels.append(": ".join(dict.fromkeys(filter(None, (title, above)))))
        return labels

    def labelled(self, i: int) -> str:
        """Sentence i as a network reads it: after its passage's label, and a table's header."""
        sentences = self._candidates.sentences
        header = sentences[self.head[i]].text if self.is_row[i] else None
        return ": ".join(filter(None, (self.labels[self.of[i]], header, sentences[i].text)))

    @cached_property
    def texts(self) -> list[str]:
        """Each passage as a network reads it, after its label."""
        texts, sentences = [], self._candidates.sentences
        for label, first, size in zip(self.labels, self.starts, self.sizes, strict=True):
            body = (sentences[i].text for i in range(first, first + size) if not self.is_heading[i])
            texts.append(": ".join(filter(None, (label, " ".join(body)))))
        return texts


def _lines(document: Document) -> tuple[np.ndarray, list[str]]:
    """The sentences that open a line, and one past the last; and each line, with its bullet."""
    text, sentences, bullets = document.text, document.sentences, line_openings(document)
    starts = [*bullets, len(sentences)]
    return np.array(starts), [
        bullets[a] + text[sentences[a].start : sentences[b - 1].end] for a, b in pairwise(starts)
    ]


def _is_row_under(above: str, line: str) -> bool:
    """Two lines with as many cells, of which the upper ends no sentence."""
    same_cells = any(above.count(mark) == line.count(mark) > 0 for mark in _CELL_MARKS)
    return same_cells and not is_finished(above)


def _opens_list(above: str, line: str) -> bool:
    return above.endswith((":", "：")) or (is_list_item(line) and not is_list_item(above))


def _ends_list(above: str, line: str) -> bool:
    """A reader of markup leaves no bullets, so there a list goes on while its lines are short."""
    return not is_list_item(line) and (is_list_item(above) or len(line.split()) > _ITEM_WORDS)
