import tracemalloc
from math import log

import numpy as np
import pytest

import contentmodels as cm
from contentmodels.summarization.methods.lexrank import blend_jump, lexrank
from contentmodels.summarization.task import Task
from contentmodels.text.vectors import count_matrix, unit_vectors


def random_vectors(size, seed=0):
    random = np.random.default_rng(seed)
    return unit_vectors(count_matrix(random.integers(30, size=(size, 6)).tolist())[0])


@pytest.mark.parametrize("threshold", [0, 0.2])
@pytest.mark.parametrize("bias", [0.15, 0.9])
def test_it_solves_the_dense_equation(threshold, bias):
    vectors, jump = random_vectors(25), np.arange(25) / 300
    sim = (vectors @ vectors.T).toarray()
    sim[sim < threshold] = 0
    expected = np.linalg.solve(np.eye(25) - (1 - bias) * sim / sim.sum(axis=0), bias * jump)
    assert lexrank(vectors, jump, bias, threshold) == pytest.approx(expected)


def test_a_long_text_is_split_into_graphs_that_keep_their_mass():
    vectors, jump = random_vectors(30), np.tile([3.0, 1, 0], 10)
    rank = lexrank(vectors, jump, threshold=0.1, max_graph=10)
    assert [rank[first::3].sum() for first in range(3)] == pytest.approx([0.75, 0.25, 0])
    assert rank[::3] == pytest.approx(0.75 * lexrank(vectors[::3], threshold=0.1))


def test_relevance_by_hand():
    document = cm.Document.from_sentences(["Flood, flood and rain.", "Rain.", "Sun."])
    flood, rain = log(4 / 1.5), log(4 / 2.5)
    expected = [log(2) * (log(3) * flood + log(2) * rain), log(2) ** 2 * rain, 0]
    assert Task.of(
        document, query="Describe floods and rain"
    ).relevance.stem_scores == pytest.approx(expected)


def test_the_jump_blends_query_and_prior():
    relevance, prior = np.array([2.0, 0]), np.array([1.0, 3])
    assert blend_jump(relevance, prior, 0.4) == pytest.approx([0.7, 0.3])
    assert blend_jump(0 * relevance, prior, None) == pytest.approx([0.25, 0.75])
    assert blend_jump(0 * relevance, 0 * prior, None) == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("flags", [{}, {"method": "lexrank"}])
@pytest.mark.slow
def test_20000_sentences_need_no_square_matrix(flags):
    words = np.random.default_rng(0).zipf(1.3, size=(20_000, 5)) % 5000
    document = cm.Document.from_sentences(f"River w{' w'.join(map(str, row))}." for row in words)
    assert document.terms and document.stems
    tracemalloc.start()
    summary = cm.summarize(document, **flags)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(summary.sentences) == 3
    assert peak < 20_000**2 / 4  # a quarter of a byte for each pair
