"""The term "states": what an ensemble of the domain's HMMs says about an order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State
from contentmodels.learners import softmax
from contentmodels.model.content import ContentModel
from contentmodels.model.hmm import Hmm
from contentmodels.model.training.soft_em import SoftEm
from contentmodels.ordering.evidence.terms import TermEvidence
from contentmodels.ordering.search.marginals import log_odds, precedence

# The other HMMs' numbers of states, as multiples of that of the first.
RELATIVE_SIZES = (0.6, 1.4, 0.8, 1.2)
EXACT_MARGINALS = 10  # sentences


@dataclass(frozen=True)
class StatesTerm:
    """HMMs of bigrams alone. They have no topics, so their states follow a sentence's place."""

    hmms: Sequence[Hmm]

    @classmethod
    def fit(cls, recipe: SoftEm, first: Hmm, seed: int) -> Self:
        others = [
            recipe.fit(max(2, round(size * first.states)), (seed + number) % 2**32).hmm
            for number, size in enumerate(RELATIVE_SIZES, 1)
        ]
        return cls([first, *others])

    def observe(self, document: Document) -> TermEvidence:
        """Average over the HMMs.

        A sentence's two features are the log-odds that it opens the text and that it closes it. A
        pair's one feature is the log-odds that j comes straight after i.
        """
        parts = (_one_hmm(hmm, hmm.log_likelihoods([document])) for hmm in self.hmms)
        before, follows, ends = (np.mean(part, axis=0) for part in zip(*parts, strict=True))
        return TermEvidence(log_odds(before), np.log(ends), np.log(follows)[..., None])

    def to_state(self) -> State:
        return {"hmms": [hmm.to_state() for hmm in self.hmms]}

    @classmethod
    def from_state(cls, state: State, model: ContentModel) -> Self:
        return cls([Hmm.from_state(part, model.hmm_.vocabulary) for part in state["hmms"]])


def _one_hmm(hmm: Hmm, log_likelihoods: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return P(i before j), (n, n), and two ratios of a probability to that by chance.

    They are for j straight after i, (n, n), and for opening and closing the text, (n, 2).
    """
    moves, scores = hmm.transitions, hmm.temper * log_likelihoods
    before = precedence(moves.start, moves.steps, moves.end, scores, EXACT_MARGINALS)
    prior = (hmm.sizes + 1) / (hmm.sizes + 1).sum()
    posteriors = softmax(scores + np.log(prior))
    follows = posteriors @ (moves.onward / prior) @ posteriors.T
    ends = posteriors @ np.column_stack([moves.start / prior, moves.end / (prior @ moves.end)])
    return before, follows, ends
