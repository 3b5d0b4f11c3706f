"""The surface counts of the summarisers `learned`, `classifier` and `coverage`."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, repeat

import numpy as np

from contentmodels.english.word_lists import MONTHS, SHORT_MONTHS, WEEKDAYS
from contentmodels.text import languages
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
# The trees were fitted without the forms that are also other words, or are rare.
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


# The old features of each method: for a present one, those that stood after it.
OF_CLASSIFIER = {"frequent words": ("names", "cue words")}
OF_COVERAGE = {"latest": ("quoted",), "content": ("capitalised",), "number": ("class",)}
MORE_OF_COVERAGE = 5  # one of a concept, and two of each of its words
OF_LEARNED = {
    "general frequency": ("class",),
    "number": ("capitalised",),
    "first sentence: title words": tuple(
        f"first sentence: {name}" for name in ("names", "numbers", "quotation")
    ),
    "first sentence: commas": ("first sentence: pronouns", "first sentence: cue words"),
    "mean: centrality": ("mean: quotation", "mean: cue words"),
}


def among(present: Iterable[str], old: Mapping[str, Iterable[str]]) -> tuple[str, ...]:
    """The names of the features that the old trees read, in order."""
    return tuple(one for name in present for one in (name, *old.get(name, ())))


def stem_surfaces(
    stems: Iterable[str], sentences: _Sentences, language: str
) -> dict[str, np.ndarray]:
    names = [word for tokens in sentences for word in filter(str.istitle, tokens[1:])]
    capitalised = map(set(languages.stems(names, language)).__contains__, stems)
    return {"class": word_classes(stems), "capitalised": np.fromiter(capitalised, bool)}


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
                len(_PRONOUNS.intersection(stems)),
                len(_CUES.intersection(stems)),
            )
            for tokens, stems in zip(sentences, stemmed, strict=True)
        ]
    )
    names, numbers, quotes, pronouns, cues = counted.T
    return {
        "names": names / np.maximum(list(map(len, stemmed)), 1),
        "numbers": np.minimum(numbers, 3),
        "quotation": quotes > 0,
        "pronouns": np.minimum(pronouns, 3),
        "cue words": np.minimum(cues, 3),
    }


def quoted_and_capitalised(sentences: _Sentences) -> np.ndarray:
    """(2, words of the running text)."""
    rows = [
        (marks % 2, token[0].isupper())
        for tokens in sentences
        for token, marks in zip(tokens, accumulate(one == '"' for one in tokens), strict=True)
        if is_word(token)
    ]
    return np.array(rows, float).T
