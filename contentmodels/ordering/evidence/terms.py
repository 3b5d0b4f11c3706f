"""A term is one kind of evidence that is learned from a domain, and is known by its name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, Self, TypeAlias

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State
from contentmodels.model.content import ContentModel


@dataclass(frozen=True)
class TermEvidence:
    """What one term says about n sentences. The features are further inputs to the network."""

    log_odds: np.ndarray  # (n, n): of i before j
    sentence_features: np.ndarray  # (n, features)
    pair_features: np.ndarray  # (n, n, features)

    @classmethod
    def of_log_odds(cls, log_odds: np.ndarray) -> Self:
        """For a term that the network does not read."""
        return cls(log_odds, np.zeros((len(log_odds), 0)), np.zeros((*log_odds.shape, 0)))


# Each term's evidence, by the term's name. It is empty where no domain is known.
DomainEvidence: TypeAlias = Mapping[str, TermEvidence]


class Term(Protocol):
    def observe(self, document: Document) -> TermEvidence: ...

    def updated(self, model: ContentModel, documents: Sequence[Document], share: float) -> Self:
        """Learn from further documents, which are this `share` of all so far. `model` has them."""

    def to_state(self) -> State: ...
