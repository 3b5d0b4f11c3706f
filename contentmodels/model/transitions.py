"""How a document moves from state to state, from its start to its end."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np


def count_transitions(paths: Iterable[np.ndarray], states: int) -> np.ndarray:
    """Count adjacent pairs. The extra last row is the start, and the extra last column the end."""
    counts = np.zeros((states + 1, states + 1))
    for path in paths:
        if len(path):
            np.add.at(counts, (np.r_[states, path], np.r_[path, states]), 1)
    return counts


@dataclass(frozen=True)
class Transitions:
    """p(j|i) = (g(i,j) + δ) / (g(i) + δm), over the m places that can follow i.

    δ is positive, so a state that is empty or never left still has a row that sums to 1. A share
    `digression` of every row is set aside for the insertion state.
    """

    counts: np.ndarray
    delta: float
    digression: float = 0.0

    @cached_property
    def table(self) -> np.ndarray:
        """Laid out as the counts are. No document is empty, so the start never leads to the end."""
        smoothed = self.counts + self.delta
        smoothed[-1, -1] = 0
        table = (1 - self.digression) * smoothed / smoothed.sum(axis=1, keepdims=True)
        table[:, -2] += self.digression
        return table

    def of_excerpts(self) -> Self:
        """The same moves, for pieces of documents: those may start and end in any state."""
        counts, sizes = self.counts.copy(), self.counts[:-1].sum(axis=1)
        counts[-1, :-1] = counts[:-1, -1] = sizes
        return replace(self, counts=counts)

    @property
    def start(self) -> np.ndarray:
        return self.table[-1, :-1]

    @property
    def end(self) -> np.ndarray:
        return self.table[:-1, -1]

    @property
    def steps(self) -> np.ndarray:
        """From state to state. Each row sums to 1 - end."""
        return self.table[:-1, :-1]

    @cached_property
    def onward(self) -> np.ndarray:
        """From state to state, given that the document goes on. Each row sums to 1."""
        return self.steps / self.steps.sum(axis=1, keepdims=True)
