"""The HMM by which CLASSY (Conroy et al. 2004) walks a document.

Of its 2s + 1 states, the odd ones are the first, second, ... summary sentence of a document, and
the even ones the runs of other sentences around them. The last pair repeats.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from contentmodels.io.modelfile import State, require

SUMMARY_STATES = 6
STATES = 2 * SUMMARY_STATES + 1
_SMOOTHING = 0.5


def state_path(labels: np.ndarray) -> np.ndarray:
    """The states of one document's sentences, given which are in its summary."""
    taken = np.minimum(np.cumsum(labels), SUMMARY_STATES)
    return 2 * taken - labels


@dataclass(frozen=True)
class SummaryChain:
    """A Gaussian HMM whose states share one covariance.

    `start` is (states,), `transitions` (states, states), `means` (states, features) and
    `covariance` (features, features).
    """

    start: np.ndarray
    transitions: np.ndarray
    means: np.ndarray
    covariance: np.ndarray

    @classmethod
    def fit(cls, x: np.ndarray, paths: Sequence[np.ndarray]) -> Self:
        """The states are known from the labels, so counting gives the maximum-likelihood HMM."""
        states = np.concatenate(paths)
        start, transitions = np.zeros(STATES), np.zeros((STATES, STATES))
        start[:2] = _SMOOTHING
        for state in range(STATES):
            taken = (state + 1) // 2
            transitions[state, [2 * taken, min(2 * taken + 1, STATES - 2)]] = _SMOOTHING
        for path in paths:
            start[path[0]] += 1
            np.add.at(transitions, (path[:-1], path[1:]), 1)
        # A state that is seldom reached takes after the others of its kind.
        kinds = [x[states % 2 == kind].mean(axis=0) for kind in (0, 1)]
        means = np.array(
            [np.vstack([x[states == k], kinds[k % 2]]).mean(axis=0) for k in range(STATES)]
        )
        covariance = np.cov((x - means[states]).T) + 1e-3 * np.eye(x.shape[1])
        transitions /= transitions.sum(axis=1, keepdims=True)
        return cls(start / start.sum(), transitions, means, covariance)

    def summary_probability(self, x: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """The summed posterior of the summary states, for documents of `sizes` sentences."""
        from hmmlearn.hmm import GaussianHMM

        hmm = GaussianHMM(STATES, covariance_type="tied")
        hmm.n_features = len(self.covariance)
        hmm.startprob_, hmm.transmat_ = self.start, self.transitions
        hmm.means_, hmm.covars_ = self.means, self.covariance
        return hmm.predict_proba(x, sizes[sizes > 0])[:, 1::2].sum(axis=1)

    def to_state(self) -> State:
        return dict(vars(self))

    @classmethod
    def from_state(cls, state: State, size: int) -> Self:
        chain = cls(**state)
        shapes = [(STATES,), (STATES, STATES), (STATES, size), (size, size)]
        require([part.shape for part in vars(chain).values()] == shapes, "HMM")
        rows = np.vstack([chain.start, chain.transitions])
        require((rows >= 0).all() and np.allclose(rows.sum(axis=1), 1), "transitions")
        require(np.allclose(chain.covariance, chain.covariance.T), "covariance")
        require((np.linalg.eigvalsh(chain.covariance) > 0).all(), "covariance")
        return chain
