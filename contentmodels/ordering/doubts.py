"""Tell the user where an order breaks the meaning, or may."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import shorten

import numpy as np

from contentmodels.ordering.judgement import Judgement

LEAST_CLEAR_SCORE = 0.57  # below this, the best order is little better than a shuffle
LEAST_CLEAR_JOIN = (
    0.63  # P(i before j) for two neighbours; a third of sound sets of facts have less
)
FEW_SENTENCES = 6  # a longer text nearly always has some neighbours that could change places
LITTLE_TO_GO_BY = (
    "its sentences give little sign of their order, so the result is close to a guess. "
    "Pin what you know, or train a model on texts of this kind."
)
_QUOTED_CHARACTERS = 40


def doubt(
    texts: Sequence[str], judged: Judgement, before: np.ndarray, order: list[int], asked: np.ndarray
) -> str | None:
    """Return the gravest doubt about an order, if there is one.

    `before` is the calibrated P(i before j). `asked` is true where a pin or a plan puts i before j:
    such a pair is no guess, but it may still break the meaning.
    """
    if judged.follows is None:  # a baseline, or too few sentences
        return None

    def quoted(i: int) -> str:
        return f"“{shorten(texts[i], _QUOTED_CHARACTERS, placeholder='…')}”"

    places = np.argsort(order)
    stands_before = places[:, None] < places
    stated = np.zeros_like(asked) if judged.stated is None else judged.stated
    for i, j in np.argwhere(stated & ~stands_before)[:1]:
        return f"{quoted(i)} comes after {quoted(j)}, against their own times or numbers."
    for one in judged.needs:
        is_met = stands_before[list(one.sources), one.sentence].any()
        has_stated_place = (stated | stated.T)[one.sentence].sum() == len(order) - 1
        if not (is_met or has_stated_place) and (one.sources or one.sentence == order[0]):
            return (
                f"in {quoted(one.sentence)}, “{one.words}” has nothing before it to refer to. "
                "Reword it, or put what it leans on before it."
            )
    guessed = stands_before & ~asked
    if guessed.any() and before[guessed].mean() < LEAST_CLEAR_SCORE:
        return LITTLE_TO_GO_BY
    joins = [pair for pair in pairwise(order) if guessed[pair]]
    if joins and len(order) <= FEW_SENTENCES:
        i, j = min(joins, key=judged.before.__getitem__)
        if judged.before[i, j] < LEAST_CLEAR_JOIN:
            return f"little says that {quoted(i)} comes before {quoted(j)}. Check it, or pin them."
    return None
