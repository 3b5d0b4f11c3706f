"""Replace what belongs to one event (names, numbers, dates), so that the kind of fact remains.

A content model counts a token under its mask, as other tasks count it under its stem. The mask of
a figure goes by that token's spelling alone, in any language, and stored vocabularies depend on it.
"""

from collections.abc import Iterable
from itertools import groupby

from contentmodels.text.calendar_words import MONTHS, SHORT_MONTHS, WEEKDAYS
from contentmodels.text.tokens import is_figure

NAME, NUMBER, DATE = "<name>", "<number>", "<date>"
_MASKS = {NAME, NUMBER, DATE}

_DATE_WORDS = {*WEEKDAYS, *MONTHS, *SHORT_MONTHS}


def is_year(token: str) -> bool:
    return len(token) == 4 and token.isdigit() and token[:2] in ("18", "19", "20")


def mask_figure(token: str) -> str:
    """Return the mask of a number or date, and any other token in lower case."""
    if is_figure(token):
        return DATE if is_year(token) else NUMBER
    return DATE if token in _DATE_WORDS else token.lower()


def mask(tokens: list[str], in_name: Iterable[bool]) -> list[str]:
    """Put one token in the place of each name, number and date; lower-case the rest."""
    masked: list[str] = []
    for token, run in groupby(
        NAME if is_name else mask_figure(token)
        for token, is_name in zip(tokens, in_name, strict=True)
    ):
        if token in (NUMBER, DATE) and masked[-1:] in ([NUMBER], [DATE]):
            masked[-1] = DATE  # a number beside a date is its day
        else:
            masked.extend([token] if token in _MASKS else run)
    return masked
