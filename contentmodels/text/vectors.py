"""Sentences as sparse vectors."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from copy import copy
from itertools import chain, count, repeat
from typing import Any

import numpy as np
from scipy import sparse


def count_matrix(
    rows: Sequence[Sequence[Hashable]], vocabulary: Mapping[Any, int] | None = None
) -> tuple[sparse.csr_array, Mapping[Any, int]]:
    """Count the items of each row. Return the counts and the column of each item.

    With no vocabulary, columns follow first appearance. With one, other items are dropped.
    """
    items = list(chain.from_iterable(rows))
    if vocabulary is None:
        vocabulary = dict(zip(dict.fromkeys(items), count(), strict=False))
    columns = np.fromiter(map(vocabulary.get, items, repeat(-1)), np.int64, len(items))
    owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    width = max(len(vocabulary), 1)
    cells, times = np.unique((owners * width + columns)[columns >= 0], return_counts=True)
    starts = np.searchsorted(cells, np.arange(len(rows) + 1) * width)
    counts = sparse.csr_array(
        (times.astype(float), (cells % width).astype(np.int32), starts.astype(np.int32)),
        (len(rows), len(vocabulary)),
    )
    return counts, vocabulary


def holding_matrix(rows: Sequence[Collection[Hashable]], columns: Mapping[Any, int]) -> np.ndarray:
    """(rows, columns), dense: 1 where a row has an item. Items with no column are dropped."""
    holds = np.zeros((len(rows), len(columns) + 1), np.float32)  # the last column takes those
    cells = np.fromiter(map(columns.get, chain.from_iterable(rows), repeat(-1)), int)
    holds[np.arange(len(rows)).repeat(list(map(len, rows))), cells] = 1
    return holds[:, :-1]


def inverse_frequency(counts: sparse.csr_array) -> np.ndarray:
    """Return idf_w = log((N + 1) / (0.5 + sf_w)) over N rows, of which sf_w hold w."""
    holding = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.log((counts.shape[0] + 1) / (0.5 + holding))


def unit_vectors(counts: sparse.csr_array, weights: np.ndarray | None = None) -> sparse.csr_array:
    """Weight the columns, by default with idf, and scale rows to length 1. Empty rows stay so."""
    if weights is None:
        weights = inverse_frequency(counts)
    values, owners = counts.data * weights[counts.indices], rows_of(counts)
    lengths = np.sqrt(np.bincount(owners, values**2, counts.shape[0]))
    return with_values(counts, values / np.where(lengths > 0, lengths, 1)[owners])


def over_maximum(values: np.ndarray) -> np.ndarray:
    """Scale non-negative values so that the largest is 1. All zeros stay so."""
    return values / (values.max() or 1)


# On one article's matrices, SciPy's checks cost many times the work. These do without them.


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """A matrix with other values in the same cells."""
    changed = copy(matrix)
    changed.data = values
    return changed


def row_sizes(matrix: sparse.csr_array) -> np.ndarray:
    """(rows,): how many cells each row has filled."""
    return matrix.indptr[1:] - matrix.indptr[:-1]


def rows_of(matrix: sparse.csr_array) -> np.ndarray:
    """The row of each filled cell, as `matrix.indices` is its column."""
    return np.arange(matrix.shape[0]).repeat(row_sizes(matrix))


def column_sums(matrix: sparse.csr_array) -> np.ndarray:
    return np.bincount(matrix.indices, matrix.data, matrix.shape[1])


def dense_row(matrix: sparse.csr_array, i: int) -> np.ndarray:
    """Row i, as a plain array."""
    row, span = np.zeros(matrix.shape[1]), slice(*matrix.indptr[i : i + 2])
    row[matrix.indices[span]] = matrix.data[span]
    return row


def dense_rows(matrix: sparse.csr_array, rows: np.ndarray) -> np.ndarray:
    """Some rows as a plain array, less the columns in which they are all empty."""
    sizes = row_sizes(matrix)[rows]
    cells = np.arange(sizes.sum()) + np.repeat(matrix.indptr[rows] - sizes.cumsum() + sizes, sizes)
    columns = matrix.indices[cells]
    used = np.bincount(columns).nonzero()[0]
    dense = np.zeros((len(rows), len(used)))
    dense[np.arange(len(rows)).repeat(sizes), used.searchsorted(columns)] = matrix.data[cells]
    return dense
