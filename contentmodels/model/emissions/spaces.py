"""Two ways to turn a sentence into a vector: by its stems, or by an encoder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np
from scipy import sparse

from contentmodels.documents import Document
from contentmodels.english.cues.topics import asks_for_the_past, names_a_distant_time
from contentmodels.frozen.masks import stems_and_marks
from contentmodels.io.modelfile import State, require
from contentmodels.meaning.encoder import TrainedEncoder, unit_rows
from contentmodels.text.vectors import count_matrix, inverse_frequency, unit_vectors

_SPREAD_POWER = 0.3  # how much a stem gains from standing in many articles
_RIDGE = 3.0  # in mean variances; whitening must not blow up directions that hold only noise
_MOST_DIMENSIONS = 256
_QUOTE, _YEAR = "quot", "year"  # the English stems, which a description may use
_DATED = "<dated>"  # stands in a sentence that names another time than this week
_DATED_WEIGHT = 1.5  # where a stem in every article has 1


@dataclass(frozen=True)
class StemSpace:
    """TF-IDF over the content stems that stand in two articles, or in a topic's description."""

    stems: tuple[str, ...]
    weights: np.ndarray  # (stems,)
    is_frozen: bool = False  # it is from a file of format 2 or 3

    @classmethod
    def fit(cls, documents: Sequence[Document], groups: np.ndarray, descriptions: Document) -> Self:
        """Documents of one group are near copies, and count as one article."""
        uses = {
            (stem, group)
            for document, group in zip(documents, groups.tolist(), strict=True)
            for sentence in _stems(document)
            for stem in sentence
        }
        articles = Counter(stem for stem, _ in uses)
        shared = {stem for stem, count in articles.items() if count > 1 and stem[0].isalpha()}
        stems = tuple(sorted(shared.union(*_described(descriptions))))
        spread = np.log1p([articles[stem] for stem in stems]) / np.log1p(groups.max() + 1)
        rarity = inverse_frequency(cls(stems, spread)._holds(documents))
        is_dated = np.array([stem == _DATED for stem in stems], bool)
        return cls(stems, rarity * np.where(is_dated, _DATED_WEIGHT, spread**_SPREAD_POWER))

    def extended(self, documents: Sequence[Document], groups: np.ndarray) -> Self:
        """Add the stems of further documents. The present ones keep their places and weights."""
        found = self.fit(documents, groups, Document(""))
        new = [place for place, stem in enumerate(found.stems) if stem not in self._columns]
        stems = *self.stems, *(found.stems[place] for place in new)
        return replace(self, stems=stems, weights=np.append(self.weights, found.weights[new]))

    @property
    def dimensions(self) -> int:
        return len(self.stems)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {stem: column for column, stem in enumerate(self.stems)}

    def _holds(self, documents: Sequence[Document]) -> sparse.csr_array:
        rows = list(
            chain.from_iterable(map(stems_and_marks if self.is_frozen else _stems, documents))
        )
        if _DATED in self._columns:  # finding times is slow, so only where a description asks
            for row, reading in zip(rows, chain(*(one.readings for one in documents)), strict=True):
                row += [_DATED] * names_a_distant_time(reading)
        return count_matrix(rows, self._columns)[0].sign()

    def vectors(self, documents: Sequence[Document]) -> sparse.csr_array:
        """(sentences, stems), each of length 1, or 0 if it has no known stem."""
        return unit_vectors(self._holds(documents), self.weights)

    def seeds(self, descriptions: Document) -> np.ndarray:
        """(topics, stems), from a sentence for each topic."""
        holds = count_matrix(_described(descriptions), self._columns)[0].sign()
        return unit_vectors(holds, self.weights).toarray()

    def to_state(self) -> State:
        return {"stems": self.stems, "weights": self.weights, "frozen": self.is_frozen}

    @classmethod
    def from_state(cls, state: State) -> Self:
        require(state["weights"].shape == (len(state["stems"]),), "stems")
        return cls(tuple(map(str, state["stems"])), state["weights"], bool(state["frozen"]))


@dataclass(frozen=True)
class EncoderSpace:
    """An encoder's vectors, less the domain's mean, and whitened.

    Vectors differ most by which event a sentence is about. Whitening shrinks those directions, and
    so gives more say to the ones that tell kinds of fact apart.
    """

    encoder: TrainedEncoder
    mean: np.ndarray  # (encoder's dimensions,)
    whitening: np.ndarray  # (encoder's dimensions, dimensions), the widest directions first

    @classmethod
    def fit(cls, encoder: TrainedEncoder, documents: Sequence[Document]) -> Self:
        rows = encoder.vectors(_texts(documents))
        mean = rows.mean(axis=0)
        centred = (rows - mean).astype(float)
        variances, directions = np.linalg.eigh(centred.T @ centred / len(rows))
        whitening = directions / np.sqrt(variances + _RIDGE * variances.mean() + 1e-12)
        return cls(encoder, mean, whitening[:, ::-1][:, :_MOST_DIMENSIONS].astype(np.float32))

    def extended(self, documents: Sequence[Document], groups: np.ndarray) -> Self:
        """An encoder knows all its words from the start."""
        return self

    @property
    def dimensions(self) -> int:
        return self.whitening.shape[1]

    def vectors(self, documents: Sequence[Document]) -> np.ndarray:
        """(sentences, dimensions), each of length 1."""
        return unit_rows((self.encoder.vectors(_texts(documents)) - self.mean) @ self.whitening)

    def seeds(self, descriptions: Document) -> np.ndarray:
        """(topics, dimensions). What descriptions share, such as their brevity, is taken out."""
        rows = self.encoder.vectors(_texts([descriptions]))
        return unit_rows((rows - np.vstack([rows, self.mean]).mean(axis=0)) @ self.whitening)

    def to_state(self) -> State:
        return {"encoder": self.encoder.to_state(), "mean": self.mean, "whitening": self.whitening}

    @classmethod
    def from_state(cls, state: State) -> Self:
        encoder = TrainedEncoder.from_state(state["encoder"])
        mean, whitening = state["mean"], state["whitening"]
        require(mean.shape == whitening.shape[:-1] == (encoder.dimensions,), "encoder")
        return cls(encoder, mean, whitening)


def _stems(document: Document) -> list[list[str]]:
    """Each sentence's content stems. A quotation counts as the word "quote", and 1999 as "year"."""
    return [
        [*stems, *[_QUOTE] * bool(one.quotations), *[_YEAR] * one.names_a_year]
        for stems, one in zip(document.terms, document.readings, strict=True)
    ]


def _described(descriptions: Document) -> list[list[str]]:
    """Each description's stems. "Said" asks for quotations, and "earlier" for dated sentences."""
    rows = _stems(descriptions)
    for row, reading in zip(rows, descriptions.readings, strict=True):
        row += [_QUOTE] * bool(reading.attributions)
        row += [_DATED] * (descriptions.language == "en" and asks_for_the_past(row))
    return rows


def _texts(documents: Sequence[Document]) -> list[str]:
    return [sentence.text for document in documents for sentence in document.sentences]
