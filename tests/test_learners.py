import lightgbm
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from contentmodels.learners import Linear, Trees

X = np.random.default_rng(0).normal(3, 2, (300, 4))
Y = X[:, 0] * (X[:, 1] > 3)


@pytest.mark.parametrize("classes", [2, 3])
def test_linear_equals_scikit_learn_with_its_scaler(classes):
    scaler = StandardScaler().fit(X)
    model = LogisticRegression().fit(scaler.transform(X), Y.astype(int) % classes)
    expected = model.decision_function(scaler.transform(X))
    assert Linear.from_sklearn(model, scaler).predict(X) == pytest.approx(expected)


def test_trees_equal_lightgbm():
    settings = {"max_depth": 3, "num_leaves": 8, "verbose": -1, "num_threads": 1}
    expected = lightgbm.train(settings, lightgbm.Dataset(X, Y), 20).predict(X)
    trees = Trees.from_state(Trees.fit(X, Y, rounds=20, depth=3).to_state(), 4)
    assert trees.predict(X) == pytest.approx(expected, abs=1e-5)
    assert np.ptp(trees.contributions(X).sum(axis=1) - expected) < 1e-5


@pytest.mark.parametrize("depth", [0, 1, 4, 9])
@pytest.mark.parametrize("rows", [0, 1, 13, 901])
def test_trees_equal_a_walk_down_each(depth, rows):
    random, inner = np.random.default_rng(depth), 2**depth - 1
    feature, threshold = random.integers(0, 4, (2, 5, inner))
    trees = Trees(feature, threshold.astype(float), random.random((5, 2 * inner + 1)))
    x, expected = random.integers(0, 5, (rows, 4)).astype(float), np.zeros(rows)
    credit = np.zeros(x.shape)
    for row, tree in np.ndindex(rows, 5):
        node = 0
        while node < inner:
            child = 2 * node + 1 + (x[row, feature[tree, node]] > threshold[tree, node])
            credit[row, feature[tree, node]] += trees.value[tree, child] - trees.value[tree, node]
            node = child
        expected[row] += trees.value[tree, node]
    assert trees.predict(x) == pytest.approx(expected)
    assert trees.contributions(x) == pytest.approx(credit)
