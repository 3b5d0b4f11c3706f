"""The wording around a figure, by which a ranker tells whether it is the whole event's."""

from itertools import takewhile

from contentmodels.english.figures.tolls import SIGNS, Statement
from contentmodels.english.reading import SentenceReading
from contentmodels.english.word_lists import words

_CONTEXT = 6  # tokens before a figure in which these words are looked for
_WORDS_BEFORE = {
    "a part": words("including include included includes among"),
    "a former figure": words("initially originally previously initial previous"),
    "an update": words(
        "rose risen rises climbed jumped grew revised raised lowered downgraded upgraded"
    ),
}
_GUESSES = words("if predicted expected threatened denied")
_ANY_SIGN = frozenset().union(*SIGNS.values())


def words_around(reading: SentenceReading, one: Statement) -> dict[str, bool]:
    span, lower = one.phrase, reading.lower
    before = lower[max(span.start - _CONTEXT, 0) : one.start]
    before = list(takewhile(",".__ne__, reversed(before)))
    after = lower[span.end : span.end + 1]
    near = [*range(one.start - len(before), one.start), *range(one.end, span.end)]
    is_modal = any(verb.tense == "modal" and verb.start in near for verb in reading.verbs)
    return {
        **{name: not cues.isdisjoint(before) for name, cues in _WORDS_BEFORE.items()},
        "a guess": is_modal or any(lower[at] in _GUESSES for at in near),
        "a share": lower[one.end : one.end + 1] == ["of"] and lower[one.cue - 1] == "the",
        "of one place or moment": after in (["in"], ["at"], ["on"], ["near"], ["when"]),
    }


def joins_two_kinds(lower: list[str], one: Statement) -> bool:
    beside_cue = lower[max(one.cue - 2, 0) : one.cue + 3]
    return "or" in beside_cue and len(_ANY_SIGN.intersection(beside_cue)) > 1


def has_new_subject(reading: SentenceReading, one: Statement) -> bool:
    """Tell whether a clause opens with one new thing: "a blast", "another quake"."""
    subjects = {0, *(time.end for time in reading.times)}  # where a clause may start
    subjects |= {i + 1 for i, word in enumerate(reading.lower) if word in (",", "after")}
    return any(
        phrase.determiner == "a" and reading.classes[phrase.head] != "s"
        for phrase in reading.noun_phrases
        if phrase.start in subjects and phrase.start < min(one.phrase.start, _CONTEXT)
    )


def weekdays(reading: SentenceReading) -> set[float]:
    """The days on which things happened: not that of "police said on Monday"."""
    return {
        time.values["weekday"]
        for time in reading.times
        if time.kind == "weekday"
        and not any(0 < time.start - verb <= 2 for verb in reading.attributions)
    }
