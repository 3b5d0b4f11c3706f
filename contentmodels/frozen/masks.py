"""Names, dates and quotations by their spelling alone."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.word_lists import SPEECH_VERBS
from contentmodels.text.calendar_words import CALENDAR, MONTHS, SHORT_MONTHS, WEEKDAYS
from contentmodels.text.languages import stop_words
from contentmodels.text.masking import DATE, NAME, NUMBER

_DATE_WORDS = {*WEEKDAYS, *MONTHS, *SHORT_MONTHS}
NO_TOPIC_NAMES = frozenset((*SPEECH_VERBS, *map(str.lower, CALENDAR)))


def is_year(token: str) -> bool:
    return len(token) == 4 and token.isdigit() and token[:2] in ("18", "19", "20")


def mask_figure(token: str) -> str:
    """Return the mask of a number or date, and any other token in lower case."""
    if token[0].isdigit():
        return DATE if is_year(token) else NUMBER
    return DATE if token in _DATE_WORDS else token.lower()


def masked_as_names(tokens: list[str], language: str = "en") -> list[bool]:
    """Tell which tokens get the mask of a name, by their capitals.

    A sentence's first word counts only if the second has a capital too. Text that is all in
    capitals, and German, which capitalises every noun, have no names.
    """
    if language == "de" or not any(token.islower() for token in tokens):
        return [False] * len(tokens)
    stop = stop_words(language)
    flags = [
        token[0].isupper() and token not in _DATE_WORDS and token.lower() not in stop
        for token in tokens
    ]
    flags[0] = flags[0] and (any(flags[1:2]) or tokens[0].isupper())
    return flags


def mask(tokens: list[str], language: str = "en") -> list[str]:
    """Put one token in the place of each name, number and date; lower-case the rest."""
    masked: list[str] = []
    for token, run in groupby(
        NAME if is_name else mask_figure(token)
        for token, is_name in zip(tokens, masked_as_names(tokens, language), strict=True)
    ):
        if token in (NUMBER, DATE) and masked[-1:] in ([NUMBER], [DATE]):
            masked[-1] = DATE  # a number beside a date is its day
        else:
            masked.extend([token] if token in (NAME, NUMBER, DATE) else run)
    return masked


def stems_and_marks(document: Document) -> list[list[str]]:
    """Each sentence's terms, with "quot" for a quotation mark and "year" for 1800 to 2099."""
    return [
        [*stems, *["quot"] * ('"' in tokens), *["year"] * any(map(is_year, stems))]
        for stems, tokens in zip(document.terms, document.tokens, strict=True)
    ]


def topics_with_marks(words: Sequence[str], counts: np.ndarray, sizes: np.ndarray) -> list[int]:
    """Those with more quotation marks than sentences. `counts` is (words, topics)."""
    return np.flatnonzero(counts[[word == '"' for word in words]].sum(axis=0) > sizes).tolist()
