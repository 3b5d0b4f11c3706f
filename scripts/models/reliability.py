"""Fit `calibration.RELIABILITY_WEIGHTS` on kinds of text that the cue network never saw."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import contentmodels as cm
from contentmodels.learners import sigmoid
from contentmodels.ordering.calibration import reliability_features
from contentmodels.ordering.sentence_set import SentenceSet
from scripts.corpora.unseen_kinds import unseen_kinds

_PENALTY = 0.002  # on the squared weights, beside the mean loss of a pair


@dataclass(frozen=True)
class Trial:
    features: dict[str, float]
    before: np.ndarray  # (n, n): P(i before j), with the sentences in their true order
    chosen: np.ndarray  # (n,): the order that the general model chose

    def reliability(self, weights: dict[str, float]) -> float:
        return float(sigmoid(np.array(sum(weights[k] * x for k, x in self.features.items()))))


def trials(data: Path) -> dict[str, list[Trial]]:
    orderer = cm.load("general").domain.orderer

    def trial(document: cm.Document) -> Trial:
        sentences = SentenceSet.of(document, orderer.model)
        judged = orderer.judge(sentences, "linked")
        return Trial(
            reliability_features(sentences, judged.before),
            judged.before[np.ix_(sentences.as_given, sentences.as_given)],
            sentences.given[judged.best_orders()[0]],
        )

    return {kind: list(map(trial, documents)) for kind, documents in unseen_kinds(data).items()}


def fit(given: list[Trial]) -> dict[str, float]:
    """Maximise the likelihood of the true pairs. Each text counts alike."""
    x = np.array([list(one.features.values()) for one in given])
    margins = [one.before[np.triu_indices(len(one.before), 1)] - 0.5 for one in given]
    sizes, margin = np.array(list(map(len, margins))), np.concatenate(margins)
    share = np.repeat(1 / sizes, sizes) / len(given)

    def loss(weights: np.ndarray) -> float:
        right = 0.5 + np.repeat(sigmoid(x @ weights), sizes) * margin
        return -share @ np.log(right) + _PENALTY / len(x[0]) ** 2 * weights[1:] @ weights[1:]

    return dict(
        zip(given[0].features, minimize(loss, np.zeros(x.shape[1])).x.tolist(), strict=True)
    )
