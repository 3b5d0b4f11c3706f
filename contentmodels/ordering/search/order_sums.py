"""The compiled loops that sum an HMM's probability over all orders of some sentences."""

import numpy as np

from contentmodels.ordering.search.compiled import compiled, compiled_sums

_BALANCING_ROUNDS = 30


@compiled_sums
def over_subsets(
    start: np.ndarray, steps: np.ndarray, end: np.ndarray, emissions: np.ndarray
) -> np.ndarray:
    """Return (n, n): the summed probability of the orders that have i before j, not normalised.

    `emissions` is (n sentences, m states). This is the forward-backward algorithm over (subset
    already placed, state), in O(2ⁿ m (n + m)).
    """
    n, m = emissions.shape
    full = (1 << n) - 1
    holds = np.zeros((full + 1, n))  # 1 where a subset has a sentence
    for subset in range(full + 1):
        for i in range(n):
            holds[subset, i] = subset >> i & 1
    sizes = holds @ np.ones(n)  # all subsets of one size step between states in one product
    rest = np.zeros((full + 1, m))  # the weight of finishing, from the state last used
    rest[full] = end
    for size in range(n - 1, 0, -1):
        layer = np.flatnonzero(sizes == size)
        entering = np.zeros((len(layer), m))
        for row, placed in enumerate(layer):
            for i in range(n):
                if not placed >> i & 1:
                    for k in range(m):
                        entering[row, k] += emissions[i, k] * rest[placed | 1 << i, k]
        leaving = entering @ steps.T
        for row, placed in enumerate(layer):
            for k in range(m):
                rest[placed, k] = leaving[row, k]

    so_far, comes_next = np.zeros((full + 1, m)), np.zeros((full + 1, n))
    for size in range(n):
        layer = np.flatnonzero(sizes == size)
        entering = so_far[layer] @ steps if size else start.reshape(1, m)
        for row, placed in enumerate(layer):
            for j in range(n):
                if not placed >> j & 1:
                    weight, grown = 0.0, placed | 1 << j
                    for k in range(m):
                        arriving = entering[row, k] * emissions[j, k]
                        so_far[grown, k] += arriving
                        weight += arriving * rest[grown, k]
                    comes_next[placed, j] = weight
    return holds.T @ comes_next


@compiled
def balanced_places(
    start: np.ndarray, steps: np.ndarray, end: np.ndarray, emissions: np.ndarray
) -> np.ndarray:
    """Approximate P(place t holds sentence i), in O(n m (n + m)) a round.

    The constraint that each sentence is used once is relaxed to hold on average. Each sentence
    has a weight, and Sinkhorn balancing divides that by the sentence's expected number of uses.
    The result is (places, sentences).
    """
    n, m = emissions.shape
    weights, places = np.ones(n), np.empty((n, n))
    forward, backward = np.empty((n, m)), np.empty((n, m))
    for _ in range(_BALANCING_ROUNDS):
        emitted = weights @ emissions
        forward[0], backward[n - 1] = start, end
        for t in range(1, n):
            forward[t] = (forward[t - 1] * emitted) @ steps
            forward[t] /= forward[t].sum()
            backward[n - 1 - t] = steps @ (backward[n - t] * emitted)
            backward[n - 1 - t] /= backward[n - 1 - t].sum()
        places = (forward * backward) @ emissions.T * weights
        for t in range(n):
            places[t] /= places[t].sum()
        weights /= places.sum(axis=0) + 1e-300
        weights /= weights.max()
    return places
