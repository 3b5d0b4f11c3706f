"""Which sentences follow the best answer into a summary, so that the answer stays whole."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from contentmodels.summarization.query.passages import NONE, Passages
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.sentences.readability import Readability

RIVAL = 0.25  # a sentence with these odds against the best one also answers

# The chance that an answer takes in one more sentence of its passage, as measured on help pages.
_GOES_ON, _BEGAN_BEFORE = 0.4, 0.2
_REACH = 4  # sentences, past which that chance is too small to count
_LEAST_ODDS = 0.02  # a sentence with less comes only with its whole passage
_MAX_LEANS = 2  # sentences that are taken because one leans on them, or they on it


@dataclass(frozen=True)
class WholeAnswer:
    """`odds` is (sentences,): each one's chance to be the answer, over that of the best.

    Where the answer `is_local` to a few passages, they get the whole budget. Otherwise the best
    sentence brings only what it needs, and a method spends the rest.
    """

    odds: np.ndarray
    passages: Passages
    readability: Readability
    is_local: bool

    def needs(self, i: int) -> list[int]:
        """What sentence i needs before it: its list's or table's head, or what it leans on."""
        head = int(self.passages.head[i])
        return self.readability.needed(i)[:_MAX_LEANS] if head == NONE else [head]

    def rest_of(self, i: int) -> list[int]:
        """What completes sentence i: its list, the rows that it heads, or what leans on it next."""
        if members := self._list_of(i):
            return members
        rest: list[int] = []
        for j in range(i + 1, min(i + 1 + _MAX_LEANS, len(self.odds))):
            if self.passages.of[j] != self.passages.of[i] or {i, *rest}.isdisjoint(self.needs(j)):
                break
            rest.append(j)
        return rest

    def _list_of(self, i: int) -> list[int]:
        heads = self.passages.head
        head = i if heads[i] == NONE or self.passages.is_row[i] else heads[i]
        return np.flatnonzero(heads == head).tolist()

    def after(self, best: int) -> Iterator[list[int]]:
        """Groups that come whole or not at all: the rest of the best answer, then the likeliest.

        Only a real rival may bring a part of its list.
        """
        if not self.is_local:
            return
        yield from ([j] for j in self.rest_of(best))
        passages, odds = self.passages, self.odds_of_belonging()
        order = np.argsort(-odds.round(9), kind="stable")
        for i in self._in_body(order[odds[order] >= _LEAST_ODDS].tolist()):
            if self.odds[i] >= RIVAL:
                yield from ([j] for j in (i, *self.rest_of(i)))
            else:
                yield sorted({i, *self._list_of(i)})
        for number in dict.fromkeys(passages.of[order].tolist()):
            first = passages.starts[number]
            if body := self._in_body(range(first, first + passages.sizes[number])):
                yield body

    def _in_body(self, sentences: Iterable[int]) -> list[int]:
        return [i for i in sentences if is_body(i, self.passages, self.readability)]

    def odds_of_belonging(self) -> np.ndarray:
        """(sentences,): the odds that each is the answer, or part of one that is centred nearby."""
        odds, passage = self.odds.copy(), self.passages.of
        for step in range(1, _REACH + 1):
            together = passage[step:] == passage[:-step]
            odds[step:] += together * self.odds[:-step] * _GOES_ON**step
            odds[:-step] += together * self.odds[step:] * _BEGAN_BEFORE**step
        return odds


def is_body(i: int, passages: Passages, readability: Readability) -> bool:
    """Tell a sentence, an item or a row from a heading or a byline."""
    if passages.head[i] != NONE:
        return True
    return not (passages.is_heading[i] or readability.form(i) == Flaw.BOILERPLATE)
