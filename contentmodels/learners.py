"""Learners kept as plain arrays: fitted by scikit-learn or LightGBM, applied by numpy alone.

A model file therefore outlives upgrades of those libraries, and using it imports neither.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from contentmodels.errors import ContentModelsError
from contentmodels.io.modelfile import State, require

_BLOCK_CELLS = 1 << 16  # rows times trees walked at once; small enough to stay in the CPU's cache
_FEW_CELLS = 1 << 12  # up to so many, it is the number of numpy's calls that takes the time


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def softmax(logits: np.ndarray) -> np.ndarray:
    shifted = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return shifted / shifted.sum(axis=-1, keepdims=True)


@dataclass(frozen=True)
class Linear:
    """x @ weights + bias. `weights` is (features,), or (features, outputs)."""

    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def from_sklearn(cls, estimator: Any, scaler: Any = None) -> Self:
        """Take a fitted linear estimator, with the StandardScaler before it folded in."""
        weights = np.atleast_2d(estimator.coef_).astype(float)
        bias = np.zeros(len(weights)) + estimator.intercept_
        if scaler is not None:
            weights = weights / scaler.scale_
            bias = bias - weights @ scaler.mean_
        return cls(weights[0], bias[0:1]) if len(weights) == 1 else cls(weights.T.copy(), bias)

    def predict(self, x: Any) -> np.ndarray:
        return x @ self.weights + self.bias

    def to_state(self) -> State:
        return {"weights": self.weights, "bias": self.bias}

    @classmethod
    def from_state(cls, state: State, n_features: int) -> Self:
        weights, bias = state["weights"], state["bias"]
        outputs = weights.shape[1:] or (1,)
        require(len(weights) == n_features and bias.shape == outputs, "linear weights")
        return cls(weights, bias)


@dataclass(frozen=True)
class Trees:
    """Boosted trees, each filled out to a complete binary tree.

    Node i has the children 2i + 1 and 2i + 2; a row goes right where its feature is above the
    threshold. `value` covers every node, so that a path can be credited to its features.
    """

    feature: np.ndarray  # (trees, 2^depth - 1)
    threshold: np.ndarray  # (trees, 2^depth - 1)
    value: np.ndarray  # (trees, 2^(depth + 1) - 1)

    @classmethod
    def fit(
        cls,
        x: np.ndarray,
        y: np.ndarray,
        *,
        rounds: int,
        depth: int,
        weight: np.ndarray | None = None,
        offset: np.ndarray | None = None,
        **settings: Any,
    ) -> Self:
        """Fit with LightGBM's `settings`. `predict` gives the raw score, less any `offset`."""
        try:
            import lightgbm
        except OSError as error:
            raise ContentModelsError(
                "Training needs the OpenMP library, which LightGBM could not load. Install it: "
                "`apt-get install libgomp1` on Debian or Ubuntu, `brew install libomp` on macOS."
            ) from error
        fixed = {"deterministic": True, "force_col_wise": True, "num_threads": 1, "verbose": -1}
        shape = {"max_depth": depth, "num_leaves": 2**depth, "use_missing": False}
        data = lightgbm.Dataset(x, y, weight=weight, init_score=offset)
        booster = lightgbm.train(fixed | shape | settings, data, rounds)
        roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
        return cls._from_nodes(roots, depth)

    @classmethod
    def _from_nodes(cls, roots: Sequence[dict[str, Any]], depth: int) -> Self:
        inner = 2**depth - 1
        feature = np.zeros((len(roots), inner), np.int32)
        threshold = np.zeros((len(roots), inner))
        value = np.zeros((len(roots), 2 * inner + 1), np.float32)
        for tree, root in enumerate(roots):
            nodes = [root]
            for place in range(2 * inner + 1):
                node = nodes[place]
                if "leaf_value" in node:
                    value[tree, place] = node["leaf_value"]
                    nodes += [node, node]
                else:
                    value[tree, place] = node["internal_value"]
                    feature[tree, place] = node["split_feature"]
                    threshold[tree, place] = node["threshold"]
                    nodes += [node["left_child"], node["right_child"]]
        return cls(feature, threshold, value)

    @cached_property
    def _tests(self) -> tuple[dict[int, np.ndarray], np.ndarray]:
        """Each feature's distinct thresholds, and (nodes, trees): which of all these a node has."""
        pairs = np.stack([self.feature.T.ravel(), self.threshold.T.ravel()])
        (features, thresholds), test = np.unique(pairs, axis=1, return_inverse=True)
        by_feature = {int(one): thresholds[features == one, None] for one in np.unique(features)}
        return by_feature, test.reshape(self.feature.T.shape)

    def _leaves(self, x: np.ndarray) -> np.ndarray:
        """(trees, rows): the number of the leaf that each row reaches, counted from the left."""
        trees, inner = self.feature.shape
        if trees * len(x) > _FEW_CELLS:
            return self._leaves_by_bits(x)
        roots, rows = np.arange(trees)[:, None] * inner, np.arange(len(x)) * x.shape[1]
        node, cells = np.zeros((trees, len(x)), int), x.ravel()
        for _ in range(inner.bit_length()):
            at = roots + node
            node += node + 1 + (cells[rows + self.feature.take(at)] > self.threshold.take(at))
        return node - inner

    def _leaves_by_bits(self, x: np.ndarray) -> np.ndarray:
        """The same for many rows.

        Every test is made for every row, and kept as one bit. Whole arrays of bits are far quicker
        to combine than single values are to look up. They are small, too: memory for larger ones
        is asked of the system anew for each text, which is slow above all in a worker process.
        """
        (thresholds, test), columns = self._tests, np.ascontiguousarray(x.T)
        leaf = np.zeros((len(self.value), len(x)), np.min_scalar_type(len(test)))
        if not thresholds:
            return leaf
        above = np.concatenate([columns[feature] > own for feature, own in thresholds.items()])
        right = np.packbits(above, axis=1).take(test, axis=0)  # (nodes, trees, rows / 8)
        turns: list[np.ndarray] = []
        for depth in range(len(right).bit_length()):
            level = right[2**depth - 1 : 2 ** (depth + 1) - 1]
            for turn in turns:  # keep the half of the level that lies under each earlier turn
                low, high = level[: len(level) // 2], level[len(level) // 2 :]
                level = low ^ (turn & (low ^ high))
            turns.append(level[0])
            leaf = leaf + leaf + np.unpackbits(level[0], axis=1, count=len(x))
        return leaf

    def predict(self, x: np.ndarray) -> np.ndarray:
        trees, inner = self.feature.shape
        first_leaf = (np.arange(trees) * self.value.shape[1] + inner)[:, None]
        scores, step = np.zeros(len(x)), max(1, _BLOCK_CELLS // max(1, trees))
        for row in range(0, len(x), step):
            values = self.value.take(first_leaf + self._leaves(x[row : row + step]))
            scores[row : row + step] = values.sum(axis=0, dtype=float)
        return scores

    def contributions(self, x: np.ndarray) -> np.ndarray:
        """Credit each step of each path to its feature. A row sums to its score less a constant."""
        features, gains = self._paths
        reached = np.arange(len(self.value))[:, None], self._leaves(x)
        cells = features[reached] + np.arange(len(x))[:, None] * x.shape[1]
        return np.bincount(cells.ravel(), gains[reached].ravel(), x.size).reshape(x.shape)

    @cached_property
    def _paths(self) -> tuple[np.ndarray, np.ndarray]:
        """(trees, leaves, depth): the feature of each step to each leaf, and what the step adds."""
        inner = self.feature.shape[1]
        # Counted from 1, a node's parent has half its number.
        nodes = (np.arange(inner + 1, 2 * inner + 2)[:, None] >> np.arange(inner.bit_length())) - 1
        parents = (nodes - 1) // 2
        return self.feature[:, parents], self.value[:, nodes] - self.value[:, parents]

    def to_state(self) -> State:
        return {"feature": self.feature, "threshold": self.threshold, "value": self.value}

    @classmethod
    def from_state(cls, state: State, n_features: int) -> Self:
        feature, threshold, value = state["feature"], state["threshold"], state["value"]
        trees, inner = feature.shape
        require(inner & (inner + 1) == 0 and feature.dtype.kind == "i", "trees")
        require(threshold.shape == feature.shape and value.shape == (trees, 2 * inner + 1), "trees")
        require(((feature >= 0) & (feature < n_features)).all(), "tree features")
        return cls(feature, threshold, value)
