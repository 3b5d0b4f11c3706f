"""Sentences that stand with a text but are no part of it: footers, credits, legal notices.

A linear model judges each sentence by its words and pairs of words. A whole paragraph at either
end of the text needs less evidence, and a closing section under a heading such as "About us" none.
`scripts/models/boilerplate.py` fits the weights.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import groupby, pairwise, repeat, starmap
from math import sqrt
from pathlib import Path
from statistics import fmean

from contentmodels.text.memo import TokenMemo

WEIGHTS = Path(__file__).parents[1] / "pretrained" / "boilerplate-weights.json"

_CLEAR = 1.5  # log-odds that are enough for a sentence anywhere
_LIKELY = -1.5  # a paragraph's mean that is enough at an end, or beside clear boilerplate
_POSSIBLE = -4.0  # but none of its sentences may be below this
_LONGEST_SECTION = 8  # sentences of ordinary prose under one closing heading
_LONGEST_OPENING = 5  # tokens, with the colon

_START, _END = "<s>", "</s>"


class WordScorer:
    """Weights on words and on pairs of them. A word outside `vocabulary` counts by its shape."""

    def __init__(self, vocabulary: Collection[str], weights: Iterable[Sequence] = ()) -> None:
        self._symbols = TokenMemo(lambda token: _symbol(token, vocabulary))
        self._weights = {(key[0] if len(key) == 1 else tuple(key)): x for *key, x in weights}

    def features(self, tokens: Sequence[str]) -> set[str | tuple[str, str]]:
        symbols = [_START, *self._symbols.each(tokens), _END]
        return {*symbols, *pairwise(symbols)}

    def score(self, tokens: Sequence[str]) -> float:
        """The sum of the weights, over the root of their number so that length counts little."""
        features = self.features(tokens)
        return sum(map(self._weights.get, features, repeat(0))) / sqrt(len(features))


def _symbol(token: str, vocabulary: Collection[str]) -> str:
    if token.lower() in vocabulary:
        return token.lower()
    return "<0>" if token[0].isdigit() else "<A>" if token[0].isupper() else "<a>"


@cache
def _shipped(label: str) -> tuple[WordScorer, float]:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    scorer = WordScorer(frozenset(stored["vocabulary"]), stored[label]["weights"])
    return scorer, stored[label]["bias"]


def log_odds(label: str, tokens: Sequence[str]) -> float:
    """That a sentence is "boilerplate", or the "heading" of a section of it."""
    scorer, bias = _shipped(label)
    return (scorer.score(tokens) + bias) / 100  # weights are stored in hundredths


def _odds(tokens: Sequence[str]) -> float:
    """A clear opening, such as "File photo:", decides whatever follows its colon."""
    if ":" in (opening := tokens[:_LONGEST_OPENING]):
        odds = log_odds("boilerplate", opening[: opening.index(":") + 1])
        if odds > _CLEAR:
            return odds
    return log_odds("boilerplate", tokens)


def find_boilerplate(
    sentences: Sequence[Sequence[str]], paragraph_starts: Sequence[int]
) -> frozenset[int]:
    """Return the indices of the boilerplate among a text's sentences, given as tokens."""
    odds, places = list(map(_odds, sentences)), range(len(sentences))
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
        elif log_odds("heading", sentences[i]) > 0:
            section, prose = i, 0
    return frozenset(found.union(places[section:]))
