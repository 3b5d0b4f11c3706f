from importlib.util import find_spec

import numpy as np
import pytest

import contentmodels as cm
from contentmodels.meaning.reader import best_span


def test_the_margin_is_over_no_answer():
    starts, ends = np.array([1.0, 9, 3, 0]), np.array([2.0, 9, 1, 4])
    assert best_span(starts, ends, np.array([False, False, True, True])) == (2, 3, 3 + 4 - 1 - 2)


@pytest.mark.parametrize("seed", range(10))
def test_the_best_span_against_brute_force(seed):
    starts, ends = np.random.default_rng(seed).normal(size=(2, 60))
    spans = [(first, last) for first in range(8, 60) for last in range(first, min(first + 30, 60))]
    best = max(spans, key=lambda span: starts[span[0]] + ends[span[1]])
    assert best_span(starts, ends, np.arange(60) >= 8)[:2] == best


@pytest.mark.slow
@pytest.mark.skipif(find_spec("transformers") is None, reason="needs the encoder extra")
def test_a_real_reader():
    text = "Tarn Foods said that it has agreed to buy Orlen Dairies for $12 million in cash."
    aspects = ["buyer: Who is the buyer?", "price: How much is paid for Orlen Dairies?"]
    aspects.append("x: Who won the match?")
    summary = cm.summarize(text, aspects=aspects, reader="deepset/tinyroberta-squad2")
    buyer, price = summary.aspects
    assert (buyer.found, price.value, summary.unfilled) == (("Tarn Foods",), 12_000_000, ("x",))
