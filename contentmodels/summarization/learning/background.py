"""What is known of English words before any text is read: how common each is, and of what kind."""

from collections.abc import Iterable
from itertools import repeat

import numpy as np

from contentmodels.english.word_lists import MONTHS, SHORT_MONTHS, WEEKDAYS
from contentmodels.io.background import background_counts

_DAYS = " ".join([*WEEKDAYS, "today", "yesterday", "tomorrow"]).lower()
# The shipped trees were fitted without the forms that are also other words, or are rare.
_NOT_MONTHS = ("May", "Mar", "Apr", "Jun", "Jul", "Sep")
_MONTHS = " ".join(one for one in (*MONTHS, *SHORT_MONTHS) if one not in _NOT_MONTHS).lower()
# Small closed classes, which human summaries keep or drop at rates of their own.
_WORD_CLASSES = [
    _DAYS,
    "said say told report accord announc ad spokesman spokeswoman statement offici",
    "i we you my our your me us he she his her him they their them",
    "this that these those here there it not but if what",
    "will would could should can might must has have had",
    "is are be been by with as from at for on",
    "a an and to was were",
    "the of in",
    _MONTHS,
]
_CLASS_OF = {stem: n for n, stems in enumerate(_WORD_CLASSES, 1) for stem in stems.split()}


def general_frequencies(stems: Iterable[str], language: str) -> np.ndarray:
    return np.fromiter(map(background_counts(language).get, stems, repeat(0)), float)


def background_idf(stems: Iterable[str], language: str) -> np.ndarray:
    """log((2 + the commonest stem's count) / (1 + this stem's count)): flat outside English."""
    commonest = max(background_counts(language).values(), default=0)
    return np.log((2 + commonest) / (1 + general_frequencies(stems, language)))


def word_classes(stems: Iterable[str]) -> np.ndarray:
    """The number of each stem's closed class, or 0."""
    return np.fromiter(map(_CLASS_OF.get, stems, repeat(0)), float)
