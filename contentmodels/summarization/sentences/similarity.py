"""How alike the candidate sentences are: for centrality, and for finding repeats."""

from functools import cached_property

import numpy as np
from scipy import sparse

from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.embeddings import Embeddings
from contentmodels.summarization.sentences.readability import Readability
from contentmodels.summarization.sentences.terms import TermCounts
from contentmodels.text.vectors import (
    column_sums,
    dense_row,
    dense_rows,
    row_sizes,
    unit_vectors,
    with_values,
)

_MIN_TERMS = 6  # a sentence with fewer counts as having this many when repeats are judged
_CONTAINMENT_MARGIN = 0.11  # within a document, where sentences seldom retell one another
_OWN_LEAD_BONUS = 0.1  # but an article does retell its lead
_LEAST_COSINE = 0.15  # below it, sentences of two documents share only their subject's names
_OPENING = 3  # sentences
_LEAD_BONUS = 0.2  # the openings of two documents need share fewer words to tell the same news
_ENCODER_MARGIN = 0.32  # an encoder's cosine is this much above TF-IDF's for a like pair


class Similarity:
    """Cosines between sentences. No (sentences, sentences) matrix of them is ever formed."""

    def __init__(
        self,
        candidates: Candidates,
        terms: TermCounts,
        readability: Readability,
        embeddings: Embeddings | None = None,
    ) -> None:
        self._candidates, self._terms = candidates, terms
        self._readability, self._embeddings = readability, embeddings

    @cached_property
    def vectors(self) -> sparse.csr_array:
        """(sentences, terms): TF-IDF rows of length 1, so that a product of two is their cosine."""
        return unit_vectors(self._terms.counts, self._terms.idf)

    @cached_property
    def centrality(self) -> np.ndarray:
        """Each sentence's mean cosine with the others, which LexRank refines at more cost."""
        size = self.vectors.shape[0]
        total = self.vectors @ column_sums(self.vectors)
        with_itself = row_sizes(self.vectors) > 0
        return np.maximum(total - with_itself, 0).round(12) / max(size - 1, 1)

    def cosines(self, i: int) -> np.ndarray:
        """The cosine of sentence i with every sentence."""
        return self.vectors @ dense_row(self.vectors, i)

    def redundancy_with(self, i: int) -> np.ndarray:
        """How far sentence i and each sentence repeat one another, from 0 to 1.

        It is their cosine, or if that is more, the share of the shorter's terms that the other
        has, give or take a margin. The cosine alone misses a retelling in the text's commonest
        words. An encoder also finds one in other words.
        """
        distinct = row_sizes(self._has_term)
        shared = self._has_term @ dense_row(self._has_term, i)
        cosines = self.cosines(i)
        by_words = np.maximum(
            cosines,
            _contained(shared, np.minimum(distinct, distinct[i]))
            + self._margins(slice(None), i, cosines),
        )
        return np.maximum(by_words, self._by_encoder(slice(None), i))

    def redundancy_among(self, sentences: np.ndarray) -> np.ndarray:
        """The same for each pair of a few sentences, as a square matrix."""
        vectors = dense_rows(self.vectors, sentences)
        has_term = np.sign(vectors)
        distinct = has_term.sum(axis=1)
        cosines, shared = vectors @ vectors.T, has_term @ has_term.T
        by_words = np.maximum(
            cosines,
            _contained(shared, np.minimum.outer(distinct, distinct))
            + self._margins(sentences[:, None], sentences, cosines),
        )
        return np.maximum(by_words, self._by_encoder(sentences, sentences))

    def links(self, rows: slice, columns: slice) -> sparse.csr_array:
        """The cosines of two runs of sentences: by TF-IDF, or by the encoder if that is more."""
        by_words = self.vectors[rows] @ self.vectors[columns].T
        if self._embeddings is None:
            return by_words
        return sparse.csr_array(np.maximum(by_words.toarray(), self._by_encoder(rows, columns)))

    def _margins(
        self, rows: slice | np.ndarray, columns: np.ndarray | int, cosines: np.ndarray
    ) -> np.ndarray:
        """What is added to the shared part of two sentences, by where they stand."""
        source, position = self._candidates.source, self._readability.position
        are_openings = np.maximum(position[rows], position[columns]) < _OPENING
        across = np.where(cosines < _LEAST_COSINE, -_CONTAINMENT_MARGIN, _LEAD_BONUS * are_openings)
        with_lead = np.minimum(position[rows], position[columns]) == 0
        within = np.where(with_lead, _OWN_LEAD_BONUS, -_CONTAINMENT_MARGIN)
        return np.where(source[rows] == source[columns], within, across)

    def _by_encoder(
        self, rows: slice | np.ndarray, columns: slice | np.ndarray | int
    ) -> np.ndarray | float:
        if self._embeddings is None:
            return 0.0
        vectors = self._embeddings.vectors
        return self._embeddings.cosines(vectors[rows], vectors[columns]) - _ENCODER_MARGIN

    @cached_property
    def _has_term(self) -> sparse.csr_array:
        return with_values(self._terms.counts, np.sign(self._terms.counts.data))


def _contained(shared: np.ndarray, shorter: np.ndarray) -> np.ndarray:
    return shared / np.maximum(shorter, _MIN_TERMS)
