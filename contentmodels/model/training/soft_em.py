"""Bigram states from k-means, then soft EM in which no sentence sees its own article's counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from contentmodels.documents import Document
from contentmodels.model.emissions.bigrams import InterpolatedBigrams
from contentmodels.model.emissions.counts import BigramCounts
from contentmodels.model.emissions.left_out import LeftOutBigrams
from contentmodels.model.engine import expectations
from contentmodels.model.hmm import Hmm, earliest_first
from contentmodels.model.training.clustering import k_means, sentence_vectors
from contentmodels.model.transitions import Transitions, count_transitions
from contentmodels.model.vocabulary import Vocabulary

ROUNDS = 4  # more rounds order no better: the states drift from their places
TEMPER = 0.25
TRANSITION_DELTA = 0.25
DIGRESSION = 0.03
_BALANCING_ROUNDS = 5
_NEGLIGIBLE = 0.02  # smaller shares of a sentence are dropped, which keeps the counts sparse
_SHARE_STEPS = 32  # shares are rounded to these, so that sums are exact and a model file is small


def default_states(sentences: int) -> int:
    return int(np.clip(round(0.8 * sentences**0.5), 3, 48))


def _balancing_offsets(posteriors: np.ndarray) -> np.ndarray:
    """What to add to each state's log-likelihoods to even out the sizes of the ordinary states.

    A large state has better estimates, so left alone it would swallow its neighbours.
    """
    wanted, weights = posteriors[:, :-1].sum(axis=0).mean() + 1e-6, np.ones(posteriors.shape[1])
    for _ in range(_BALANCING_ROUNDS):
        sizes = weights * (1 / (posteriors @ weights) @ posteriors) + 1e-6
        weights[:-1] *= wanted / sizes[:-1]
    return np.log(weights)


def rounded(membership: np.ndarray) -> np.ndarray:
    """Each sentence's shares in the states, as they are counted."""
    kept = np.where(membership >= _NEGLIGIBLE, membership, 0)
    return np.round(kept * _SHARE_STEPS) / _SHARE_STEPS


def smoothed(counts: np.ndarray) -> Transitions:
    return Transitions(counts, TRANSITION_DELTA, DIGRESSION)


@dataclass(frozen=True)
class Fitted:
    """An HMM, with what it makes of each training sentence when that sentence is left out."""

    hmm: Hmm
    log_likelihoods: list[np.ndarray]
    posteriors: list[np.ndarray]


class SoftEm:
    """Holds the work that all HMMs of one training set share."""

    def __init__(self, documents: Sequence[Document], groups: np.ndarray, seed: int) -> None:
        self.vocabulary = Vocabulary.fit(documents, groups, mask_names=False, min_groups=2)
        self.encoded, self._words = self.vocabulary.encode(documents), len(self.vocabulary)
        self.vectors = sentence_vectors(self.encoded, seed)
        self.left_out = LeftOutBigrams(self.encoded, self._words, groups)

    def fit(self, states: int, seed: int) -> Fitted:
        """Fit at most `states` states, the insertion state included; empty ones are dropped."""
        encoded = self.encoded
        labels = k_means(self.vectors, states - 1, seed)
        membership = np.eye(states)[labels]
        moves = count_transitions(encoded.by_document(labels), states)
        for _ in range(ROUNDS):
            scores, chain = TEMPER * self.left_out.log_likelihoods(membership), smoothed(moves)
            offsets = _balancing_offsets(expectations(chain, scores, encoded.lengths)[0])
            membership, moves = expectations(chain, scores + offsets, encoded.lengths)
        return self.finish(membership, moves, TEMPER, np.zeros_like(membership))[0]

    def finish(
        self, membership: np.ndarray, moves: np.ndarray, temper: float, other_scores: np.ndarray
    ) -> tuple[Fitted, np.ndarray]:
        """Make an HMM of the states that hold sentences. Also return the number that each had.

        `other_scores` is (sentences, states): what further emissions add, held out and tempered.
        """
        encoded = self.encoded
        kept = earliest_first(membership, encoded.positions)
        merged = np.eye(len(moves))[:, [*kept, -1]]  # (states and the end, those kept and the end)
        merged[~merged.any(axis=1), -2] = 1  # the insertion state takes over, so no count is lost
        transitions = smoothed(merged.T @ moves @ merged)
        membership = rounded(membership[:, kept])
        counts = BigramCounts.of(encoded, self._words, membership)
        left_out = self.left_out.log_likelihoods(membership) + other_scores[:, kept] / temper
        posteriors, _ = expectations(transitions, temper * left_out, encoded.lengths)
        hmm = Hmm((InterpolatedBigrams(self.vocabulary, counts),), transitions, temper)
        return Fitted(hmm, encoded.by_document(left_out), encoded.by_document(posteriors)), kept
