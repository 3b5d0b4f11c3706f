"""The term "states": what an ensemble of the domain's HMMs says about an order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State
from contentmodels.learners import softmax
from contentmodels.model.content import ContentModel
from contentmodels.model.ensemble import Ensemble
from contentmodels.model.hmm import Hmm
from contentmodels.ordering.evidence.terms import TermEvidence
from contentmodels.ordering.search.marginals import log_odds, precedence

EXACT_MARGINALS = 10  # sentences


@dataclass(frozen=True)
class StatesTerm:
    ensemble: Ensemble

    def observe(self, document: Document) -> TermEvidence:
        """Average over the HMMs.

        A sentence's two features are the log-odds that it opens the text and that it closes it. A
        pair's one feature is the log-odds that j comes straight after i.
        """
        parts = map(_one_hmm, self.ensemble.hmms, self.ensemble.tempered_scores(document))
        before, follows, ends = (np.mean(part, axis=0) for part in zip(*parts, strict=True))
        return TermEvidence(log_odds(before), np.log(ends), np.log(follows)[..., None])

    def updated(self, model: ContentModel, documents: Sequence[Document], share: float) -> Self:
        return type(self)(self.ensemble.updated(model.hmm_.vocabulary, documents))

    def to_state(self) -> State:
        return self.ensemble.to_state()

    @classmethod
    def from_state(cls, state: State, model: ContentModel) -> Self:
        return cls(Ensemble.from_state(state, model.hmm_.vocabulary))


def _one_hmm(hmm: Hmm, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return P(i before j), (n, n), and two ratios of a probability to that by chance.

    They are for j straight after i, (n, n), and for opening and closing the text, (n, 2).
    """
    moves = hmm.transitions
    before = precedence(moves.start, moves.steps, moves.end, scores, EXACT_MARGINALS)
    prior = (hmm.sizes + 1) / (hmm.sizes + 1).sum()
    posteriors = softmax(scores + np.log(prior))
    follows = posteriors @ (moves.onward / prior) @ posteriors.T
    ends = posteriors @ np.column_stack([moves.start / prior, moves.end / (prior @ moves.end)])
    return before, follows, ends
