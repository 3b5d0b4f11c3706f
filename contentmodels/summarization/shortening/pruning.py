"""The best form of a sentence at each length: a knapsack over its tree."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from contentmodels.english.parser.trees import Parse


class Form(NamedTuple):
    """The `kept` words, in no order. `score` is their value less the cost of the cuts."""

    score: float
    kept: tuple[int, ...]


def best_forms(
    parse: Parse, top: int, values: Sequence[float], costs: Mapping[int, float]
) -> dict[int, Form]:
    """For each number of words, the best form of the phrase that `top` heads.

    A word is kept only with its head, and a phrase with no entry in `costs` stays with its head.
    """
    forms = {1: Form(values[top], (top,))}
    for child in parse.children[top]:
        options = best_forms(parse, child, values, costs)
        if child in costs:
            options[0] = Form(-costs[child], ())
        merged: dict[int, Form] = {}
        for length, form in forms.items():
            for more, option in options.items():
                score, rival = form.score + option.score, merged.get(length + more)
                if rival is None or score > rival.score:
                    merged[length + more] = Form(score, form.kept + option.kept)
        forms = merged
    return forms
