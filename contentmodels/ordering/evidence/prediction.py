"""What a language model says about an order: how much each sentence helps to predict another."""

import numpy as np

from contentmodels.documents import Document
from contentmodels.meaning.language_model import LanguageModel
from contentmodels.progress import track

# `scripts/tables/ordering_language_model.py` fits these on development texts, with distilgpt2.
PREDICTION_WEIGHTS = {"one way": 0.06, "opening": 0.05, "link": 0.06}
PREDECESSORS = 8  # of each sentence, only so many are tried, so the work is linear in the length
_CLEAR_GAIN = 10.0  # in nats; more comes from copying a long phrase


def predictions(
    model: LanguageModel, document: Document, follows: np.ndarray
) -> dict[str, np.ndarray]:
    """Return what PREDICTION_WEIGHTS weighs, each (n, n). `follows` picks the pairs to try.

    "link" is log p(j | i) less its mean over i, and the least of j's for a pair that is not tried.
    "one way" is that less the same for i after j. "opening" is positive if i needs a predecessor
    less than j does.
    """
    texts, n = np.array([one.text for one in document.sentences], object), len(follows)
    ranked = np.argsort(np.where(np.eye(n), np.inf, -follows), axis=0, kind="stable")
    tried = np.vstack([ranked.argsort(axis=0) < min(PREDECESSORS, n - 1), np.ones(n, bool)])
    logs = np.full(tried.shape, np.nan)  # the last row is for the start of a text
    for i, context in enumerate(track([*texts, ""], "Reading with the language model")):
        if tried[i].any():
            logs[i, tried[i]] = model.log_probabilities(context, texts[tried[i]].tolist())
    gains = (logs - np.nanmean(logs[:-1], axis=0)).clip(-_CLEAR_GAIN, _CLEAR_GAIN)
    links, opens = np.where(tried[:-1], gains[:-1], np.nanmin(gains[:-1], axis=0)), gains[-1]
    return {
        "one way": np.nan_to_num(gains[:-1] - gains[:-1].T),
        "opening": opens[:, None] - opens,
        "link": links,
    }


def additions(
    model: LanguageModel, document: Document, follows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return what to add to the log-odds of i before j, and to the score for j straight after i."""
    found = predictions(model, document, follows)
    weighed = {name: weight * found[name] for name, weight in PREDICTION_WEIGHTS.items()}
    return weighed["one way"] + weighed["opening"], weighed["link"]
