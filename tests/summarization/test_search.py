from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy import sparse

from contentmodels.summarization.search import Problem, best_set


def random_problem(seed, size=9, needs=8):
    random = np.random.default_rng(seed)
    clash = np.triu(random.choice([0, 0.4, np.inf], (size, size), p=[0.8, 0.1, 0.1]), 1)
    owners = random.integers(size, size=needs)
    return Problem(
        bonus=random.normal(0, 0.5, size),
        costs=random.integers(3, 15, size),
        limit=28,
        clashes=clash + clash.T,
        owners=owners,
        meets=(random.random((size, needs)) < 0.2) & (np.arange(size)[:, None] != owners),
        losses=3 * random.random(needs),
        holds=sparse.csr_array((random.random((size, 25)) < 0.25).astype(float)),
        weights=random.random(25),
    )


def value(problem, chosen):
    if problem.costs[chosen].sum() > problem.limit:
        return -np.inf
    gained = problem.bonus[chosen].sum() + problem.weights @ problem.holds.toarray()[chosen].any(0)
    unmet = np.isin(problem.owners, chosen) & ~problem.meets[chosen].any(axis=0)
    return gained - problem.losses @ unmet - problem.clashes[np.ix_(chosen, chosen)].sum() / 2


@pytest.mark.parametrize("seed", range(15))
def test_the_search_equals_brute_force(seed):
    problem = random_problem(seed)
    sets = (list(one) for size in range(1, 8) for one in combinations(range(9), size))
    best = max(value(problem, one) for one in sets)
    assert value(problem, best_set(problem)) == pytest.approx(best)


def test_a_sentence_comes_with_what_it_needs_or_not_at_all():
    """Sentence 3 is the second best, and needs the poor sentence 2."""
    problem = Problem(
        bonus=np.array([0.9, 0.5, 0.2, 0.8]),
        costs=np.ones(4, int),
        limit=2,
        clashes=np.zeros((4, 4)),
        owners=np.array([3]),
        meets=np.array([[False], [False], [True], [False]]),
        losses=np.array([0.7]),
        holds=np.zeros((4, 0)),
        weights=np.zeros(0),
    )
    assert sorted(best_set(problem)) == [0, 1]
    assert sorted(best_set(replace(problem, limit=3))) == [0, 2, 3]
