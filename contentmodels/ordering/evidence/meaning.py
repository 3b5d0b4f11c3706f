"""The term "meaning": where in a document a sentence with this encoder's vector tends to stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State, require
from contentmodels.meaning.encoder import TrainedEncoder
from contentmodels.model.content import ContentModel
from contentmodels.ordering.evidence.position import rank_weights, update_step
from contentmodels.ordering.evidence.terms import TermEvidence


@dataclass(frozen=True)
class MeaningTerm:
    """A linear ranker on the vectors. The encoder itself stays as it is."""

    encoder: TrainedEncoder
    weights: np.ndarray  # (dimensions,)

    @classmethod
    def fit(cls, encoder: TrainedEncoder, documents: Sequence[Document]) -> Self:
        vectors = encoder.vectors([s.text for document in documents for s in document.sentences])
        lengths = [len(document.sentences) for document in documents]
        return cls(encoder, rank_weights(vectors.astype(float), lengths))

    def observe(self, document: Document) -> TermEvidence:
        scores = self.encoder.vectors([s.text for s in document.sentences]) @ self.weights
        return TermEvidence.of_log_odds(scores[None, :] - scores[:, None])

    def updated(self, model: ContentModel, documents: Sequence[Document], share: float) -> Self:
        vectors = self.encoder.vectors([s.text for one in documents for s in one.sentences])
        lengths = [len(one.sentences) for one in documents]
        change = rank_weights(vectors.astype(float), lengths, vectors @ self.weights)
        return type(self)(self.encoder, self.weights + update_step(share) * change)

    def to_state(self) -> State:
        return {"weights": self.weights}

    @classmethod
    def from_state(cls, state: State, model: ContentModel) -> Self:
        if model.encoder_ is None:
            raise ValueError("a term of meaning, and no encoder")
        require(state["weights"].shape == (model.encoder_.dimensions,), "term of meaning")
        return cls(model.encoder_, state["weights"])
