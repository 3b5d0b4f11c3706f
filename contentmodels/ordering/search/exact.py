"""The best orders of a few sentences, by dynamic programming over (subset, state)."""

import heapq
from collections.abc import Iterator

import numpy as np

from contentmodels.ordering.search.compiled import compiled
from contentmodels.ordering.search.objective import Objective

_TIES = 1e10  # values within one over this are equal, and the earlier sentence wins


def best_first(objective: Objective, must: np.ndarray) -> Iterator[list[int]]:
    """Yield every order in which i precedes j wherever `must[i, j]`, the best first.

    The best value of finishing is known exactly for every beginning. So each order is found by
    one descent, which leaves the branches that it did not take on a heap.
    """
    pairs, start, steps, end, emissions = objective.arrays
    n = len(pairs)
    # Sets of sentences are bit masks. needs[i] holds those that must precede i.
    needs = (must.T.astype(np.int64) << np.arange(n)).sum(axis=1)
    finish = _best_finishes(needs, pairs, steps, end, emissions)
    heap: list[tuple[float, list[int]]] = [(0.0, [])]
    while heap:
        _, beginning = heapq.heappop(heap)
        given = np.array(beginning, np.int64)
        found, bounds = _descend(given, needs, pairs, start, steps, emissions, finish)
        yield (order := found.tolist())
        for place, i in np.argwhere(~np.isnan(bounds)).tolist():
            heapq.heappush(heap, (-bounds[place, i], [*order[:place], i]))


@compiled
def _descend(
    beginning: np.ndarray,
    needs: np.ndarray,
    pairs: np.ndarray,
    start: np.ndarray,
    steps: np.ndarray,
    emissions: np.ndarray,
    finish: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the best order with this beginning, and the branches that it passed.

    Those are (places, sentences): the best value with that sentence there instead, or NaN.
    """
    n, m = emissions.shape
    order, bounds = np.empty(n, np.int64), np.full((n, n), np.nan)
    placed, gained, entering, gains = 0, 0.0, start.copy(), np.zeros(n)
    for place in range(n):
        taken = beginning[place] if place < len(beginning) else -1
        for i in range(n if taken < 0 else 0):
            if not placed >> i & 1 and not needs[i] & ~placed:
                rest = -np.inf
                for k in range(m):
                    rest = max(rest, entering[k] + emissions[i, k] + finish[placed | 1 << i, k])
                bounds[place, i] = np.rint((gained + gains[i] + rest) * _TIES) / _TIES
                if taken < 0 or bounds[place, i] > bounds[place, taken]:
                    taken = i
        order[place], bounds[place, taken] = taken, np.nan
        placed, gained, onward = placed | 1 << taken, gained + gains[taken], np.full(m, -np.inf)
        for i in range(n):
            gains[i] += pairs[taken, i]
        for last in range(m):
            for k in range(m):
                onward[k] = max(onward[k], entering[last] + emissions[taken, last] + steps[last, k])
        entering = onward
    return order, bounds


@compiled
def _best_finishes(
    needs: np.ndarray, pairs: np.ndarray, steps: np.ndarray, end: np.ndarray, emissions: np.ndarray
) -> np.ndarray:
    """Return (2ⁿ, states): the most that the unplaced sentences can add after that last state."""
    n, m = emissions.shape
    full = (1 << n) - 1
    finish, entering = np.empty((full + 1, m)), np.empty(m)
    for k in range(m):
        finish[full, k] = end[k]
    for placed in range(full - 1, 0, -1):
        entering[:] = -np.inf
        for i in range(n):
            if not placed >> i & 1 and not needs[i] & ~placed:
                gain = 0.0
                for earlier in range(n):
                    gain += (placed >> earlier & 1) * pairs[earlier, i]
                for k in range(m):
                    value = gain + emissions[i, k] + finish[placed | 1 << i, k]
                    entering[k] = max(entering[k], value)
        for last in range(m):
            best = -np.inf
            for k in range(m):
                best = max(best, steps[last, k] + entering[k])
            finish[placed, last] = best
    return finish
