from math import log

import pytest

from contentmodels.text.vectors import (
    count_matrix,
    dense_row,
    holding_matrix,
    inverse_frequency,
    unit_vectors,
)


def test_counts_idf_and_unit_rows():
    counts, vocabulary = count_matrix([["b", "a", "b"], [], ["a"]])
    assert vocabulary == {"b": 0, "a": 1}
    assert dense_row(counts, 0).tolist() == [2, 1]
    assert inverse_frequency(counts) == pytest.approx([log(4 / 1.5), log(4 / 2.5)])
    assert (unit_vectors(counts).toarray() ** 2).sum(axis=1) == pytest.approx([1, 0, 1])


def test_a_given_vocabulary_drops_other_items():
    assert count_matrix([["x", "a"]], {"a": 0})[0].toarray().tolist() == [[1]]


def test_a_holding_matrix_counts_once_and_drops_what_has_no_column():
    holds = holding_matrix([["a", "a", "z"], [], ["b"]], {"a": 0, "b": 1})
    assert holds.tolist() == [[1, 0], [0, 0], [0, 1]]
