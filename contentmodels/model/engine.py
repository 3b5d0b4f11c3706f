"""Forward, posteriors and Viterbi, by hmmlearn, on ready-made sentence log-likelihoods."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from hmmlearn.base import BaseHMM

from contentmodels.model.transitions import Transitions

_FLOOR = -500.0  # hmmlearn rejects -inf, and exp() of this is still above zero


class _SentenceHMM(BaseHMM):
    """An HMM whose observations are rows of log-likelihoods, one column a state."""

    def _compute_log_likelihood(self, X: np.ndarray) -> np.ndarray:
        return X

    def _check(self) -> None:
        """`Transitions` cannot hold an invalid row, and checking costs more than decoding."""

    def _init(self, X: np.ndarray, lengths: Any = None) -> None:
        """The parameters are set from outside."""

    def _compute_posteriors_scaling(
        self, fwdlattice: np.ndarray, bwdlattice: np.ndarray
    ) -> np.ndarray:
        """As hmmlearn's own, which assigns to an array's `shape`. numpy 2.5 deprecates that."""
        joint = fwdlattice * bwdlattice  # (frames, states)
        totals = joint.sum(axis=1, keepdims=True)
        return joint / np.where(totals == 0, 1, totals)

    def _initialize_sufficient_statistics(self) -> dict[str, Any]:
        return super()._initialize_sufficient_statistics() | {"posteriors": []}

    def _accumulate_sufficient_statistics(
        self,
        stats: dict[str, Any],
        X: np.ndarray,
        lattice: np.ndarray,
        posteriors: np.ndarray,
        fwdlattice: np.ndarray,
        bwdlattice: np.ndarray,
    ) -> None:
        super()._accumulate_sufficient_statistics(
            stats, X, lattice, posteriors, fwdlattice, bwdlattice
        )
        stats["posteriors"].append(posteriors)

    def _do_mstep(self, stats: dict[str, Any]) -> None:
        self.statistics_ = stats


def _hmm(start: np.ndarray, onward: np.ndarray) -> _SentenceHMM:
    hmm = _SentenceHMM(len(start), n_iter=1, params="t", init_params="", implementation="scaling")
    hmm.startprob_, hmm.transmat_ = np.ascontiguousarray(start), onward
    return hmm


def shifted(log_likelihoods: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Take each sentence's maximum out, so that probabilities do not underflow. Return both."""
    peaks = log_likelihoods.max(axis=1)
    return np.maximum(log_likelihoods - peaks[:, None], _FLOOR), peaks


class HmmlearnEngine:
    """Each method takes one (sentences, states) array of log-likelihoods for each document.

    hmmlearn has no end state, so the chance of going on or ending is folded into the emissions.
    """

    def __init__(self, transitions: Transitions) -> None:
        self._hmm = _hmm(transitions.start, transitions.onward)
        self._log_end, self._log_go_on = np.log(transitions.end), np.log1p(-transitions.end)

    def _frames(self, documents: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        lengths = np.array([len(rows) for rows in documents])
        frames = np.concatenate(documents) + self._log_go_on
        frames[np.cumsum(lengths) - 1] += self._log_end - self._log_go_on
        return *shifted(frames), lengths

    def log_probabilities(self, documents: Sequence[np.ndarray]) -> np.ndarray:
        framed = (self._frames([rows]) for rows in documents)
        return np.array([self._hmm.score(frames) + peaks.sum() for frames, peaks, _ in framed])

    def posteriors(self, documents: Sequence[np.ndarray]) -> list[np.ndarray]:
        frames, _, lengths = self._frames(documents)
        return np.split(self._hmm.predict_proba(frames, lengths), np.cumsum(lengths)[:-1])

    def evidence(self, documents: Sequence[np.ndarray]) -> tuple[float, np.ndarray]:
        """The log-probability of all the documents, and the posteriors of all their sentences."""
        frames, peaks, lengths = self._frames(documents)
        total, posteriors = self._hmm.score_samples(frames, lengths)
        return total + peaks.sum(), posteriors

    def paths(self, documents: Sequence[np.ndarray]) -> list[np.ndarray]:
        frames, _, lengths = self._frames(documents)
        return np.split(self._hmm.predict(frames, lengths), np.cumsum(lengths)[:-1])


def expectations(
    transitions: Transitions, log_likelihoods: np.ndarray, lengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The E-step: return each sentence's posterior and the expected transition counts.

    The documents run as one sequence. Between them stands a frame that only an extra state can
    emit, so that moves out of that state are starts and moves into it are ends.
    """
    sentences, states = log_likelihoods.shape
    rows = np.arange(sentences) + np.repeat(np.arange(len(lengths)), lengths) + 1
    frames = np.full((sentences + len(lengths) + 1, states + 1), _FLOOR)
    frames[:, -1] = 0
    frames[rows, :-1], frames[rows, -1] = shifted(log_likelihoods)[0], _FLOOR
    hmm = _hmm(np.eye(states + 1)[-1], transitions.table).fit(np.maximum(frames, -80))
    return hmm.statistics_["posteriors"][0][rows, :-1], hmm.statistics_["trans"]
