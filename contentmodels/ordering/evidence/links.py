"""From the network's scores to the probability that j comes straight after i."""

import numpy as np

_BALANCING_ROUNDS = 30
_END_SHARPNESS = 2.0
_LEAST_WEIGHT = 1e-100  # so that no row or column is empty


def link_probabilities(before: np.ndarray, follows: np.ndarray) -> np.ndarray:
    """Return (n + 1, n + 1); the last row is for the text's start, the last column for its end.

    `before` is P(i before j) and `follows` the network's score, both (n, n). Every sentence has one
    successor and one predecessor, so Sinkhorn balancing makes each row and column sum to 1. A
    sentence is a likely start if it is likely to come before all the others.
    """
    n = len(before)
    others = ~np.eye(n, dtype=bool)
    weights = np.zeros((n + 1, n + 1))
    weights[:n, :n] = np.exp(follows - follows[others].max(), where=others, out=np.zeros((n, n)))
    logs = np.log(before + 1e-9) * others * _END_SHARPNESS / np.sqrt(n)
    opens, closes = logs.sum(axis=1), logs.sum(axis=0)
    weights[n, :n], weights[:n, n] = np.exp(opens - opens.max()), np.exp(closes - closes.max())
    weights = np.maximum(weights, _LEAST_WEIGHT) * ~np.eye(n + 1, dtype=bool)
    of_columns = np.ones(n + 1)
    for _ in range(_BALANCING_ROUNDS):
        of_rows = 1 / weights.dot(of_columns)
        of_columns = 1 / of_rows.dot(weights)
    return weights * of_rows[:, None] * of_columns
