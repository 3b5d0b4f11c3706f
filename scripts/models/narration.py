"""Fit `stated.NARRATION_WEIGHTS`: when does the sentence with the earlier time stand first?"""

from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

import contentmodels as cm
from contentmodels.ordering.evidence.chronology import in_time_order
from contentmodels.ordering.evidence.stated import narration_features
from scripts.corpora.cues import facts, lives_steps_and_tales
from scripts.corpora.ordering import ALL, corpora

MOST_DOCUMENTS = 40  # of each development split
FACT_WEIGHT = 3  # beside a text of a corpus


def trials(data: Path) -> list[tuple[dict[str, np.ndarray], np.ndarray, float]]:
    """For each text with times: its pairs' features, whether each is in time order, its weight."""
    texts = [(one, FACT_WEIGHT) for one in facts("dev")] + [(one, 1) for one in facts("train")]
    texts += [(one, 1) for corpus in corpora(data, ALL) for one in corpus.dev[:MOST_DOCUMENTS]]
    passages = lives_steps_and_tales(data / "discourse/gum", "dev")
    texts += [(cm.Document.from_sentences(one), 1) for one in passages]
    stack, found = cm.load("general").domain.orderer.stack, []
    for document, weight in texts:
        timed = in_time_order(document.readings)
        if timed.any():
            logits, _ = stack.judge(stack.network.inputs.cues(document), {})
            named = narration_features(document.readings, logits)
            features = {name: np.broadcast_to(x, timed.shape)[timed] for name, x in named.items()}
            found.append((features, np.less(*np.nonzero(timed)), weight))
    return found


def fit(given: list[tuple[dict[str, np.ndarray], np.ndarray, float]]) -> dict[str, float]:
    """A text counts by the root of its number of pairs."""
    x = np.vstack([np.column_stack(list(features.values())) for features, _, _ in given])
    y = np.concatenate([in_order for _, in_order, _ in given])
    weights = np.concatenate([np.full(len(y), w / len(y) ** 0.5) for _, y, w in given])
    learner = LogisticRegression(C=3, fit_intercept=False).fit(x, y, weights)
    return dict(zip(given[0][0], learner.coef_[0].tolist(), strict=True))
