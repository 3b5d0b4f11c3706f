"""Sparse counts of word bigrams in each state."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from contentmodels.io.modelfile import State, require
from contentmodels.model.vocabulary import Encoded
from contentmodels.text.vectors import row_sizes


def sum_rows(rows: np.ndarray, count: int) -> sparse.csr_array:
    """The matrix that adds row i of whatever it multiplies into row `rows[i]` of `count` rows."""
    size = len(rows)
    return sparse.csr_array((np.ones(size, np.float32), (rows, np.arange(size))), (count, size))


@dataclass(frozen=True)
class BigramCounts:
    """`table[b, k]` is how often state k has the bigram `keys[b]` = first * words + second."""

    keys: np.ndarray
    table: sparse.csr_array
    words: int

    @classmethod
    def of(cls, encoded: Encoded, words: int, membership: np.ndarray) -> Self:
        """Count, given the share of each sentence (row) that belongs to each state (column)."""
        keys, rows = np.unique(encoded.previous * words + encoded.words, return_inverse=True)
        holds = sparse.csr_array(
            (np.ones(len(rows)), (rows, encoded.owners)), (len(keys), len(membership))
        )
        return cls(keys, (holds @ sparse.csr_array(membership)).astype(np.float32), words)

    @classmethod
    def total(cls, parts: list[Self]) -> Self:
        keys, rows = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
        table = sum_rows(rows, len(keys)) @ sparse.vstack([part.table for part in parts], "csr")
        table.sort_indices()
        return cls(keys, table, parts[0].words)

    def widened(self, words: int) -> Self:
        """The same counts, for a vocabulary that has grown to so many words."""
        first, second = np.divmod(self.keys.astype(np.int64), self.words)
        return type(self)(first * words + second, self.table, words)

    @property
    def states(self) -> int:
        return self.table.shape[1]

    def _by_word(self, word_of_bigram: np.ndarray) -> np.ndarray:
        cells = np.repeat(word_of_bigram * self.states, row_sizes(self.table))
        totals = np.bincount(cells + self.table.indices, self.table.data, self.words * self.states)
        return totals.reshape(self.words, self.states).astype(float)

    @cached_property
    def contexts(self) -> np.ndarray:
        """(words, states): how often each word opens a bigram."""
        return self._by_word(self.keys // self.words)

    @cached_property
    def unigrams(self) -> np.ndarray:
        """(words, states): how often each word closes one."""
        return self._by_word(self.keys % self.words)

    def lookup(self, previous: np.ndarray, words: np.ndarray) -> np.ndarray:
        """(tokens, states): the counts of the given bigrams."""
        wanted = previous * self.words + words
        rows = np.minimum(np.searchsorted(self.keys, wanted), len(self.keys) - 1)
        first = self.table.indptr[rows]
        sizes = np.where(self.keys[rows] == wanted, self.table.indptr[rows + 1] - first, 0)
        cells = np.arange(sizes.sum()) + np.repeat(first - (np.cumsum(sizes) - sizes), sizes)
        found = np.zeros((len(wanted), self.states))
        tokens = np.repeat(np.arange(len(wanted)), sizes)
        found[tokens, self.table.indices[cells]] = self.table.data[cells]
        return found

    def to_state(self) -> State:
        return {"keys": self.keys, "table": self.table}

    @classmethod
    def from_state(cls, state: State, words: int) -> Self:
        keys, table = state["keys"], state["table"]
        require(keys.dtype.kind == "i" and keys.shape == table.shape[:1], "bigrams")
        require(keys[0] >= 0 and keys[-1] < words**2 and (np.diff(keys) > 0).all(), "bigrams")
        require((table.data >= 0).all(), "bigram counts")
        return cls(keys, table, words)
