"""All that labelled sentences have taught an HMM, and how that joins its other emissions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from contentmodels.copies import sentence_fingerprint
from contentmodels.documents import Document
from contentmodels.io.modelfile import State, require
from contentmodels.meaning.encoder import TrainedEncoder
from contentmodels.model.emissions.regression import Regression

REMEMBERED = 12.0  # the least lead of a labelled sentence's own topic; it outweighs two transitions


def sentence_keys(documents: Sequence[Document]) -> list[int]:
    """A 48-bit hash of each sentence's words."""
    return [int(sentence_fingerprint(s.text), 16) for one in documents for s in one.sentences]


def blended(
    blend: np.ndarray, others: np.ndarray, by_regression: np.ndarray, of_state: np.ndarray
) -> np.ndarray:
    """(sentences, states): a × the other emissions' scores + b × the regression's + a bias.

    `blend` holds a, b and each topic's bias. `by_regression` is (sentences, topics).
    """
    (a, b), biases = blend[:2], blend[2:]
    return a * others + (b * by_regression + biases)[:, of_state]


@dataclass(frozen=True)
class Taught:
    """`labels` has the topic of each labelled sentence by its hash.

    Such a sentence keeps that topic, and counts once however often it is given.
    """

    regression: Regression
    blend: np.ndarray  # (2 + topics,): see `blended`
    labels: dict[int, int]
    of_state: np.ndarray  # (states,): each state's topic

    def scores(
        self, documents: Sequence[Document], others: np.ndarray, encoder: TrainedEncoder | None
    ) -> np.ndarray:
        """(sentences, states), tempered as `others` are."""
        by_regression = self.regression.scores(documents, encoder)
        scores = blended(self.blend, others, by_regression, self.of_state)
        labels = np.array([self.labels.get(key, -1) for key in sentence_keys(documents)])
        is_own = labels[:, None] == self.of_state
        lead = REMEMBERED + np.ptp(self.by_place(np.linspace(0, 1)))
        return np.where(is_own, scores + np.ptp(scores, axis=1)[:, None] + lead, scores)

    def by_place(self, positions: np.ndarray) -> np.ndarray:
        """(sentences, states): what their places in a text add to `scores`."""
        return self.blend[1] * self.regression.by_place(positions)[:, self.of_state]

    def to_state(self) -> State:
        labels = np.array(sorted(self.labels.items()), np.int64)
        return vars(self) | {"regression": self.regression.to_state(), "labels": labels}

    @classmethod
    def from_state(cls, state: State, states: int, encoder: TrainedEncoder | None) -> Self:
        regression = Regression.from_state(state["regression"], encoder)
        blend, of_state, topics = state["blend"], state["of_state"], len(regression.counts)
        require(blend.shape == (2 + topics,) and of_state.shape == (states,), "labels")
        require(of_state.dtype.kind == "i" and set(of_state) <= set(range(topics)), "labels")
        return cls(regression, blend, dict(state["labels"].tolist()), of_state)
