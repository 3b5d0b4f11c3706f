"""The term "position": where in a document a sentence with these words tends to stand."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Self

import numpy as np
from scipy import sparse

from contentmodels.documents import Document
from contentmodels.io.modelfile import State, require
from contentmodels.learners import Linear, sigmoid
from contentmodels.model.content import ContentModel
from contentmodels.ordering.evidence.terms import TermEvidence
from contentmodels.text.languages import stop_words
from contentmodels.text.vectors import count_matrix, inverse_frequency, unit_vectors

# What `rank` predicts. All but the first are centred on their means.
OUTPUTS = ("rank score", "is first", "is second", "is last", "nearness to either end")
_FEATURE_SCALE = 3  # brings those near the size of the network's other inputs
_MAX_FEATURES = 50_000
_RANK_PENALTY = 1.5
_RIDGE_PENALTY = 2.0
_MAX_DISTANCE = 40  # pairs further apart add nothing, and would cost time quadratic in the length

Features = list[list[str]]  # for each sentence of a document, the names of its features


def word_features(document: Document) -> Features:
    """Words and word pairs: what the plain regression baseline sees."""
    lowered = ([token.lower() for token in tokens] for tokens in document.tokens)
    return [[*words, *map(" ".join, pairwise(words))] for words in lowered]


def rich_features(document: Document) -> Features:
    """Words, stems, masked pairs, opening words, length, and the frame of function words."""
    stop, rows = stop_words(document.language), []
    for reading, stems in zip(document.readings, document.stems, strict=True):
        tokens, masked = reading.tokens, ["^", *reading.masked, "$"]
        frame = [
            word if word in stop or not word[0].isalpha() else _ending(word) for word in masked
        ]
        row = [*reading.pooled, *(f"~{stem}" for stem in stems)]
        row += map(" ".join, pairwise(masked))
        row += map(" ".join, zip(frame, frame[1:], frame[2:], strict=False))
        row += [f"^{word}" for word in masked[1:5]] + [f"length {len(tokens) // 6}"]
        rows.append(list(dict.fromkeys(row)))
    return rows


def _ending(word: str) -> str:
    return f"_{word[-2:]}" if word.endswith(("ed", "ng", "ly")) else "_"


def _shared_features(documents: Sequence[Features]) -> list[str]:
    """The features that stand in two documents or more, the commonest first."""
    frequency = Counter(chain.from_iterable(set(chain(*rows)) for rows in documents))
    return [name for _, name in sorted((-n, name) for name, n in frequency.items() if n > 1)]


def update_step(share: float) -> float:
    """How much a ranker takes of the change that new documents, this share of all, ask for."""
    return share**0.5


@dataclass(frozen=True)
class PositionModel:
    """A linear model over a sentence's TF-IDF vector."""

    features: tuple[str, ...]
    idf: np.ndarray
    linear: Linear

    @classmethod
    def fit(
        cls, documents: Sequence[Features], solve: Callable[[sparse.csr_array, list[int]], Linear]
    ) -> Self:
        """`solve` takes the sentences' vectors, and the lengths of their documents."""
        features = tuple(sorted(_shared_features(documents)[:_MAX_FEATURES])) or ("",)
        columns = {name: column for column, name in enumerate(features)}
        counts, _ = count_matrix(list(chain.from_iterable(documents)), columns)
        idf = (1 + inverse_frequency(counts)).astype(np.float32)
        linear = solve(unit_vectors(counts, idf), [len(rows) for rows in documents])
        return cls(features, idf, Linear(linear.weights.astype(np.float32), linear.bias))

    def updated(self, documents: Sequence[Features], share: float) -> Self:
        """For a model of `rank`: add new features, and fit what it gets wrong in the documents."""
        new = [name for name in _shared_features(documents) if name not in self._columns]
        features = *self.features, *new[: max(0, _MAX_FEATURES - len(self.features))]
        columns = {name: column for column, name in enumerate(features)}
        counts, _ = count_matrix(list(chain.from_iterable(documents)), columns)
        idf = (1 + inverse_frequency(counts) - np.log(share)).astype(np.float32)
        idf[: len(self.idf)] = self.idf
        vectors, step = unit_vectors(counts, idf), update_step(share)
        old = np.pad(self.linear.weights, [(0, len(features) - len(self.features)), (0, 0)])
        change = rank(vectors, list(map(len, documents)), vectors @ old + self.linear.bias)
        weights = (old + step * change.weights).astype(np.float32)
        return type(self)(features, idf, Linear(weights, self.linear.bias + step * change.bias))

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.features)}

    def predict(self, rows: Features) -> np.ndarray:
        return self.linear.predict(unit_vectors(count_matrix(rows, self._columns)[0], self.idf))

    def to_state(self) -> State:
        return {"features": self.features, "idf": self.idf, "linear": self.linear.to_state()}

    @classmethod
    def from_state(cls, state: State, outputs: tuple[int, ...]) -> Self:
        features = tuple(map(str, state["features"]))
        linear = Linear.from_state(state["linear"], len(features))
        require(state["idf"].shape == (len(set(features)),) == (len(features),), "position model")
        require(linear.weights.shape[1:] == outputs, "position model")
        return cls(features, state["idf"], linear)


