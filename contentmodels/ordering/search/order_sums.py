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
    rest = np.zeros((full + 1, m))  # the weight of finishing, from the state last used
    rest[full] = end
    entering, into = np.empty(m), np.ascontiguousarray(steps.T)
    for placed in range(full - 1, 0, -1):
        entering[:] = 0
        for i in range(n):
            if not placed >> i & 1:
                emitted, after = emissions[i], rest[placed | 1 << i]
                for k in range(m):
                    entering[k] += emitted[k] * after[k]
        for last in range(m):
            total, onward = 0.0, steps[last]
            for k in range(m):
                total += onward[k] * entering[k]
            rest[placed, last] = total

    before, so_far = np.zeros((n, n)), np.zeros((full + 1, m))
    for placed in range(full):
        for k in range(m):
            total, reached, inward = 0.0 if placed else start[k], so_far[placed], into[k]
            for last in range(m):
                total += reached[last] * inward[last]
            entering[k] = total
        for j in range(n):
            if not placed >> j & 1:
                weight, emitted = 0.0, emissions[j]
                reached, after = so_far[placed | 1 << j], rest[placed | 1 << j]
                for k in range(m):
                    arriving = entering[k] * emitted[k]
                    reached[k] += arriving
                    weight += arriving * after[k]
                for i in range(n):
                    if placed >> i & 1:
                        before[i, j] += weight
    return before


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
