"""From tokens to the arrays of word numbers that the content model counts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any, Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.frozen import masks as frozen
from contentmodels.io.modelfile import State, require
from contentmodels.text.languages import stop_words
from contentmodels.text.masking import DATE, NAME, NUMBER, OTHER, mask_figure, mask_unknown
from contentmodels.text.memo import TokenMemo

SPECIAL = ("<start>", OTHER, NAME, NUMBER, DATE)
START, UNKNOWN = 0, 1

_lower_or_mask = TokenMemo(mask_figure)


def _number(numbers: dict[str, int], mask: Callable[[str], str], token: str) -> int:
    return numbers.get(mask(token)) or numbers[mask_unknown(token)]


def positions_in(lengths: Iterable[int]) -> np.ndarray:
    """For each sentence of texts so long, its relative place: (index + 0.5) / length."""
    return np.concatenate([[], *((np.arange(n) + 0.5) / n for n in lengths)])


@dataclass(frozen=True)
class Encoded:
    """The tokens of some documents as flat arrays."""

    words: np.ndarray  # for each token, its word
    previous: np.ndarray  # for each token, the word before it, or START
    bounds: np.ndarray  # sentence i has the tokens bounds[i]:bounds[i + 1]
    lengths: np.ndarray  # for each document, its number of sentences

    @property
    def owners(self) -> np.ndarray:
        """For each token, its sentence."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    @property
    def positions(self) -> np.ndarray:
        return positions_in(self.lengths)

    def by_document(self, rows: np.ndarray) -> list[np.ndarray]:
        """Cut an array with a row for each sentence into one for each document."""
        return np.split(rows, np.cumsum(self.lengths)[:-1]) if len(self.lengths) else []


@dataclass(frozen=True)
class Vocabulary:
    """The words that a model knows.

    With `mask_names`, the names and dates that a reading finds are masked, as published. Without,
    nothing is looked for: only digits, and words that too few articles have, are masked. A model
    that `is_frozen` is from a file of format 1 to 3.
    """

    words: tuple[str, ...]
    mask_names: bool
    language: str
    is_frozen: bool = False

    def read(self, document: Document) -> Document:
        """The document with the readings that this model has weights for."""
        if not self.is_frozen:
            return document
        from contentmodels.frozen.reading import read_the_old_way

        return read_the_old_way(document)

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        groups: Iterable[int],
        *,
        mask_names: bool,
        min_groups: int,
    ) -> Self:
        """Keep the words that stand in at least `min_groups` groups of documents."""
        language = documents[0].language
        seen: dict[int, set[str]] = defaultdict(set)
        for document, group in zip(documents, groups, strict=True):
            if mask_names:
                seen[group].update(*(one.masked for one in document.readings))
            else:
                seen[group].update(*map(_lower_or_mask.each, document.tokens))
        frequency = Counter(chain.from_iterable(seen.values()))
        kept = {word for word, count in frequency.items() if count >= min_groups}
        return cls((*SPECIAL, *sorted(kept.difference(SPECIAL))), mask_names, language)

    def extended(self, documents: Sequence[Document], groups: Iterable[int]) -> Self:
        """Add the words that stand in two groups. The present ones keep their numbers."""
        documents = list(map(self.read, documents))
        found = self.fit(documents, groups, mask_names=self.mask_names, min_groups=2).words
        return replace(self, words=tuple(dict.fromkeys([*self.words, *found])))

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def _of_token(self) -> TokenMemo[int]:
        mask = frozen.mask_figure if self.is_frozen else mask_figure
        return TokenMemo(partial(_number, self._numbers, mask))

    def _word_numbers(self, document: Document) -> list[list[int]]:
        if self.mask_names:
            masked = (one.masked for one in self.read(document).readings)
            return [[self._numbers.get(word, UNKNOWN) for word in words] for words in masked]
        return [list(self._of_token.each(tokens)) for tokens in document.tokens]

    def encode(self, documents: Sequence[Document]) -> Encoded:
        """A sentence with no tokens counts as one unknown word."""
        latest, encoded = self._latest[0]
        if len(documents) != 1 or latest is not documents[0].tokens:
            encoded = self._encode(documents)
            if len(documents) == 1:  # every HMM and emission that scores one text shares this
                self._latest[0] = documents[0].tokens, encoded
        return encoded

    @cached_property
    def _latest(self) -> list[Any]:
        return [(None, None)]

    def _encode(self, documents: Sequence[Document]) -> Encoded:
        sentences = [words or [UNKNOWN] for one in documents for words in self._word_numbers(one)]
        bounds = np.cumsum([0, *map(len, sentences)])
        words = np.fromiter(chain.from_iterable(sentences), np.int64, bounds[-1])
        previous = np.concatenate([words[:1], words[:-1]])
        previous[bounds[:-1]] = START
        return Encoded(words, previous, bounds, np.array([len(d.tokens) for d in documents], int))

    def typical(self, counts: np.ndarray, most: int) -> list[list[str]]:
        """For each column of `counts`, (words, columns), the content words that most set it apart.

        A word ranks by its part, p log(p / q), in the column's divergence from all columns.
        """
        stop = stop_words(self.language)
        is_content = np.array([word[0].isalpha() and word not in stop for word in self.words])
        is_content &= np.array([len(word) > 1 or not word.isascii() for word in self.words])
        share = (counts + 1e-9) / (counts + 1e-9).sum(axis=0)
        overall = (counts.sum(axis=1, keepdims=True) + 1) / max(counts.sum(), 1)
        weight = np.where(is_content[:, None] & (counts >= 0.5), share * np.log(share / overall), 0)
        return [
            [self.words[w] for w in np.argsort(-column, kind="stable")[:most] if column[w] > 0]
            for column in weight.T
        ]

    def to_state(self) -> State:
        settings = {"mask_names": self.mask_names, "frozen": self.is_frozen}
        return {"words": self.words, "language": self.language, **settings}

    @classmethod
    def from_state(cls, state: State) -> Self:
        words = tuple(state["words"])
        require(words[: len(SPECIAL)] == SPECIAL and all(map(str.strip, words)), "vocabulary")
        return cls(words, bool(state["mask_names"]), state["language"], bool(state["frozen"]))
