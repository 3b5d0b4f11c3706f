"""What a language model says about an order: how much each sentence helps to predict another."""

import numpy as np

from contentmodels.documents import Document
from contentmodels.learners import sigmoid
from contentmodels.meaning.language_model import LanguageModel
from contentmodels.ordering.evidence.links import link_probabilities
from contentmodels.progress import track

# `scripts/tables/ordering_language_model.py` fits these on development texts, with GPT-2.
PREDICTION_WEIGHTS = {"one way": 0.32, "opening": 0.15, "link": 0.57}
PREDECESSORS = 8  # of each sentence, only so many are tried, so the work is linear in the length
_CLEAR_GAIN = 10.0  # in nats; more comes from copying a long phrase
_LEAST_SPREAD = 0.6  # in nats; keeps gains that are all faint from being blown up


def predictions(
    model: LanguageModel, document: Document, logits: np.ndarray, follows: np.ndarray
) -> dict[str, np.ndarray]:
    """Return what PREDICTION_WEIGHTS weighs, each (n, n). Other evidence picks the pairs to try.

    A gain is log p(j | i) less its mean over i, and the least of j's for a pair that is not tried.
    "link" is that less its mean over j. "one way" is the gain less that of i after j. "opening" is
    positive if i needs a predecessor less than j does. All are divided by the spread of the links,
    which is wider where sentences are long and share names.
    """
    texts, n = np.array([one.text for one in document.sentences], object), len(follows)
    others, likely = ~np.eye(n, dtype=bool), link_probabilities(sigmoid(logits), follows)[:n, :n]
    ranked = np.argsort(np.where(others, -likely, np.inf), axis=0, kind="stable")
    tried = np.vstack([ranked.argsort(axis=0) < min(PREDECESSORS, n - 1), np.ones(n, bool)])
    logs = np.full(tried.shape, np.nan)  # the last row is for the start of a text
    for i, context in enumerate(track([*texts, ""], "Reading with the language model")):
        if tried[i].any():
            logs[i, tried[i]] = model.log_probabilities(context, texts[tried[i]].tolist())
    gains = (logs - np.nanmean(logs[:-1], axis=0)).clip(-_CLEAR_GAIN, _CLEAR_GAIN)
    links, opens = np.where(tried[:-1], gains[:-1], np.nanmin(gains[:-1], axis=0)), gains[-1]
    links -= links.mean(axis=1, where=others, keepdims=True)
    spread = links[others].std() + _LEAST_SPREAD
    return {
        "one way": np.nan_to_num(gains[:-1] - gains[:-1].T) / spread,
        "opening": (opens[:, None] - opens) / spread,
        "link": links / spread,
    }


def additions(
    model: LanguageModel, document: Document, logits: np.ndarray, follows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return what to add to the log-odds of i before j, and to the score for j straight after i."""
    found = predictions(model, document, logits, follows)
    weighed = {name: weight * found[name] for name, weight in PREDICTION_WEIGHTS.items()}
    return weighed["one way"] + weighed["opening"], weighed["link"]
