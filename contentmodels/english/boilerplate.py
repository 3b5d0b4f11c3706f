"""Sentences that stand with a text but are no part of it: footers, credits, legal notices.

A linear model judges each sentence by its words and pairs of words. A whole paragraph at either
end of the text needs less evidence, and a closing section under a heading such as "About us" none.
`scripts/models/boilerplate.py` fits the weights.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import groupby, pairwise, starmap
from pathlib import Path
from statistics import fmean

import numpy as np

from contentmodels.text.memo import TokenMemo

WEIGHTS = Path(__file__).parents[1] / "pretrained" / "boilerplate-weights.json"

_CLEAR = 1.5  # log-odds that are enough for a sentence anywhere
_LIKELY = -1.5  # a paragraph's mean that is enough at an end, or beside clear boilerplate
_POSSIBLE = -4.0  # but none of its sentences may be below this
_LONGEST_SECTION = 8  # sentences of ordinary prose under one closing heading
_LONGEST_OPENING = 5  # tokens, with the colon

_START, _END, _NUMBER, _CAPITALISED, _OTHER = "<s>", "</s>", "<0>", "<A>", "<a>"


class WordScorer:
    """Weights on words and on pairs of them. A word outside `vocabulary` counts by its shape.

    A feature is a cell of a table of (symbols + 1, symbols), whose last row is for single words.
    """

    def __init__(self, vocabulary: Collection[str], weights: Iterable[Sequence] = ()) -> None:
        self._symbols = [_START, _END, _NUMBER, _CAPITALISED, _OTHER, *sorted(vocabulary)]
        numbers = {symbol: number for number, symbol in enumerate(self._symbols)}
        self._numbers = TokenMemo(lambda token: numbers[_symbol(token, vocabulary)])
        self._weights = np.zeros((len(numbers) + 1, len(numbers)), np.int16)
        for *first, last, weight in weights:
            self._weights[numbers[first[0]] if first else -1, numbers[last]] = weight

    def _cells(self, sentences: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray]:
        """Each sentence's distinct features: the sentence of each, and its cell."""
        start, end = map(self._symbols.index, (_START, _END))
        symbols, width = [], len(self._symbols)
        for tokens in sentences:
            symbols += [start, *self._numbers.each(tokens), end]
        word = np.array(symbols)
        offset = (np.cumsum(word == start) - 1) * self._weights.size
        pairs = (offset[1:] + word[:-1] * width + word[1:])[word[1:] != start]
        cells = np.sort(np.concatenate([pairs, offset + width * width + word]))
        return np.divmod(cells[np.append(True, cells[1:] != cells[:-1])], self._weights.size)

    def features(self, tokens: Sequence[str]) -> list[str]:
        """A sentence's features by their names, for training."""
        names = [*self._symbols, ""]
        cells = zip(*np.divmod(self._cells([tokens])[1], len(self._symbols)), strict=True)
        return sorted(f"{names[first]} {names[last]}".strip() for first, last in cells)

    def scores(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        """The sum of each one's weights, over the root of their number so length counts little."""
        owners, cells = self._cells(sentences)
        return np.bincount(owners, self._weights.take(cells)) / np.sqrt(np.bincount(owners))


def _symbol(token: str, vocabulary: Collection[str]) -> str:
    if token.lower() in vocabulary:
        return token.lower()
    return _NUMBER if token[0].isdigit() else _CAPITALISED if token[0].isupper() else _OTHER


@cache
def _shipped(label: str) -> tuple[WordScorer, float]:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    scorer = WordScorer(frozenset(stored["vocabulary"]), stored[label]["weights"])
    return scorer, stored[label]["bias"]


def log_odds(label: str, sentences: Sequence[Sequence[str]]) -> list[float]:
    """That each sentence is "boilerplate", or the "heading" of a section of it."""
    if not sentences:
        return []
    scorer, bias = _shipped(label)
    return ((scorer.scores(sentences) + bias) / 100).tolist()  # weights are stored in hundredths


def _odds(sentences: Sequence[Sequence[str]]) -> list[float]:
    """A clear opening, such as "File photo:", decides whatever follows its colon."""
    opened = [i for i, tokens in enumerate(sentences) if ":" in tokens[:_LONGEST_OPENING]]
    openings = [sentences[i][: sentences[i].index(":") + 1] for i in opened]
    odds = log_odds("boilerplate", [*sentences, *openings])
    for i, of_opening in zip(opened, odds[len(sentences) :], strict=True):
        odds[i] = of_opening if of_opening > _CLEAR else odds[i]
    return odds[: len(sentences)]


def find_boilerplate(
    sentences: Sequence[Sequence[str]], paragraph_starts: Sequence[int]
) -> frozenset[int]:
    """Return the indices of the boilerplate among a text's sentences, given as tokens."""
    odds, places = _odds(sentences), range(len(sentences))
    found = {i for i in places if odds[i] > _CLEAR}

    def is_likely(paragraph: range) -> bool:
        own = [odds[i] for i in paragraph]
        return min(own) > _POSSIBLE and fmean(own) > _LIKELY

    paragraphs = list(starmap(range, pairwise([*paragraph_starts, len(sentences)])))
    for likely, group in groupby(paragraphs, is_likely):
        run = [i for paragraph in group for i in paragraph]
        at_one_end = (run[0] == 0) != (run[-1] == places[-1])
        if likely and (at_one_end or found.intersection(run)):
            found.update(run)
    story = next((i for i in places if i not in found), len(sentences))
    section, prose = len(sentences), 0
    for i in reversed(places[story + 1 :]):
        if odds[i] <= _LIKELY:
            if (prose := prose + 1) > _LONGEST_SECTION:
                break
        elif log_odds("heading", [sentences[i]])[0] > 0:
            section, prose = i, 0
    return frozenset(found.union(places[section:]))
