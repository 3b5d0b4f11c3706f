"""Emissions by how close a sentence's vector lies to its topic's centre.

This is a von Mises-Fisher distribution: log p(x | state) = concentration × x·centre + a constant.
The states of one topic share its centre. The insertion state has none, and emits a constant.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State, require
from contentmodels.meaning.encoder import unit_rows
from contentmodels.model.emissions.spaces import EncoderSpace, StemSpace
from contentmodels.model.vocabulary import Vocabulary

DOCUMENT_SHARE = 0.45  # of its document's mean vector is taken from each sentence's


def less_document_mean(rows: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Take from each row, one a sentence, a share of the mean of its document's rows.

    Otherwise topics become events: what a whole document is about is in each of its sentences.
    The step is linear, so it may be applied to the few scores and not to the long vectors.
    """
    lengths = lengths[lengths > 0]
    means = np.add.reduceat(rows, np.cumsum(lengths) - lengths) / lengths[:, None]
    return rows - DOCUMENT_SHARE * np.repeat(means, lengths, axis=0)


@dataclass(frozen=True)
class Centres:
    kind: ClassVar[str]
    space_class: ClassVar[type[StemSpace | EncoderSpace]]

    space: StemSpace | EncoderSpace
    centres: np.ndarray  # (dimensions, centres): unit vectors, times the concentration
    of_state: np.ndarray  # (states,): each state's centre
    constants: np.ndarray  # (states,)

    @property
    def states(self) -> int:
        return len(self.of_state)

    def log_likelihoods(self, documents: Sequence[Document]) -> np.ndarray:
        lengths = np.array([len(document.sentences) for document in documents], int)
        closeness = less_document_mean(self.space.vectors(documents) @ self.centres, lengths)
        return closeness[:, self.of_state] + self.constants

    def updated(
        self,
        documents: Sequence[Document],
        groups: np.ndarray,
        membership: np.ndarray,
        sizes: np.ndarray,
    ) -> Self:
        """Turn each centre towards its new sentences, by their number against its old ones'.

        `membership` is (new sentences, states), and `sizes` (states,) counts the old.
        """
        space, members = self.space.extended(documents, groups), np.eye(self.centres.shape[1])
        weights, lengths = (
            membership @ members[self.of_state],
            [len(d.sentences) for d in documents],
        )
        new = space.vectors(documents).T @ less_document_mean(weights, np.array(lengths))
        old = np.pad(self.centres, [(0, space.dimensions - self.space.dimensions), (0, 0)])
        mean = (sizes @ members[self.of_state])[:, None] * unit_rows(old.T)
        mean += weights.sum(axis=0)[:, None] * unit_rows(new.T)
        centres = unit_rows(mean).T * np.linalg.norm(old, axis=0)
        return replace(self, space=space, centres=centres.astype(np.float32))

    def to_state(self) -> State:
        return vars(self) | {"space": self.space.to_state()}

    @classmethod
    def from_state(cls, state: State, vocabulary: Vocabulary) -> Self:
        space = cls.space_class.from_state(state["space"])
        centres, of_state, constants = state["centres"], state["of_state"], state["constants"]
        require(centres.shape[:-1] == (space.dimensions,), "centres")
        require(of_state.dtype.kind == "i" and constants.shape == (len(of_state),), "centres")
        require(
            of_state.ndim == 1 and 0 <= of_state.min() <= of_state.max() < centres.shape[1],
            "centres",
        )
        return cls(space, centres, of_state, constants)


class StemCentres(Centres):
    kind = "stem_centres"
    space_class = StemSpace


class EncoderCentres(Centres):
    kind = "encoder_centres"
    space_class = EncoderSpace
    space: EncoderSpace
