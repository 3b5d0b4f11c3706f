"""How often a domain uses each content word: enough to tell whether a text belongs to it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, repeat
from typing import Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.cues.topics import OF_ANY_DOMAIN
from contentmodels.io.modelfile import State, require
from contentmodels.text.languages import stop_words
from contentmodels.text.memo import TokenMemo

FALSE_ALARMS = 0.05
_OPENING_WORDS = 20
_WEIGHED_WORDS = 400


@cache
def _content_word(language: str) -> TokenMemo[str]:
    def word_or_nothing(token: str) -> str:
        word = token.lower()
        is_common = word in stop_words(language) or token in OF_ANY_DOMAIN
        return word if word[0].isalpha() and not is_common else ""

    return TokenMemo(word_or_nothing)


def content_words(tokens: Iterable[str], language: str) -> list[str]:
    return list(filter(None, _content_word(language).each(tokens)))


def document_words(document: Document) -> list[str]:
    return content_words(chain.from_iterable(document.tokens), document.language)


def _fit(rates: np.ndarray, floor: float) -> float:
    """How much a text's words, the first most, are words that the domain uses and opens with."""
    weights = 1 / (np.arange(len(rates)) + 10)
    weights /= weights.sum()
    return float(weights @ np.log(rates[:, 0] + floor) + np.log(weights @ rates[:, 1] + 1e-3))


@dataclass(frozen=True)
class Lexicon:
    """The content words that stand in two articles or more, near copies counting as one.

    `counts[w]` holds a word's uses in all, and among the first 20 content words of a document.
    `least_fit` is what all but 5% of the training documents reach with their own group left out.
    """

    words: tuple[str, ...]
    counts: np.ndarray
    documents: int
    least_fit: float | None

    @classmethod
    def fit(
        cls, documents: Sequence[Document], groups: np.ndarray
    ) -> tuple[Self, list[np.ndarray]]:
        """Also return `rates` for each document's words, with its own group left out."""
        texts = [document_words(document) for document in documents]
        own = [(Counter[str](), Counter[str]()) for _ in range(groups.max() + 1)]
        for words, group in zip(texts, groups, strict=True):
            own[group][0].update(words)
            own[group][1].update(words[:_OPENING_WORDS])
        spread = Counter(chain.from_iterable(uses for uses, _ in own))
        uses = Counter(chain.from_iterable(texts))
        opening = Counter(chain.from_iterable(words[:_OPENING_WORDS] for words in texts))

        def elsewhere(words: list[str], group: int) -> Iterator[tuple[int, int]]:
            for w in words:
                known = spread[w] > 2
                yield known * (uses[w] - own[group][0][w]), known * (opening[w] - own[group][1][w])

        others = len(texts) - np.bincount(groups)
        left_out = [
            np.array(list(elsewhere(words, group))).reshape(-1, 2) / others[group]
            for words, group in zip(texts, groups, strict=True)
        ]
        fits = [_fit(rows[:_WEIGHED_WORDS], 0.5 / len(texts)) for rows in left_out if len(rows)]
        least = float(np.quantile(fits, FALSE_ALARMS, method="weibull")) if fits else None
        kept = tuple(sorted(word for word, count in spread.items() if count > 1))
        counts = np.array([(uses[w], opening[w]) for w in kept], np.int32).reshape(-1, 2)
        return cls(kept, counts, len(texts), least), left_out

    def updated(self, documents: Sequence[Document], groups: np.ndarray) -> Self:
        """Add further documents' counts. New words come last, the most used first."""
        texts = [document_words(document) for document in documents]
        held = {(w, group) for text, group in zip(texts, groups, strict=True) for w in text}
        spread = Counter(word for word, _ in held if word not in self._table[0])
        uses = Counter(chain.from_iterable(texts))
        new = sorted((w for w in spread if spread[w] > 1), key=lambda w: (-uses[w], w))
        opening = Counter(chain.from_iterable(text[:_OPENING_WORDS] for text in texts))
        words = *self.words, *new
        counts = np.array([(uses[w], opening[w]) for w in words], np.int32).reshape(-1, 2)
        counts[: len(self.words)] += self.counts
        return replace(self, words=words, counts=counts, documents=self.documents + len(texts))

    @cached_property
    def _table(self) -> tuple[dict[str, int], np.ndarray]:
        rates = np.vstack([self.counts / self.documents, np.zeros(2)])
        return {word: row for row, word in enumerate(self.words)}, rates

    def rates(self, words: list[str]) -> np.ndarray:
        """(words, 2): uses per document, in all and in the opening; 0 for an unknown word."""
        rows, rates = self._table
        return rates[np.fromiter(map(rows.get, words, repeat(-1)), np.intp, len(words))]

    def fits_poorly(self, document: Document) -> bool:
        if self.least_fit is None or not document.sentences:
            return False
        rates = self.rates(document_words(document)[:_WEIGHED_WORDS])
        return len(rates) == 0 or _fit(rates, 0.5 / self.documents) < self.least_fit

    def to_state(self) -> State:
        names = "words", "counts", "documents", "least_fit"
        return {name: getattr(self, name) for name in names}

    @classmethod
    def from_state(cls, state: State) -> Self:
        words, counts, least = tuple(map(str, state["words"])), state["counts"], state["least_fit"]
        require(counts.shape == (len(words), 2) and (counts >= 0).all(), "lexicon")
        require(state["documents"] > 0, "lexicon")
        return cls(words, counts, state["documents"], None if least is None else float(least))
