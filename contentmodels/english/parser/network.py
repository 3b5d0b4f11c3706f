"""A small dependency parser that also says how likely each word is to stay in a short form.

Two bidirectional LSTM layers read the words. Arcs are scored as by Dozat and Manning (2017).
It is fitted with torch by `scripts/models/shortener.py`, and applied here by numpy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar, Self

import numpy as np

from contentmodels.english.parser.features import FEATURES, word_features, word_pieces
from contentmodels.english.parser.trees import Parse, best_tree
from contentmodels.english.parser.words import Parsable, Word, split_words
from contentmodels.io.modelfile import PRETRAINED, State, StoredModel, require
from contentmodels.learners import sigmoid, softmax

SHIPPED = "shortener"
LAYERS = 2
MAX_WORDS = 120  # the time to parse grows with the cube of the length
_BATCH = 32  # sentences


@dataclass(frozen=True, eq=False)
class Network(StoredModel):
    """`vectors` is (pieces, dimensions), in whole steps of `step`. `weights` has torch's names."""

    kind: ClassVar[str] = "shortener"

    pieces: list[str]
    vectors: np.ndarray
    step: float
    weights: dict[str, np.ndarray]
    relations: list[str]
    tags: list[str]
    n_sentences: int

    def parse(self, sentences: Sequence[Sequence[Word]]) -> list[Parse]:
        """Parse sentences that have at least one word each."""
        order = sorted(range(len(sentences)), key=lambda i: len(sentences[i]))
        parses = {}
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            for i, states in zip(batch, self._states([sentences[i] for i in batch]), strict=True):
                parses[i] = self._decode(sentences[i], states[: len(sentences[i])])
        return [parses[i] for i in range(len(sentences))]

    def _states(self, sentences: Sequence[Sequence[Word]]) -> np.ndarray:
        """(sentences, words of the longest, both directions' states)."""
        lengths = np.array([len(words) for words in sentences])[:, None]
        x = np.zeros((len(sentences), lengths.max(), self.vectors.shape[1]), np.float32)
        for row, words in zip(x, sentences, strict=True):
            pieces = self.vectors[word_pieces(words, self._vocabulary)].sum(axis=1) * self.step
            row[: len(words)] = pieces + self._linear("form", word_features(words))
        rows, places = np.arange(len(x))[:, None], np.arange(x.shape[1])
        mirrored = np.where(places < lengths, lengths - 1 - places, places)  # padding stays last
        for layer in range(LAYERS):
            backward = self._lstm(f"l{layer}_reverse", x[rows, mirrored])[rows, mirrored]
            x = np.concatenate([self._lstm(f"l{layer}", x), backward], axis=2)
        return x

    def _lstm(self, name: str, x: np.ndarray) -> np.ndarray:
        inward, recurrent, bias, other_bias = (
            self.weights[f"lstm.{part}_{name}"]
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        size = recurrent.shape[1]
        inputs = x.reshape(-1, x.shape[2]) @ inward.T + bias + other_bias
        inputs = inputs.reshape(*x.shape[:2], 4, size)
        states = np.zeros((*x.shape[:2], size), np.float32)
        state = cell = np.zeros((len(x), size), np.float32)
        for t in range(x.shape[1]):
            gates = inputs[:, t] + (state @ recurrent.T).reshape(-1, 4, size)
            admit, retain, _, emit = sigmoid(gates).swapaxes(0, 1)
            cell = retain * cell + admit * np.tanh(gates[:, 2])
            states[:, t] = state = emit * np.tanh(cell)
        return states

    def _decode(self, words: Sequence[Word], states: np.ndarray) -> Parse:
        as_dependent, as_head = (
            np.maximum(self._linear(name, states), 0) for name in ("dependent", "head")
        )
        arcs = self._linear("arc", as_dependent) @ as_head.T  # (dependents, heads)
        np.fill_diagonal(arcs, self._linear("root", as_dependent)[:, 0])
        arcs = softmax(arcs)
        heads = best_tree(np.log(arcs + 1e-12))
        pairs = np.hstack([as_dependent, as_head[heads], as_dependent * as_head[heads]])
        relations = softmax(self._linear("relation", pairs))
        return Parse(
            words,
            heads,
            relations=[self.relations[k] for k in relations.argmax(axis=1)],
            tags=[self.tags[k] for k in self._linear("tag", states).argmax(axis=1)],
            arcs=arcs,
            certainty=relations.max(axis=1),
            # Rounded, since the last digits differ with the batch and must not break a tie.
            keep=sigmoid(self._linear("keep", states)[:, 0]).astype(float).round(3),
        )

    def _linear(self, name: str, x: np.ndarray) -> np.ndarray:
        return x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    @cached_property
    def _vocabulary(self) -> dict[str, int]:
        return {piece: number for number, piece in enumerate(self.pieces)}

    def to_state(self) -> State:
        return {
            "settings": {"step": self.step},
            "tokenisation": {"language": "en", "pieces": self.pieces},
            "trained_on": {"sentences": self.n_sentences},
            "features": list(FEATURES),
            "relations": self.relations,
            "tags": self.tags,
            "vectors": self.vectors,
            "weights": {name: array.astype(np.float16) for name, array in self.weights.items()},
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        pieces = state["tokenisation"]["pieces"]
        require(state["features"] == list(FEATURES), "features")
        require(len(pieces) == len(state["vectors"]), "vectors")
        return cls(
            pieces,
            state["vectors"],
            state["settings"]["step"],
            {name: array.astype(np.float32) for name, array in state["weights"].items()},
            state["relations"],
            state["tags"],
            state["trained_on"]["sentences"],
        )


@cache
def shipped() -> Network:
    return Network.load(PRETRAINED / f"{SHIPPED}.cm")


def parse_each(sentences: Sequence[Parsable]) -> list[Parse | None]:
    """Parse English sentences. One with no word, or more than `MAX_WORDS`, has no parse."""
    split = enumerate(map(split_words, sentences))
    words = {i: one for i, one in split if 0 < len(one) <= MAX_WORDS}
    parses = dict(zip(words, shipped().parse(list(words.values())), strict=True)) if words else {}
    return [parses.get(i) for i in range(len(sentences))]
