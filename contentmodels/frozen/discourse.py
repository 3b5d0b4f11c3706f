"""The tokens and surface counts that every discourse parser reads, the shipped one included."""

import re
from collections import Counter
from collections.abc import Iterator

from contentmodels.english.connectives import USUAL_SENSE, phrase_at
from contentmodels.english.cues import discourse as cues

_TOKEN = re.compile(r"\w+|\S")
_CLAUSE_REACH = 6  # the words after a candidate that are searched for signs of a clause
_SUFFIXES = ("ing", "ed", "ly", "ion", "al", "ss", "s")
_OPENERS = ("pronoun", "speaker", "pointer", "definite", "indefinite", "question", "preposition")
_COUNTED = ("pronoun", "speaker", "hearer", "pointer", "auxiliary", "negation", "report")
_OPENING_SENSES = (
    "Comparison.Concession",
    "Contingency.Cause",
    "Contingency.Condition",
    "Expansion.Conjunction",
    "Expansion.Instantiation",
    "Temporal.Asynchronous",
)
_HEADING_WORDS = 15


def listed_phrases(text: str) -> Iterator[tuple[int, int, list[str]]]:
    """Yield the start, end and features of the longest connective at each place, none nested."""
    tokens = list(_TOKEN.finditer(text))
    words = [token.group().lower() for token in tokens]
    shapes = ["^", "^", *(_shape(token.group()) for token in tokens), "$", "$", "$"]
    end = 0
    for start in range(len(words)):
        if start >= end and (phrase := phrase_at(words, start, USUAL_SENSE)):
            end = start + len(phrase.split())
            features = _features(phrase, shapes, start + 2, end + 2)
            yield tokens[start].start(), tokens[end - 1].end(), features


def _shape(token: str) -> str:
    word = token.lower()
    if word in cues.FUNCTION_WORDS or word in ",.;:?!()":
        return word
    if not word[0].isalpha():
        return "0" if word[0].isdigit() else "-"
    if token[0].isupper():
        return "X"
    return "x" + next((suffix for suffix in _SUFFIXES if word.endswith(suffix)), "")


def _features(phrase: str, shapes: list[str], start: int, stop: int) -> list[str]:
    before, after = shapes[start - 1], shapes[stop]
    kinds = [cues.WORD_KIND.get(shape, shape) for shape in shapes[stop : stop + _CLAUSE_REACH]]
    clause = kinds[: min((kinds.index(mark) for mark in ",.;$" if mark in kinds), default=None)]
    verb = next((i for i, kind in enumerate(clause) if kind in ("auxiliary", "xed")), None)
    context = [
        f"before={before}",
        f"after={after}",
        f"before2={shapes[start - 2]} {before}",
        f"after2={kinds[0]} {kinds[1]}",
        f"around={before} {kinds[0]}",
        f"verb={verb} {before in '^,;'}",
        f"room={len(clause)}",
        f"alike={before == after}",
    ]
    own = [f"{phrase}|{feature}" for feature in context]
    return [phrase, f"usually={USUAL_SENSE[phrase]}", *context, *own]


def wording_row(tokens: list[str]) -> list[float]:
    """The first number tells whether the sentence looks like a heading."""
    words = [token.lower() for token in tokens if token[0].isalnum()]
    kinds = Counter(map(cues.WORD_KIND.get, words))
    opener = cues.WORD_KIND.get(words[0]) if words else None
    sense = USUAL_SENSE.get(phrase_at(words[:3], 0, USUAL_SENSE))
    last = next((token for token in reversed(tokens) if token not in "\"')]"), "")
    size = max(len(words), 1)
    return [
        last[-1:] not in ".?!:;" and len(words) <= _HEADING_WORDS,
        len(words),
        last == "?",
        last == ":",
        tokens[:1] == ['"'],
        tokens[-1:] == ['"'],
        tokens.count('"'),
        tokens.count(","),
        sum(token[0].isupper() for token in tokens[1:]) / size,
        sum(word[0].isdigit() for word in words) / size,
        sum(word.endswith("ed") or word in ("was", "were", "had") for word in words) / size,
        bool(words) and words[0] not in cues.FUNCTION_WORDS,
        sense is not None,
        "also" in words or "another" in words,
        sum(cues.WORD_KIND.get(word) in ("pronoun", "pointer") for word in words[:4]),
        *(sense == one for one in _OPENING_SENSES),
        *(opener == kind for kind in _OPENERS),
        *(kinds[kind] / size for kind in _COUNTED),
    ]
