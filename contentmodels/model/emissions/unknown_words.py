"""An emission that gives the insertion state the sentences whose words the domain does not know."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State, require
from contentmodels.model.vocabulary import UNKNOWN, Vocabulary

DIGRESSION_RATE = 0.7  # the share of a digression's content words that are unknown


@dataclass(frozen=True)
class UnknownWords:
    """A binomial log-likelihood ratio, which only the insertion state gains, and never loses.

    Of n content words with u unknown, it is u log(0.7 / r) + (n - u) log(0.3 / (1 - r)), where r is
    the domain's own `rate`. A word with a capital does not count as unknown.
    """

    kind: ClassVar[str] = "unknown_words"
    vocabulary: Vocabulary
    states: int
    rate: float
    weight: float

    @classmethod
    def fit(
        cls, vocabulary: Vocabulary, documents: Sequence[Document], states: int, weight: float
    ) -> Self:
        """The vocabulary lacks words of a single article, so new texts have about the same rate."""
        unknown, known = (counts.sum() for counts in _counts(vocabulary, documents))
        rate = min((unknown + 1) / (unknown + known + 2), DIGRESSION_RATE)
        return cls(vocabulary, states, float(rate), weight)

    def log_likelihoods(self, documents: Sequence[Document]) -> np.ndarray:
        unknown, known = _counts(self.vocabulary, documents)
        ratio = unknown * np.log(DIGRESSION_RATE / self.rate)
        ratio += known * np.log((1 - DIGRESSION_RATE) / (1 - self.rate))
        scores = np.zeros((len(ratio), self.states))
        scores[:, -1] = self.weight * np.maximum(ratio, 0)
        return scores

    def to_state(self) -> State:
        return {"states": self.states, "rate": self.rate, "weight": self.weight}

    @classmethod
    def from_state(cls, state: State, vocabulary: Vocabulary) -> Self:
        require(0 < state["rate"] < 1 and isinstance(state["states"], int), "unknown words")
        return cls(vocabulary, state["states"], state["rate"], float(state["weight"]))


def _counts(vocabulary: Vocabulary, documents: Sequence[Document]) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's numbers of unknown and of known content words, both (sentences,)."""
    encoded = vocabulary.encode(documents)
    sizes = np.array([len(terms) for document in documents for terms in document.terms])
    unknown = np.minimum(np.bincount(encoded.owners, encoded.words == UNKNOWN, len(sizes)), sizes)
    return unknown, sizes - unknown
