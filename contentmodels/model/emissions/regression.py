"""An emission learned from labels: logistic regression from a sentence to its topic.

It fits P(topic | x) ∝ share(topic) · exp(x · w). By Bayes' rule x · w is then log p(x | topic), up
to a term that all topics share, and with no labels it is 0.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np
from scipy import sparse

from contentmodels.documents import Document
from contentmodels.frozen import masks as frozen
from contentmodels.io.modelfile import State, require
from contentmodels.learners import softmax
from contentmodels.meaning.encoder import TrainedEncoder
from contentmodels.model.domains.words import meanings_of
from contentmodels.model.emissions.centres import less_document_mean
from contentmodels.text.masking import mask_figure
from contentmodels.text.vectors import count_matrix

PENALTY = 0.1  # the precision of a weight's Gaussian prior, before any label
ENCODER_SCALE = 1.6  # the length of a sentence's vector, where its words and its stems each have 1
PLACE_SCALE = 0.3  # the height of each of the `_waves`
_STEPS = 20
_MEANINGS = [f"meaning {dimension}" for dimension in range(128)]  # of the shipped word vectors
_PLACES = [f"place {wave}" for wave in range(5)]


def _words_and_stems(
    documents: Sequence[Document], mask: Callable[[str], str]
) -> tuple[list[set[str]], list[set[str]]]:
    """Of each sentence: all its words, which tell its role, and its content stems, its subject."""
    words = [set(map(mask, tokens)) for one in documents for tokens in one.tokens]
    return words, [{f"~{stem}" for stem in stems} for one in documents for stems in one.terms]


def _waves(positions: np.ndarray) -> np.ndarray:
    """(sentences, waves): cosines over a text, so that near places share what is learned."""
    turns = np.outer(positions, np.arange(len(_PLACES)) + 1)
    return PLACE_SCALE * np.nan_to_num(np.cos(np.pi * turns))


@dataclass(frozen=True)
class Regression:
    """The weights' rows are the encoder's dimensions, if there is one, and then the `features`.

    `precision` says how firmly the labels so far hold each weight (a diagonal Laplace
    approximation). It stands in for those labels when more are learned.
    """

    features: tuple[str, ...]
    weights: np.ndarray  # (rows, topics)
    precision: np.ndarray  # (rows, topics)
    counts: np.ndarray  # (topics,): labels
    is_frozen: bool = False  # it is from a file of format 3

    @classmethod
    def blank(cls, topics: int, encoder: TrainedEncoder | None) -> Self:
        weights = np.zeros((encoder.dimensions if encoder else 0, topics))
        return cls((), weights, weights + PENALTY, np.zeros(topics))

    def with_features_of(self, documents: Sequence[Document], rows: np.ndarray) -> Self:
        """Add the features of those of the documents' sentences, with weights of 0."""
        seen = chain.from_iterable(
            part[i] for part in _words_and_stems(documents, self._mask) for i in rows
        )
        new = sorted({*seen, *_MEANINGS, *_PLACES}.difference(self.features))
        padding = (0, len(new)), (0, 0)
        precision = np.pad(self.precision, padding, constant_values=PENALTY)
        weights = np.pad(self.weights, padding)
        return replace(self, features=(*self.features, *new), weights=weights, precision=precision)

    @property
    def _mask(self) -> Callable[[str], str]:
        return frozen.mask_figure if self.is_frozen else mask_figure

    @cached_property
    def _columns(self) -> dict[str | int, int]:
        names = *range(len(self.weights) - len(self.features)), *self.features
        return {name: column for column, name in enumerate(names)}

    def vectors(
        self, documents: Sequence[Document], encoder: TrainedEncoder | None
    ) -> sparse.csr_array:
        """(sentences, rows of the weights): all that does not depend on the sentences' order."""
        words, stems = (
            sparse.diags_array([max(len(row), 1) ** -0.5 for row in part])
            @ count_matrix(list(map(list, part)), self._columns)[0]
            for part in _words_and_stems(documents, self._mask)
        )
        lengths = np.array([len(one.sentences) for one in documents], int)
        counts, terms = count_matrix([terms for one in documents for terms in one.terms])
        meanings = meanings_of(counts.sign(), list(terms), documents[0].language)
        meanings = less_document_mean(meanings, lengths)  # by these, a label teaches synonyms
        vectors = words + stems + self._spread(meanings, _MEANINGS)
        if encoder:
            encoded = encoder.vectors([s.text for one in documents for s in one.sentences])
            encoded = ENCODER_SCALE * less_document_mean(encoded, lengths)
            vectors += self._spread(encoded, range(encoder.dimensions))
        return vectors

    def places(self, positions: np.ndarray) -> sparse.csr_array:
        """The rest of `vectors`. A position in a text is from 0 to 1, or NaN if unknown."""
        return self._spread(_waves(positions), _PLACES)

    def by_place(self, positions: np.ndarray) -> np.ndarray:
        """(sentences, topics): what `places` adds to `scores`."""
        return _waves(positions) @ self._place_weights

    @cached_property
    def _place_weights(self) -> np.ndarray:
        return self._spread(np.eye(len(_PLACES)), _PLACES) @ self.weights

    def _spread(self, values: np.ndarray, features: Sequence[str | int]) -> sparse.csr_array:
        """Put the columns of `values` where those features stand."""
        columns = count_matrix([[name] for name in features[: values.shape[1]]], self._columns)[0]
        return sparse.csr_array(values) @ columns

    def scores(self, documents: Sequence[Document], encoder: TrainedEncoder | None) -> np.ndarray:
        """(sentences, topics), whatever their places."""
        return self.vectors(documents, encoder) @ self.weights

    def fitted(self, vectors: sparse.csr_array, topics: np.ndarray) -> Self:
        """Learn further labels. scikit-learn takes no prior but one around 0, so this is SciPy."""
        from scipy.optimize import minimize

        wanted = np.eye(len(self.counts))[topics]
        counts, transposed = self.counts + wanted.sum(axis=0), vectors.T.tocsr()
        start = vectors @ self.weights + np.log(counts + 1)
        spread = self.precision**-0.5  # steps are in these units, so the prior is a unit ball

        def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
            found = softmax(start + vectors @ (spread * flat.reshape(spread.shape)))
            value = flat @ flat / 2 - np.log((found * wanted).sum(axis=1) + 1e-12).sum()
            return value, flat + (spread * (transposed @ (found - wanted))).ravel()

        options = {"maxiter": _STEPS, "maxcor": 5}
        best = minimize(loss, np.zeros(spread.size), jac=True, method="L-BFGS-B", options=options)
        change = spread * best.x.reshape(spread.shape)
        found = softmax(start + vectors @ change)
        precision = self.precision + transposed.power(2) @ (found * (1 - found))
        weights, precision = (one.astype(np.float32) for one in (self.weights + change, precision))
        return replace(self, weights=weights, precision=precision, counts=counts)

    def to_state(self) -> State:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def from_state(cls, state: State, encoder: TrainedEncoder | None) -> Self:
        features, counts = tuple(map(str, state["features"])), state["counts"]
        shape = (encoder.dimensions if encoder else 0) + len(set(features)), len(counts)
        require(state["weights"].shape == state["precision"].shape == shape, "regression")
        require((state["precision"] > 0).all() and (counts >= 0).all(), "regression")
        return cls(features, state["weights"], state["precision"], counts, bool(state["is_frozen"]))
