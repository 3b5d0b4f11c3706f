"""What the parser sees of a text: layout, cue words and shared words, as tables of numbers."""

from types import ModuleType

import numpy as np
from scipy import sparse

from contentmodels.discourse.sentence_trees import Split
from contentmodels.documents import Document
from contentmodels.english.cues import discourse as cues
from contentmodels.frozen import discourse as frozen
from contentmodels.structure import find_headings
from contentmodels.text.vectors import count_matrix, unit_vectors

_WINDOWS = (1, 2, 4, 8)
_FAR = 30  # distances are capped, so that a book looks like the articles that were learned from


def cues_of(is_frozen: bool) -> ModuleType:
    """The `wording_row` and `candidates` of a parser. A file of format 1 to 3 has its own."""
    return frozen if is_frozen else cues


def widths(is_frozen: bool) -> list[int]:
    """The number of features of a boundary, and of a split."""
    of_sentence = cues_of(is_frozen).WIDTH + 8
    return [2 * of_sentence + 14, 3 * of_sentence + 16]


class Surface:
    """A document's sentences as rows of numbers, from which boundaries and spans are described."""

    def __init__(
        self, document: Document, paragraph_starts: list[int] | None = None, is_frozen: bool = False
    ) -> None:
        self.size = len(document.sentences)
        starts = np.array(paragraph_starts or document.paragraph_starts)
        self.vectors = unit_vectors(count_matrix(document.terms)[0])
        self.opens = np.isin(np.arange(self.size), starts)
        wording = np.array(list(map(cues_of(is_frozen).wording_row, document.readings)))
        if not is_frozen:  # an old row has its own guess at a heading as its first number
            kinds = map(find_headings(document).get, range(self.size))
            wording = np.column_stack([[one in ("title", "section") for one in kinds], wording])
        self.heading = wording[:, 0] > 0
        self.sentences = np.column_stack(
            [
                wording,
                _layout(starts, self.size),
                _layout(np.union1d([0], np.flatnonzero(self.heading)), self.size),
                _novelty(document.terms),
                self.vectors @ np.asarray(self.vectors.mean(axis=0)),
                self.cosines(np.arange(self.size), np.zeros(self.size, int)),
            ]
        )
        self.marked = len(starts) > 1

    def cosines(self, these: np.ndarray, those: np.ndarray) -> np.ndarray:
        return _row_products(self.vectors[these], self.vectors[those])

    def boundaries(self) -> np.ndarray:
        """Describe the boundary before each sentence but the first."""
        cuts = np.arange(1, self.size)
        following = np.minimum(cuts + 1, self.size - 1)
        cohesion = [self._cohesion(width) for width in _WINDOWS]
        return np.column_stack(
            [
                self.sentences[cuts - 1],
                self.sentences[cuts],
                *cohesion,
                *(np.diff(one, prepend=one[0]) for one in cohesion[:2]),
                *(np.diff(one, append=one[-1]) for one in cohesion[:2]),
                self.cosines(cuts - 1, following),
                self.cosines(cuts, np.maximum(cuts - 2, 0)),
                self.heading[following],
                np.minimum(cuts, _FAR),
                np.minimum(self.size - cuts, _FAR),
                np.full(len(cuts), self.marked),
            ]
        )

    def _cohesion(self, width: int) -> np.ndarray:
        """The cosine between the `width` sentences before each boundary and those after it."""
        shape = self.size - 1, self.size
        width = min(width, self.size - 1)
        before, after = (
            sparse.diags_array([1.0] * width, offsets=offsets, shape=shape).tocsr() @ self.vectors
            for offsets in (range(0, -width, -1), range(1, width + 1))
        )
        lengths = np.sqrt(_row_products(before, before) * _row_products(after, after))
        return _row_products(before, after) / np.maximum(lengths, 1e-9)

    def splits(self, splits: list[Split]) -> np.ndarray:
        """Describe splits: the two sides, and how each of them begins."""
        start, cut, stop = np.array([split[:3] for split in splits]).T
        totals = np.cumsum(
            np.column_stack([np.ones(self.size), self.opens, self.heading, self.sentences[:, -3:]]),
            axis=0,
        )
        totals = np.vstack([np.zeros(totals.shape[1]), totals])
        left, right = totals[cut] - totals[start], totals[stop] - totals[cut]
        closed = np.append(self.opens, True)[stop]
        return np.column_stack(
            [
                self.sentences[start],
                self.sentences[cut],
                self.sentences[start] - self.sentences[cut],
                np.minimum(left[:, :3], _FAR),
                np.minimum(right[:, :3], _FAR),
                left[:, 3:] / left[:, :1] - right[:, 3:] / right[:, :1],
                left[:, 0] / right[:, 0],
                self.cosines(start, cut),
                self.cosines(cut - 1, cut),
                np.minimum(start, _FAR),
                np.minimum(self.size - stop, _FAR),
                closed,
                np.full(len(cut), self.marked),
            ]
        )


def _row_products(these: sparse.csr_array, those: sparse.csr_array) -> np.ndarray:
    return np.asarray(these.multiply(those).sum(axis=1))


def _layout(starts: np.ndarray, size: int) -> np.ndarray:
    """Each sentence's distance from both ends of its block: a paragraph, or a section."""
    places = np.arange(size)
    block = np.searchsorted(starts, places, side="right") - 1
    ends = np.append(starts[1:], size)
    return np.minimum(np.column_stack([places - starts[block], ends[block] - 1 - places]), _FAR)


def _novelty(terms: list[list[str]]) -> np.ndarray:
    """The shares of each sentence's terms that do not come earlier, and that come again later."""
    last = {term: index for index, sentence in enumerate(terms) for term in sentence}
    first = {term: index for index in reversed(range(len(terms))) for term in terms[index]}
    counts = [
        [sum(first[term] == index for term in row), sum(last[term] > index for term in row)]
        for index, row in enumerate(terms)
    ]
    return np.array(counts) / np.maximum([len(row) for row in terms], 1)[:, None]
