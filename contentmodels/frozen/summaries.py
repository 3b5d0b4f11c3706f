"""The surface counts that stored summarisers read: `learned`, `classifier` and `coverage`."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from contentmodels.english.word_lists import MONTHS, SHORT_MONTHS, WEEKDAYS
from contentmodels.text.tokens import is_word

_Sentences = Sequence[list[str]]

# Stems that announce a finding or an outcome.
_CUES = {
    "conclud", "conclus", "summari", "overal", "result", "find", "found", "show", "reveal",
    "propos", "present", "caus", "fail", "failur", "announc", "confirm", "decid", "agre",
}  # fmt: skip
_PRONOUNS = {
    "i", "we", "you", "he", "she", "they", "my", "our", "your", "his", "her", "their", "me", "us",
    "him", "them",
}  # fmt: skip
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


def word_classes(stems: Iterable[str]) -> np.ndarray:
    """The number of each stem's closed class, or 0."""
    return np.fromiter(map(_CLASS_OF.get, stems, repeat(0)), float)


def surface_counts(sentences: _Sentences, stemmed: _Sentences) -> dict[str, np.ndarray]:
    """Named features, with a value for each sentence."""
    counted = np.array(
        [
            (
                sum(map(str.istitle, tokens[1:])),
                sum(map(str.isdigit, tokens)),
                tokens.count('"'),
                tokens.count(","),
                len(_PRONOUNS.intersection(stems)),
                len(_CUES.intersection(stems)),
            )
            for tokens, stems in zip(sentences, stemmed, strict=True)
        ]
    )
    names, numbers, quotes, commas, pronouns, cues = counted.T
    return {
        "names": names / np.maximum(list(map(len, stemmed)), 1),
        "numbers": np.minimum(numbers, 3),
        "quotation": quotes > 0,
        "commas": np.minimum(commas, 5),
        "pronouns": np.minimum(pronouns, 3),
        "cue words": np.minimum(cues, 3),
    }


class WordSurface(NamedTuple):
    """How each word of the running text is written."""

    token_place: np.ndarray  # its place among the tokens, which include marks
    quoted: np.ndarray
    capitalised: np.ndarray


def word_surface(sentences: _Sentences, sentence_of_word: np.ndarray) -> WordSurface:
    tokens = list(chain.from_iterable(sentences))
    places = np.flatnonzero([is_word(token) for token in tokens])
    marks = np.r_[0, np.cumsum([token == '"' for token in tokens])]
    sizes = np.array(list(map(len, sentences)), int)
    quoted = (marks[places] - marks[sizes.cumsum() - sizes][sentence_of_word]) % 2
    capitalised = np.array([tokens[place][0].isupper() for place in places.tolist()])
    return WordSurface(places, quoted, capitalised)
