"""What the network sees of a word: its pieces, its spelling, and the marks around it.

These are counts of characters, and state no finding. The one finding among them is the year.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence

import numpy as np

from contentmodels.english.parser.words import Word

_SUFFIXES = ("s", "ed", "ing", "ly", "er", "est", "ion", "al", "'s", "s'", "n't", "day", ".")
_FORMS = {
    "capitalised": r"^[A-ZÀ-Þ]",
    "capitals": r"^[A-Z.&]{2,}$",
    "number": r"^[\d.,]+$",
    "digit": r"\d",
    "money": r"[$£€]",
    "hyphen": r"-",
} | {f"ends in {suffix}": rf"{re.escape(suffix)}$" for suffix in _SUFFIXES}
_MARKS = {
    "comma": r",",
    "colon": r"[:;]",
    "dash": r"[-–—_]",
    "opening bracket": r"[(\[]",
    "closing bracket": r"[)\]]",
    "opening quote": r"""["“‘'`«]$""",
    "closing quote": r"""^[,.!?]?["”’'»]""",
    "stop": r"[.!?]",
}
_YEAR_COLUMN = 3
_PLACES = ("first", "last", "place", "share of the sentence")
FEATURES = (
    *list(_FORMS)[:_YEAR_COLUMN],
    "year",
    *list(_FORMS)[_YEAR_COLUMN:],
    *(f"{name} {side}" for side in ("before", "after") for name in _MARKS),
    *_PLACES,
)

_FORM_PATTERNS = [re.compile(pattern) for pattern in _FORMS.values()]
_MARK_PATTERNS = [re.compile(pattern) for pattern in _MARKS.values()]
_TYPICAL_WORDS = 25
_MAX_LETTERS = 30  # of a word that are cut into pieces
NO_PIECE = 0


def word_features(words: Sequence[Word]) -> np.ndarray:
    """(words, FEATURES)."""
    gaps = [words[0].before, *(word.after for word in words)]
    marks = np.array([_matches(_MARK_PATTERNS, gap) for gap in gaps])
    forms = [_matches(_FORM_PATTERNS, word.text.replace("’", "'")) for word in words]
    for row, word in zip(forms, words, strict=True):
        row.insert(_YEAR_COLUMN, word.is_year)
    place, last = np.arange(len(words)), len(words) - 1
    places = [place == 0, place == last, np.minimum(place / _TYPICAL_WORDS, 2), place / len(words)]
    return np.column_stack([forms, marks[:-1], marks[1:], *places]).astype(np.float32)


def word_pieces(words: Sequence[Word], vocabulary: Mapping[str, int]) -> np.ndarray:
    """(words, 2): the numbers of each word's first and last WordPiece. One piece has no last."""
    found = [_pieces(word.plain, vocabulary) or [NO_PIECE] for word in words]
    return np.array([(one[0], one[-1] if len(one) > 1 else NO_PIECE) for one in found])


def _matches(patterns: Sequence[re.Pattern[str]], text: str) -> list[bool]:
    return [bool(pattern.search(text)) for pattern in patterns]


def _pieces(word: str, vocabulary: Mapping[str, int]) -> list[int]:
    """Take the longest known piece, again and again. "##" marks one that continues a word."""
    unaccented = unicodedata.normalize("NFKD", word[:_MAX_LETTERS]).encode("ascii", "ignore")
    pieces = []
    for part in re.findall(r"[a-z0-9]+|[&%$]", unaccented.decode()):
        start = 0
        while start < len(part):
            prefix = "##" if start else ""
            ends = range(len(part), start, -1)
            end = next((end for end in ends if prefix + part[start:end] in vocabulary), len(part))
            pieces.append(vocabulary.get(prefix + part[start:end], NO_PIECE))
            start = end
    return pieces
