"""Divide each topic into states, which differ in their wording and in their place in a text."""

import numpy as np

from contentmodels.learners import softmax
from contentmodels.model.engine import expectations
from contentmodels.model.topics.learning import TopicFit
from contentmodels.model.training.clustering import k_means
from contentmodels.model.training.soft_em import TEMPER, SoftEm, smoothed
from contentmodels.model.transitions import count_transitions


def apportion(sizes: np.ndarray, states: int) -> np.ndarray:
    """Give each topic a state, and each further one to the topic whose states are the largest."""
    counts = np.ones(len(sizes), int)
    for _ in range(states - len(sizes)):
        counts[np.argmax(sizes / counts)] += 1
    return counts


def divide(
    shared: SoftEm, topics: TopicFit, states: int, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return posteriors, (sentences, states), transition counts, and each state's column.

    A topic's sentences are clustered, and one round of EM then moves them among its states.
    """
    best, columns = topics.membership.argmax(axis=1), topics.membership.shape[1]
    counts = [*apportion(np.bincount(best, minlength=columns)[:-1], states - 1), 1]
    clusters = [
        k_means(shared.vectors, count, seed, learn_from=best == column)
        if count > 1
        else np.zeros(len(best), int)
        for column, count in enumerate(counts)
    ]
    parts = [np.eye(labels.max() + 1)[labels] for labels in clusters]
    of_state = np.repeat(np.arange(columns), [part.shape[1] for part in parts])
    membership = np.hstack(parts) * topics.membership[:, of_state]
    moves = count_transitions(shared.encoded.by_document(membership.argmax(axis=1)), len(of_state))

    # A topic keeps its own score, and the bigrams only share it out among its states.
    bigrams = TEMPER * shared.left_out.log_likelihoods(membership)
    shares = [softmax(bigrams[:, of_state == column]) for column in range(columns)]
    within = np.log(np.hstack([one * one.shape[1] for one in shares]) + 1e-30)
    scores = topics.scores[:, of_state] + within
    return *expectations(smoothed(moves), scores, shared.encoded.lengths), of_state