def _places(lengths: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's index, and the length of its document."""
    return np.concatenate([np.arange(n) for n in lengths]), np.repeat(lengths, lengths)


def _ridge(vectors: sparse.csr_array, targets: np.ndarray) -> Linear:
    from sklearn.linear_model import Ridge

    return Linear.from_sklearn(Ridge(_RIDGE_PENALTY, solver="lsqr", tol=1e-3).fit(vectors, targets))


def regress(vectors: sparse.csr_array, lengths: list[int]) -> Linear:
    """Ridge regression on relative position."""
    index, length = _places(lengths)
    return _ridge(vectors, (index + 0.5) / length)


def rank_weights(
    vectors: sparse.csr_array | np.ndarray, lengths: list[int], given: np.ndarray | float = 0
) -> np.ndarray:
    """Learn weights for a score s = given + vector · weights: P(i before j) = sigmoid(s_j - s_i).

    `vectors` is (sentences, features), for documents of these `lengths` one after another.
    """
    from scipy.optimize import minimize

    index, length = _places(lengths)
    gaps = range(1, min(_MAX_DISTANCE, max(lengths)) + 1)
    starts = [np.flatnonzero(index + gap < length) for gap in gaps]
    earlier = np.concatenate(starts)
    later = np.concatenate([start + gap for gap, start in zip(gaps, starts, strict=True)])
    weight, size = 2 / np.minimum(length[earlier] - 1, _MAX_DISTANCE), len(index)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = given + vectors @ weights
        margins = scores[later] - scores[earlier]
        slope = weight * sigmoid(-margins)
        gradient = np.bincount(earlier, slope, size) - np.bincount(later, slope, size)
        value = weight @ np.logaddexp(0, -margins) + _RANK_PENALTY / 2 * weights @ weights
        return value, vectors.T @ gradient + _RANK_PENALTY * weights

    start = np.zeros(vectors.shape[1])
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 25}).x


def rank(vectors: sparse.csr_array, lengths: list[int], given: np.ndarray | None = None) -> Linear:
    """Learn the rank score and the other OUTPUTS, or what must be added to those `given`."""
    given = np.zeros((1, len(OUTPUTS))) if given is None else given
    score, (index, length) = rank_weights(vectors, lengths, given[:, 0]), _places(lengths)
    edge = np.abs(2 * (index + 0.5) / length - 1)
    targets = np.column_stack([index == 0, index == 1, index == length - 1, edge])
    ends = _ridge(vectors, targets - targets.mean(axis=0) - given[:, 1:])
    return Linear(np.column_stack([score, ends.weights]), np.append(0, ends.bias))


@dataclass(frozen=True)
class PositionTerm:
    ranker: PositionModel

    @classmethod
    def fit(cls, documents: Sequence[Features]) -> Self:
        """`documents` holds the `rich_features` of each."""
        return cls(PositionModel.fit(documents, rank))

    def observe(self, document: Document) -> TermEvidence:
        """The rank score gives the log-odds, and the other OUTPUTS are a sentence's features."""
        predicted, n = self.ranker.predict(rich_features(document)), len(document.sentences)
        score, others = predicted[:, 0], predicted[:, 1:]
        log_odds = score[None, :] - score[:, None]
        return TermEvidence(log_odds, _FEATURE_SCALE * others, np.zeros((n, n, 0)))

    def updated(self, model: ContentModel, documents: Sequence[Document], share: float) -> Self:
        return type(self)(self.ranker.updated(list(map(rich_features, documents)), share))

    def to_state(self) -> State:
        return self.ranker.to_state()

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(PositionModel.from_state(state, (len(OUTPUTS),)))
