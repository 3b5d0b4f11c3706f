"""Tell the user where an order breaks the meaning, or may."""

from itertools import pairwise
from math import prod
from textwrap import shorten

import numpy as np

from contentmodels.documents import Document
from contentmodels.ordering.judgement import Judgement

LEAST_CLEAR_SCORE = 0.57  # below this, the best order is little better than a shuffle
LEAST_CLEAR_JOINS = 0.5  # the chance that all neighbours stand the right way round
# A longer text nearly always has neighbours that could change places, and news sooner.
FEW_SENTENCES, FEW_WITH_SPEAKERS = 8, 6
LITTLE_TO_GO_BY = (
    "its sentences give little sign of their order, so the result is close to a guess. "
    "Pin what you know, or train a model on texts of this kind."
)
_QUOTED_CHARACTERS = 40


def doubt(
    document: Document, judged: Judgement, before: np.ndarray, order: list[int], asked: np.ndarray
) -> str | None:
    """Return the gravest doubt about an order, if there is one.

    `before` is the calibrated P(i before j). `asked` is true where a pin or a plan puts i before j:
    such a pair is no guess, but it may still break the meaning.
    """
    if judged.follows is None:  # a baseline, or too few sentences
        return None

    def quoted(i: int) -> str:
        return f"“{shorten(document.sentences[i].text, _QUOTED_CHARACTERS, placeholder='…')}”"

    places = np.argsort(order)
    stands_before = places[:, None] < places
    stated = np.zeros_like(asked) if judged.stated is None else judged.stated
    for i, j in np.argwhere(stated & ~stands_before)[:1]:
        return f"{quoted(i)} comes after {quoted(j)}, against their own times or numbers."
    for one in judged.needs:
        is_met = stands_before[list(one.sources), one.sentence].any()
        has_stated_place = (stated | stated.T)[one.sentence].sum() == len(order) - 1
        if not (is_met or has_stated_place) and (one.sources or one.sentence == order[0]):
            words = document.readings[one.sentence].text_of(one.words)
            return (
                f"in {quoted(one.sentence)}, “{words}” has nothing before it to refer to. "
                "Reword it, or put what it leans on before it."
            )
    guessed = stands_before & ~asked
    if guessed.any() and before[guessed].mean() < LEAST_CLEAR_SCORE:
        return LITTLE_TO_GO_BY
    joins = {pair: judged.before[pair] for pair in pairwise(order) if guessed[pair]}
    few = FEW_WITH_SPEAKERS if any(one.speakers for one in document.readings) else FEW_SENTENCES
    if len(order) <= few and prod(joins.values()) < LEAST_CLEAR_JOINS:
        i, j = min(joins, key=joins.__getitem__)
        return f"it is least sure that {quoted(i)} comes before {quoted(j)}. Check it, or pin them."
    return None
