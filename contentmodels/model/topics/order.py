"""How far a domain keeps its topics in one order, each in one run (after Chen et al. 2009).

Their model draws each text's order of topics near a central one, and learns how near. Here that is
measured from the posteriors, and decides how much EM goes by a sentence's place.
"""

import numpy as np

_PLACE_BINS = 10
_FULL_DOUBT = 0.3  # of the sentences, whose own words point to another topic than they are given


def order_weight(posteriors: list[np.ndarray], scores: np.ndarray, named: int) -> float:
    """From 0 to 1: as far as the order of the first `named` topics is fixed, and words leave doubt.

    `scores` is (sentences, topics). Where words suffice, an order would only fill the place of a
    topic that a text lacks.
    """
    doubt = (scores.argmax(axis=1) != np.concatenate(posteriors).argmax(axis=1)).mean()
    return order_agreement([rows[:, :named] for rows in posteriors]) * min(1, doubt / _FULL_DOUBT)


def order_agreement(posteriors: list[np.ndarray]) -> float:
    """The mean Kendall's τ between two texts' orders of topics, or 0 if that is negative.

    Each text is (sentences, topics). A pair of topics counts by its pairs of sentences, so a topic
    that keeps coming back is in no order. It is 1 only for single runs in a fixed order.
    """
    before = np.array([(rows.cumsum(0) - rows).T @ rows / len(rows) ** 2 for rows in posteriors])
    before *= 1 - np.eye(before.shape[1])  # (texts, topics, topics)
    after = before.transpose(0, 2, 1)
    agreeing, compared = (
        (pairs.sum(axis=0) ** 2).sum() - (pairs**2).sum()  # over pairs of different texts
        for pairs in (before - after, before + after)
    )
    return float(max(agreeing, 0) / max(compared, 1e-12))


def place_scores(membership: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """(sentences, topics): how much likelier each topic makes the sentence's tenth of its text.

    It is log p(tenth | topic) / p(tenth). `positions` runs from 0 to 1.
    """
    tenths = np.eye(_PLACE_BINS)[(positions * _PLACE_BINS).astype(int)]
    counts = tenths.T @ membership + 1
    overall = counts.sum(axis=1, keepdims=True) / counts.sum()
    return tenths @ np.log(counts / counts.sum(axis=0) / overall)
