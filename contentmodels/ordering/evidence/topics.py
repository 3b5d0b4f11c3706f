"""The term "topics": what the HMM that users see says about an order, topic by topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State
from contentmodels.learners import softmax
from contentmodels.model.content import ContentModel
from contentmodels.ordering.evidence.states import EXACT_MARGINALS
from contentmodels.ordering.evidence.terms import TermEvidence
from contentmodels.ordering.search.marginals import log_odds, precedence


def state_posteriors(model: ContentModel, scores: np.ndarray) -> np.ndarray:
    """P(state | sentence) whatever the order, from log p(sentence | state): (sentences, states)."""
    return softmax(model.hmm_.temper * scores + np.log(model.hmm_.sizes + 1))


@dataclass(frozen=True)
class TopicsTerm:
    """It learns nothing of its own, so it follows whatever names or corrects the topics."""

    model: ContentModel

    def observe(self, document: Document) -> TermEvidence:
        return self.of_scores(self.model.transform([document])[0])

    def of_scores(self, scores: np.ndarray) -> TermEvidence:
        """Merge each topic's states into one, and sum over all orders under that smaller HMM."""
        hmm = self.model.hmm_
        member = self.model.topics_.totals(np.eye(hmm.states))  # (states, topics)
        member = member[:, member.any(axis=0)]
        sizes = member.T * (hmm.sizes + 1)
        within = sizes / sizes.sum(axis=1, keepdims=True)  # (topics, states): P(state | topic)
        emissions = state_posteriors(self.model, scores) @ member / sizes.sum(axis=1)
        moves = hmm.transitions
        chain = moves.start @ member, within @ moves.steps @ member, within @ moves.end
        before = precedence(*chain, np.log(emissions + 1e-30), EXACT_MARGINALS)
        return TermEvidence.of_log_odds(log_odds(before))

    def updated(self, model: ContentModel, documents: Sequence[Document], share: float) -> Self:
        return type(self)(model)

    def to_state(self) -> State:
        return {}
