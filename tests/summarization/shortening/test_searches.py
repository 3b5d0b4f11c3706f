from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from contentmodels.english.parser.trees import Parse, best_tree
from contentmodels.summarization.shortening.pruning import best_forms


def ancestors(heads, i):
    found = [i]
    for _ in heads:
        found.append(heads[found[-1]])
    return found


def is_projective_tree(heads):
    roots = [i for i, head in enumerate(heads) if head == i]
    return len(roots) == 1 and all(
        roots[0] in ancestors(heads, i)
        and all(head in ancestors(heads, k) for k in range(min(i, head) + 1, max(i, head)))
        for i, head in enumerate(heads)
    )


@given(st.integers(1, 5), st.integers(0, 1000))
def test_the_best_tree_is_that_of_brute_force(n, seed):
    arcs = np.random.default_rng(seed).normal(size=(n, n))
    trees = filter(is_projective_tree, product(range(n), repeat=n))
    assert tuple(best_tree(arcs)) == max(trees, key=lambda heads: arcs[range(n), heads].sum())


@given(st.integers(1, 8), st.integers(0, 1000))
def test_the_best_forms_are_those_of_brute_force(n, seed):
    random = np.random.default_rng(seed)
    heads = best_tree(random.normal(size=(n, n)))
    parse = Parse([None] * n, heads, [], [], None, None, None)
    values = random.normal(size=n)
    costs = {i: random.random() for i in range(n) if random.random() < 0.7}
    best = {}
    for length in range(1, n + 1):
        for kept in combinations(range(n), length):
            cuts = [i for i in range(n) if i not in kept and heads[i] in kept]
            if all(heads[i] in kept for i in kept) and all(i in costs for i in cuts):
                score = values[list(kept)].sum() - sum(costs[i] for i in cuts)
                best[length] = max(best.get(length, -np.inf), score)
    forms = best_forms(parse, parse.root, values, costs)
    assert {length: form.score for length, form in forms.items()} == pytest.approx(best)
    assert all(len(form.kept) == length for length, form in forms.items())
