"""The baselines: regression on position, Lapata (2003), a bigram language model, and chance."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Self

import numpy as np
from scipy import sparse

from contentmodels.documents import Document
from contentmodels.io.modelfile import State, require
from contentmodels.ordering.evidence.position import PositionModel, regress, word_features
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.search.objective import Objective
from contentmodels.text.vectors import count_matrix

BASELINES = ("position", "lapata", "bigram", "random")

_START, _UNKNOWN = "<start>", "<unknown>"
POSITION_SLOPE = 8.0  # log-odds for each unit of predicted relative position
_RANDOM_SLOPE = 1e-4  # so faint that every order scores 0.5
_BIGRAM_WORDS, _BIGRAM_PRIOR = 20_000, 10.0
_LAPATA_FEATURES, _LAPATA_PRIOR = 1_500, 1_000.0


@dataclass(frozen=True)
class Successions:
    """Counts of item b after item a, with p(b|a) = (f(a,b) + β p(b)) / (f(a) + β)."""

    items: tuple[str, ...]
    counts: sparse.csr_array

    @cached_property
    def columns(self) -> dict[str, int]:
        return {item: column for column, item in enumerate(self.items)}

    def log_probabilities(self, earlier: np.ndarray, later: np.ndarray, prior: float) -> np.ndarray:
        """Return (earlier, later): log p(b|a) for these columns, with `prior` as β."""
        overall = self.counts.sum(axis=0) + 1.0
        rows = self.counts[earlier].astype(float)
        smoothed = rows[:, later].toarray() + prior * overall[later] / overall.sum()
        return np.log(smoothed / (rows.sum(axis=1)[:, None] + prior))

    def to_state(self) -> State:
        return {"items": self.items, "counts": self.counts}

    @classmethod
    def from_state(cls, state: State) -> Self:
        items, counts = tuple(map(str, state["items"])), state["counts"]
        require(items[:2] == (_START, _UNKNOWN) and counts.shape == (len(items),) * 2, "baseline")
        require((counts.data >= 0).all() and len(set(items)) == len(items), "baseline")
        return cls(items, counts)


def _commonest(rows: Sequence[list[str]], most: int) -> dict[str, int]:
    frequency = Counter(chain.from_iterable(rows))
    ranked = sorted((-count, item) for item, count in frequency.items() if count > 1)
    items = dict.fromkeys([_START, _UNKNOWN, *(item for _, item in ranked[:most])])
    return {item: column for column, item in enumerate(items)}


def _masked_words(document: Document) -> list[list[str]]:
    """Marks are left out, or every sentence would end in the same token."""
    masked = (reading.masked for reading in document.readings)
    return [[w for w in words if w[0].isalnum() or len(w) > 2] or [_UNKNOWN] for words in masked]


class BigramBaseline(Successions):
    """One language model run across sentence boundaries. Only the boundaries tell orders apart."""

    @classmethod
    def fit(cls, documents: Sequence[Document]) -> Self:
        texts = [[_START, *chain.from_iterable(_masked_words(one))] for one in documents]
        columns = _commonest(texts, _BIGRAM_WORDS)
        pairs = np.array([p for text in texts for p in pairwise(columns.get(w, 1) for w in text)])
        ones, size = np.ones(len(pairs), np.int32), len(columns)
        return cls(tuple(columns), sparse.csr_array((ones, pairs.T.astype(np.int32)), (size, size)))

    def objective(self, document: Document) -> Objective:
        words, column = _masked_words(document), self.columns.get
        closing = np.array([0, *(column(sentence[-1], 1) for sentence in words)])
        opening = np.array([column(sentence[0], 1) for sentence in words])
        logs = self.log_probabilities(closing, opening, _BIGRAM_PRIOR)
        return Objective.chain(logs[0], logs[1:])


def _lapata_features(document: Document) -> list[list[str]]:
    """Content words, and adjacent pairs of them standing in for dependencies."""
    return [list(dict.fromkeys([*t, *map(" ".join, pairwise(t))])) for t in document.terms]


class LapataBaseline(Successions):
    """P(next | previous) is a product over the pairs of the two sentences' features.

    The product is taken to the power 1 / (features of previous). Otherwise every long sentence
    would be a poor predecessor, and the longest would always come last.
    """

    @classmethod
    def fit(cls, documents: Sequence[Document]) -> Self:
        texts = [_lapata_features(document) for document in documents]
        later = list(chain.from_iterable(texts))
        earlier = [row for text in texts for row in ([_START], *text[:-1])]
        columns = _commonest(later, _LAPATA_FEATURES)
        counts = count_matrix(earlier, columns)[0].T @ count_matrix(later, columns)[0]
        return cls(tuple(columns), sparse.csr_array(counts).astype(np.int32))

    def objective(self, document: Document) -> Objective:
        rows = [[f for f in row if f in self.columns] for row in _lapata_features(document)]
        holds = count_matrix([[_START], *(row or [_UNKNOWN] for row in rows)], self.columns)[0]
        used = np.unique(holds.indices)
        present = holds[:, used].toarray()
        logs = present @ self.log_probabilities(used, used, _LAPATA_PRIOR) @ present[1:].T
        logs /= present.sum(axis=1, keepdims=True)
        return Objective.chain(logs[0], logs[1:])


@dataclass(frozen=True)
class Baselines:
    position: PositionModel
    lapata: LapataBaseline
    bigram: BigramBaseline

    @classmethod
    def fit(cls, documents: Sequence[Document]) -> Self:
        position = PositionModel.fit([word_features(one) for one in documents], regress)
        return cls(position, LapataBaseline.fit(documents), BigramBaseline.fit(documents))

    def judge(self, document: Document, method: str) -> Judgement:
        """`method` is one of BASELINES. The random order is seeded by the sentences themselves."""
        if method == "position":
            places = self.position.predict(word_features(document))
            return Judgement.of_places(POSITION_SLOPE * places)
        if method == "random":
            digest = hashlib.sha256("\n".join(s.text for s in document.sentences).encode()).digest()
            places = np.random.default_rng(list(digest)).permutation(len(document.sentences))
            return Judgement.of_places(_RANDOM_SLOPE * places)
        return Judgement((self.lapata if method == "lapata" else self.bigram).objective(document))

    def to_state(self) -> State:
        return {name: part.to_state() for name, part in vars(self).items()}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(
            PositionModel.from_state(state["position"], ()),
            LapataBaseline.from_state(state["lapata"]),
            BigramBaseline.from_state(state["bigram"]),
        )
