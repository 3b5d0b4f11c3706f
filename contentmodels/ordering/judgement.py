"""What an ordering method makes of a set of sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Self

import numpy as np

from contentmodels.learners import sigmoid
from contentmodels.ordering.evidence.dependence import Dependence, obeying
from contentmodels.ordering.evidence.links import link_probabilities
from contentmodels.ordering.search.best import best_orders
from contentmodels.ordering.search.constraints import Constraints
from contentmodels.ordering.search.marginals import log_odds
from contentmodels.ordering.search.objective import LinkedObjective, Objective

# What a share of true neighbours kept is worth beside the same share of pairs the right way round.
# It is a choice: `scripts/models/ordering_constants.py` shows what other values gain and lose.
LINK_WEIGHT = 0.5
STATED_LOG_ODDS = 4.0


@dataclass(frozen=True)
class Judgement:
    """`objective` gives each order a value. The arrays are (sentences, sentences).

    A method that judges pairs sets `logits`, the log-odds of i before j, and may set `follows`, a
    score for j straight after i. For a method that judges whole orders, P(i before j) is derived
    from the objective. `stated` is true where the sentences themselves put i before j, and
    `needs` tells which lean on which. `added` has, by name, each late addition to `logits`.
    """

    objective: Objective
    logits: np.ndarray | None = None
    follows: np.ndarray | None = None
    stated: np.ndarray | None = None
    needs: Sequence[Dependence] = ()
    added: Mapping[str, np.ndarray] = field(default_factory=dict)

    @classmethod
    def of_pairs(cls, logits: np.ndarray, follows: np.ndarray | None = None) -> Self:
        return cls(Objective.pairwise(sigmoid(logits)), logits, follows)

    @classmethod
    def of_places(cls, places: np.ndarray) -> Self:
        """From a score for each sentence, which is higher for a later one."""
        return cls.of_pairs(places[None, :] - places[:, None])

    @classmethod
    def linked(
        cls,
        logits: np.ndarray,
        follows: np.ndarray,
        stated: np.ndarray,
        link_weight: float = LINK_WEIGHT,
    ) -> Self:
        """Value an order by its pairs that are right, and also by its true neighbours."""
        sure = np.where(stated, np.maximum(logits, STATED_LOG_ODDS), logits)
        logits = np.where(stated.T, -sure.T, sure)
        before, pairs_for_each_link = sigmoid(logits), len(logits) / 2
        links = link_probabilities(before, follows - 2 * STATED_LOG_ODDS * stated.T)
        objective = LinkedObjective.of(before, link_weight * pairs_for_each_link * links)
        return cls(objective, logits, follows, stated)

    @cached_property
    def before(self) -> np.ndarray:
        """P(i before j)."""
        return self.objective.path_precedence() if self.logits is None else self.objective.pairs

    @property
    def log_odds(self) -> np.ndarray:
        return log_odds(self.before) if self.logits is None else self.logits

    def best_orders(self, pinned: Constraints | None = None, count: int = 1) -> list[list[int]]:
        """Return up to `count` orders, the best first. What is pinned outranks what is stated."""
        constraints = pinned or Constraints.of_runs(len(self.objective.pairs))
        search = partial(best_orders, self.objective, rough_places=lambda: self.before.sum(axis=0))
        if self.stated is None:
            return search(constraints, count)
        constraints = constraints.adding(self.stated)
        [free] = search(constraints, 1)
        constraints = obeying(constraints, self.needs, np.argsort(free))
        return [free] if count == 1 and constraints.allows(free) else search(constraints, count)
