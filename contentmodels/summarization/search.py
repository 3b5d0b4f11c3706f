"""Choose a summary's sentences as a whole: the set with the most value that fits the budget.

The value is that of budgeted maximum coverage (Gillick and Favre 2009), less what the set loses by
repeats and by sentences that lack what they lean on. A beam search finds it.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse

BEAM = 64  # sets that are grown side by side
_FALLING = 0.8  # later sentences gain less for their cost than the best one does now
_WORK = 200_000  # sets times sentences times steps; a longer search gets a narrower beam


@dataclass(frozen=True)
class Problem:
    """What each set of some sentences is worth. Arrays are (sentences,) unless noted.

    A set gains each sentence's `bonus`, and the `weights` of the distinct concepts that it `holds`.
    It loses the `clashes` of its pairs, and the `losses` of the needs that its sentences have and
    none of them meets. Its `costs` may add up to `limit`.
    """

    bonus: np.ndarray
    costs: np.ndarray
    limit: int
    clashes: np.ndarray  # (sentences, sentences), symmetric; infinite if two may not both be chosen
    owners: np.ndarray  # (needs,): the sentence that has each
    meets: np.ndarray  # (sentences, needs), of truth values
    losses: np.ndarray  # (needs,)
    holds: sparse.csr_array | np.ndarray  # (sentences, concepts), of ones
    weights: np.ndarray  # (concepts,)

    def with_concepts(self, holders: Sequence[np.ndarray], weights: Sequence[float]) -> Self:
        """The same problem with more concepts, each given as a mask of its holders."""
        if not holders:
            return self
        parts = [self.holds, np.array(holders, float).T]
        holds = sparse.hstack(parts, "csr") if sparse.issparse(self.holds) else np.hstack(parts)
        return replace(self, holds=holds, weights=np.concatenate([self.weights, weights]))


def best_set(problem: Problem, beam: int = BEAM) -> list[int]:
    """Grow the most promising sets by a sentence at a time. Return the best that was seen.

    Sets of one size differ in cost, so a set's promise is its value and what its spare room would
    earn at the going rate. The result is exact if the beam holds every set.
    """
    size, costs, holds = len(problem.costs), problem.costs, problem.holds
    if not size:
        return []
    is_free = not (problem.clashes.any() or (problem.bonus <= problem.losses.sum()).any())
    if is_free and costs.sum() <= problem.limit:  # all fit, and each gains whatever it may lose
        return list(range(size))
    has_need = problem.owners == np.arange(size)[:, None]  # (sentences, needs)
    owns, meets = has_need.T.astype(float), problem.meets.T.astype(float)
    steps = math.ceil(problem.limit / statistics.median(costs.tolist())) or 1
    beam = max(min(beam, _WORK // (size * steps)), 1)
    # Each array has a row for each set in the beam. There is one at first: the empty set.
    sets: list[tuple[int, ...]] = [()]
    value, room, gains = np.zeros(1), np.array([problem.limit]), problem.bonus[None].astype(float)
    unsaid, unmet = problem.weights[None], problem.losses[None]
    is_needed = np.zeros(unmet.shape, bool)
    best, to_beat = sets[0], 0.0
    while True:
        grown = value[:, None] + gains + (holds @ unsaid.T).T - unmet @ owns
        grown += (unmet * is_needed) @ meets
        left = room[:, None] - costs
        grown[left < 0] = -np.inf
        grown = grown.round(9)
        row, added = divmod(int(grown.argmax()), size)
        if grown[row, added] > to_beat:
            best, to_beat = (*sets[row], added), grown[row, added]
        if not np.isfinite(grown[left >= costs.min()]).any():
            return list(best)
        rate = _FALLING * max(((grown - value[:, None]) / costs)[0].max(), 0)
        promise = np.where(left >= costs.min(), grown + rate * left, -np.inf)
        rows, new = _best_distinct(sets, promise, beam)
        sets = [(*sets[row], i) for row, i in zip(rows, new, strict=True)]
        value, room = grown[rows, new], left[rows, new]
        gains = gains[rows] - problem.clashes[new]
        gains[np.arange(len(new)), new] = -np.inf
        said = holds[new]
        unsaid = unsaid[rows] * ((said if isinstance(said, np.ndarray) else said.toarray()) == 0)
        unmet, is_needed = unmet[rows] * ~problem.meets[new], is_needed[rows] | has_need[new]


def _best_distinct(
    sets: list[tuple[int, ...]], promise: np.ndarray, count: int
) -> tuple[list[int], list[int]]:
    """The rows and columns of the best `promise`, (sets, sentences), that make different sets."""
    found: dict[frozenset[int], tuple[int, int]] = {}
    cells = np.flatnonzero(np.isfinite(promise))
    for cell in cells[np.argsort(-promise.ravel()[cells], kind="stable")].tolist():
        row, added = divmod(cell, promise.shape[1])
        found.setdefault(frozenset((*sets[row], added)), (row, added))
        if len(found) == count:
            break
    return [row for row, _ in found.values()], [added for _, added in found.values()]
