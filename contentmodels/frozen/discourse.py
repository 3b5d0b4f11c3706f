"""The tokens, word classes and surface counts of a discourse parser."""

import re
from collections import Counter
from collections.abc import Iterator

from contentmodels.english.connectives import USUAL_SENSE
from contentmodels.english.reading import SentenceReading

_KINDS = {
    "pronoun": "he she it they his her its their him them",
    "speaker": "i we my our me us",
    "hearer": "you your",
    "pointer": "this that these those such there here",
    "definite": "the",
    "indefinite": "a an some many most one another other each every all both several no",
    "question": "what who why how which",
    "preposition": "in on at of to from during between through under over about into among",
    "auxiliary": "am is are was were has have had do does did will would can could may might "
    "must shall should",
    "negation": "not never",
    "report": "according said says say told added stated reported explained announced",
}
WORD_KIND = {word: kind for kind, words in _KINDS.items() for word in words.split()}
FUNCTION_WORDS = {*WORD_KIND, *(phrase for phrase in USUAL_SENSE if " " not in phrase)}
WIDTH = 35  # of `wording_row`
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


def candidates(reading: SentenceReading) -> Iterator[tuple[int, int, list[str]]]:
    """Yield the start, end and features of the longest connective at each place, none nested."""
    tokens = list(_TOKEN.finditer(reading.text))
    words = [token.group().lower() for token in tokens]
    shapes = ["^", "^", *(_shape(token.group()) for token in tokens), "$", "$", "$"]
    end = 0
    for start in range(len(words)):
        if start >= end and (phrase := _phrase_at(words[start : start + 4])):
            end = start + len(phrase.split())
            features = _features(phrase, shapes, start + 2, end + 2)
            yield tokens[start].start(), tokens[end - 1].end(), features


def _phrase_at(words: list[str]) -> str:
    phrases = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    return next(filter(USUAL_SENSE.__contains__, phrases), "")


def _shape(token: str) -> str:
    word = token.lower()
    if word in FUNCTION_WORDS or word in ",.;:?!()":
        return word
    if not word[0].isalpha():
        return "0" if word[0].isdigit() else "-"
    if token[0].isupper():
        return "X"
    return "x" + next((suffix for suffix in _SUFFIXES if word.endswith(suffix)), "")


def _features(phrase: str, shapes: list[str], start: int, stop: int) -> list[str]:
    before, after = shapes[start - 1], shapes[stop]
    kinds = [WORD_KIND.get(shape, shape) for shape in shapes[stop : stop + _CLAUSE_REACH]]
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


def wording_row(reading: SentenceReading) -> list[float]:
    """The first number tells whether the sentence looks like a heading."""
    tokens = reading.tokens
    words = [token.lower() for token in tokens if token[0].isalnum()]
    kinds = Counter(map(WORD_KIND.get, words))
    opener = WORD_KIND.get(words[0]) if words else None
    sense = USUAL_SENSE.get(_phrase_at(words[:3]))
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
        bool(words) and words[0] not in FUNCTION_WORDS,
        sense is not None,
        "also" in words or "another" in words,
        sum(WORD_KIND.get(word) in ("pronoun", "pointer") for word in words[:4]),
        *(sense == one for one in _OPENING_SENSES),
        *(opener == kind for kind in _OPENERS),
        *(kinds[kind] / size for kind in _COUNTED),
    ]
