"""A sentence's length, quotation marks and dates."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.word_lists import MONTHS, WEEKDAYS
from contentmodels.frozen.masks import is_year, mask
from contentmodels.text.masking import DATE, NAME, NUMBER

_CLOCK = re.compile(r"(\d\d?):(\d\d)")
TIME_FEATURES = ("year", "month", "weekday", "time of day")


class _Sentence(NamedTuple):
    tokens: list[str]
    masked: list[str]
    size: int  # the number of tokens, but at least 1


def _leaves_quotation_open(sentence: _Sentence) -> bool:
    tokens, quotes = sentence.tokens, sentence.tokens.count('"')
    if quotes % 2 == 0:
        return False
    last = len(tokens) - 1 - tokens[::-1].index('"')
    opens = last == 0 or (
        last + 1 < len(tokens) and tokens[last + 1][0].isalnum() and tokens[last - 1] not in ".?!"
    )
    return opens and (quotes > 1 or '," ' not in " ".join(tokens))


# The constants only bring each feature near the range from -1 to 1.
FORM_FEATURES: dict[str, Callable[[_Sentence], float]] = {
    "log length": lambda s: np.log(s.size) - 3,
    "length": lambda s: min(s.size, 80) / 40,
    "starts with a quotation mark": lambda s: s.tokens[:1] == ['"'],
    "ends with a quotation mark": lambda s: s.tokens[-1:] == ['"'],
    "leaves a quotation open": _leaves_quotation_open,
    "has an unpaired mark inside": lambda s: s.tokens.count('"') % 2 == 1 and s.tokens[0] != '"',
    "has no final mark": lambda s: not {".", "?", "!"} & {token[-1] for token in s.tokens[-2:]},
    "ends with a colon": lambda s: s.tokens[-1:] == [":"],
    "commas": lambda s: np.log1p(s.tokens.count(",")),
    "names": lambda s: np.log1p(s.masked.count(NAME)),
    "numbers": lambda s: np.log1p(s.masked.count(NUMBER)),
    "dates": lambda s: np.log1p(s.masked.count(DATE)),
    "definite articles": lambda s: np.log1p(s.tokens.count("the")),
    "indefinite articles": lambda s: np.log1p(s.tokens.count("a") + s.tokens.count("an")),
    "share with a capital": lambda s: sum(token[0].isupper() for token in s.tokens) / s.size,
    "starts in capitals": lambda s: any(len(t) > 2 and t.isupper() for t in s.tokens[:1]),
    "share in -ed": lambda s: sum(token.endswith("ed") for token in s.tokens) / s.size * 5,
    "mean token length": lambda s: min(sum(map(len, s.tokens)) / s.size, 10) / 2 - 2,
    "has a weekday": lambda s: any(token in WEEKDAYS for token in s.tokens),
    "has a month": lambda s: any(token in MONTHS for token in s.tokens),
    "has a year": lambda s: any(map(is_year, s.tokens)),
    "has a time of day": lambda s: any(_CLOCK.fullmatch(token) for token in s.tokens),
}


def form_cues(document: Document) -> np.ndarray:
    """(sentences, FORM_FEATURES): length, quotation marks, and how many names and figures."""
    rows = (_Sentence(t, mask(t, document.language), max(1, len(t))) for t in document.tokens)
    features = FORM_FEATURES.values()
    return np.array([[feature(row) for feature in features] for row in rows], np.float32)


def _moments(tokens: list[str]) -> list[float]:
    """The first year, month, weekday and time of day that a sentence names; NaN for none."""
    clocks = filter(None, map(_CLOCK.fullmatch, tokens))
    noon = 12 if "p.m." in tokens else 0
    named = (
        (int(token) for token in tokens if is_year(token) and token.isascii()),
        (MONTHS.index(token) for token in tokens if token in MONTHS),
        (WEEKDAYS.index(token) for token in tokens if token in WEEKDAYS),
        (int(clock[1]) % 12 + noon + int(clock[2]) / 60 for clock in clocks),
    )
    return [next(values, np.nan) for values in named]


def time_cues(document: Document) -> np.ndarray:
    """(i, j, TIME_FEATURES): 1 where j names a later moment than i, -1 an earlier one."""
    moments = np.array([_moments(tokens) for tokens in document.tokens], float)
    gaps = moments[None, :] - moments[:, None]
    weekday = TIME_FEATURES.index("weekday")
    gaps[..., weekday] = (gaps[..., weekday] + 3) % 7 - 3  # the nearer way round the week
    return np.sign(np.nan_to_num(gaps)).astype(np.float32)
