"""One trained HMM: its emissions and its transitions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State, require
from contentmodels.meaning.encoder import TrainedEncoder
from contentmodels.model.emissions.bigrams import AdditiveBigrams, Bigrams, InterpolatedBigrams
from contentmodels.model.emissions.centres import EncoderCentres, StemCentres
from contentmodels.model.emissions.counts import BigramCounts
from contentmodels.model.emissions.protocol import Emissions
from contentmodels.model.emissions.taught import Taught
from contentmodels.model.emissions.unknown_words import UnknownWords
from contentmodels.model.transitions import Transitions
from contentmodels.model.vocabulary import Vocabulary, positions_in

_KINDS: dict[str, type[Emissions]] = {
    one.kind: one
    for one in (InterpolatedBigrams, AdditiveBigrams, StemCentres, EncoderCentres, UnknownWords)
}


@dataclass(frozen=True)
class Hmm:
    """Every HMM emits word bigrams, and may have further emissions after those.

    `temper` scales sentence log-likelihoods in decoding, or they would drown the transitions.
    `taught` is what labels have added, if there were any.
    """

    emissions: tuple[Bigrams, *tuple[Emissions, ...]]
    transitions: Transitions
    temper: float
    taught: Taught | None = None

    @property
    def states(self) -> int:
        return self.emissions[0].states

    @property
    def sizes(self) -> np.ndarray:
        """(states,): the number of training sentences in each state."""
        return self.transitions.counts[:-1].sum(axis=1)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.emissions[0].vocabulary

    @property
    def word_counts(self) -> np.ndarray:
        """(words, states): how often each state used each word of the vocabulary in training."""
        return self.emissions[0].counts.unigrams

    @property
    def encoder(self) -> TrainedEncoder | None:
        return next(
            (one.space.encoder for one in self.emissions if isinstance(one, EncoderCentres)), None
        )

    def log_likelihoods(self, documents: Sequence[Document]) -> np.ndarray:
        """Return log p(sentence | state), (sentences of all the documents, states), untempered."""
        scores = np.sum([one.log_likelihoods(documents) for one in self.emissions], axis=0)
        if self.taught is None or not len(scores):
            return scores
        return self.taught.scores(documents, self.temper * scores, self.encoder) / self.temper

    def in_order(self, scores: np.ndarray) -> np.ndarray:
        """Make one text's `log_likelihoods` ready to decode: tempered, and with their places."""
        by_place = self.taught.by_place(positions_in([len(scores)])) if self.taught else 0
        return self.temper * scores + by_place

    def with_counts(self, bigrams: BigramCounts, moves: np.ndarray) -> Self:
        """The same HMM, with other bigram and transition counts."""
        first, *others = self.emissions
        counted = replace(first, counts=bigrams)
        transitions = replace(self.transitions, counts=moves)
        return replace(self, emissions=(counted, *others), transitions=transitions)

    def to_state(self) -> State:
        return {
            "emissions": {one.kind: one.to_state() for one in self.emissions},
            "transitions": self.transitions.counts,
            "transition_delta": self.transitions.delta,
            "digression": self.transitions.digression,
            "temper": self.temper,
        } | ({"taught": self.taught.to_state()} if self.taught else {})

    @classmethod
    def from_state(cls, state: State, vocabulary: Vocabulary) -> Self:
        stored = state["emissions"].items()
        bigrams, *others = (_KINDS[kind].from_state(part, vocabulary) for kind, part in stored)
        if not isinstance(bigrams, Bigrams):
            raise ValueError("no bigram emissions")
        moves = Transitions(state["transitions"], state["transition_delta"], state["digression"])
        require(0 <= moves.digression < 1, "transitions")
        require(moves.counts.shape == (bigrams.states + 1,) * 2, "transitions")
        require(moves.delta > 0 and (moves.counts >= 0).all(), "transitions")
        require(all(one.states == bigrams.states for one in others), "emissions")
        require(bigrams.states > 1 and state["temper"] > 0, "HMM")
        hmm = cls((bigrams, *others), moves, state["temper"])
        if "taught" not in state:
            return hmm
        return replace(hmm, taught=Taught.from_state(state["taught"], hmm.states, hmm.encoder))


def earliest_first(membership: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """The states that hold sentences, in order of their mean position; then the insertion state.

    `membership` is (sentences, states), and `positions` (sentences,).
    """
    sizes = membership[:, :-1].sum(axis=0)
    used = np.flatnonzero(sizes >= min(1, sizes.max()))
    places = positions @ membership[:, used] / np.maximum(sizes[used], 1e-12)
    return np.append(used[np.argsort(places.round(6), kind="stable")], membership.shape[1] - 1)


def by_document(rows: np.ndarray, documents: Sequence[Document]) -> list[np.ndarray]:
    """Cut an array with a row for each sentence of the documents into one for each document."""
    ends = np.cumsum([len(document.sentences) for document in documents], dtype=int)
    return np.split(rows, ends)[:-1]
