"""How far the evidence holds on a kind of text that a model has not learned from.

The network is as sure of a changelog as of the news that it knows, and is wrong. So each
probability is drawn towards one half: P' = 0.5 + reliability × (P − 0.5). That changes no order.
"""

from itertools import combinations
from statistics import fmean

import numpy as np

from contentmodels.learners import sigmoid
from contentmodels.ordering.evidence.dependence import leaning
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.sentence_set import SentenceSet

# Logistic weights, which `scripts/models/ordering_constants.py` fits on kinds of text that the
# network never saw, and on lists of sentences that have no order.
RELIABILITY_WEIGHTS = {
    "bias": -4.11,
    "share of pairs with a word in common": 1.27,
    "share that lean back": 3.95,
    "share with a speaker": 1.68,
    "spread of lengths": 2.87,
    "clearest opening": 3.55,
    "log sentences": -0.28,
}


def reliability_features(sentences: SentenceSet, before: np.ndarray) -> dict[str, float]:
    """Measure how much two sentences or more look like running text, whatever their order."""
    n, readings = len(sentences), sentences.document.readings
    overlap = [not a.isdisjoint(b) for a, b in combinations(map(set, sentences.document.terms), 2)]
    return {
        "bias": 1.0,
        "share of pairs with a word in common": fmean(overlap),
        "share that lean back": fmean(leaning(sentences.needs, n)),
        "share with a speaker": fmean(bool(one.speakers) for one in readings),
        "spread of lengths": float(np.log([1 + len(one.tokens) for one in readings]).std()),
        "clearest opening": float((before.sum(axis=1).max() - 0.5) / (n - 1)),
        "log sentences": float(np.log(n)),
    }


def calibrated(judged: Judgement, sentences: SentenceSet, by_cues: np.ndarray) -> np.ndarray:
    """Return P(i before j), (n, n), for an unfamiliar text. A stated order stays as sure.

    `by_cues` is that of the network alone: a domain's terms may be sure of any foreign text.
    """
    features = reliability_features(sentences, by_cues)
    logit = sum(weight * features[name] for name, weight in RELIABILITY_WEIGHTS.items())
    drawn = 0.5 + sigmoid(np.array(logit)) * (judged.before - 0.5)
    if judged.stated is None:
        return drawn
    return np.where(judged.stated | judged.stated.T, judged.before, drawn)
