"""Counts of how a sentence is worded, by which a summary judges it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from contentmodels.english.lexicon import LETTERS
from contentmodels.english.reading import SentenceReading
from contentmodels.english.verbs import find_verbs
from contentmodels.english.word_lists import SPEECH_VERBS, WEEKDAYS, words

_OF_PICTURES = words("photo photograph picture pictured image map logo seen shows left right")
_DAYS, _SPEECH = frozenset(WEEKDAYS), frozenset(SPEECH_VERBS)
_LAST_TOKENS = 3


class Wording(NamedTuple):
    """It needs no finder but that of quotations, so it is quick enough for every sentence."""

    quoted: float  # the share of the tokens
    opens_quoted: bool
    verbs: int  # past forms and auxiliaries; another language counts as having one
    day: bool
    speech: bool
    pronouns: int


def wording_of(reading: SentenceReading) -> Wording:
    tokens = reading.tokens
    classes = "".join(LETTERS.each(tokens)) if reading.is_english else ""
    return Wording(
        sum(one.end - one.start for one in reading.quotations) / max(len(tokens), 1),
        classes.startswith('"'),
        classes.count("e") + classes.count("x") if classes else 1,
        not _DAYS.isdisjoint(tokens),
        not _SPEECH.isdisjoint(tokens),
        classes.count("P") + classes.count("Q") + classes.count("i"),
    )


def may_be_caption(readings: Sequence[SentenceReading], i: int) -> bool:
    """Tell whether sentence i stands in the plain present, among others that name a day."""
    reading = readings[i]
    if not reading.is_english or '"' in reading.tokens or "said" in reading.tokens:
        return False
    if all(_DAYS.isdisjoint(one.tokens) for one in readings if one is not reading):
        return False
    first = next(find_verbs(reading.tokens), None)
    return first is None or (first.tense == "present" and not first.is_perfect)


def caption_cues(readings: Sequence[SentenceReading], i: int) -> dict[str, float]:
    """What speaks for or against sentence i of a text being a picture's caption."""
    reading = readings[i]
    classes, times = reading.classes, reading.times
    return {
        "first": i == 0,
        "second": i == 1,
        "length": math.log(1 + len(classes)),
        "past forms": min(classes.count("e"), 2),
        "auxiliary": "x" in classes,
        "opens with a pointer": classes[:1] in "dPthc",
        "prepositions": classes.count("p") / (1 + len(classes)) * 5,
        "ends with a time": any(one.end >= len(classes) - _LAST_TOKENS for one in times),
        "has a year": any("year" in one.values for one in times),
        "has a quantity": bool(reading.quantities),
        "of a picture": not _OF_PICTURES.isdisjoint(reading.lower),
        "speech": "according" in reading.lower or not _SPEECH.isdisjoint(reading.lower),
        "under a dated lead": i == 1 and bool(readings[0].times),
    }


def names_a_near_day(reading: SentenceReading) -> bool:
    """A weekday, or yesterday, today or tomorrow."""
    return any(
        one.kind == "weekday" or abs(one.values.get("days from now", math.inf)) <= 1
        for one in reading.times
    )


def lead_cues(reading: SentenceReading) -> dict[str, float]:
    """What tells a news lead from a scene, a teaser, or a line with a byline run into it."""
    tokens, classes, first = reading.tokens, reading.classes, next(iter(reading.verbs), None)
    return {
        "names a near day": names_a_near_day(reading),
        "has happened": first is not None and (first.tense == "past" or first.is_perfect),
        "opens with no subject": classes[:1] in "pcrg",
        "points to its dateline": reading.is_english and "here" in reading.lower,
        "capitals": sum(token[0].isupper() for token in tokens) / max(len(tokens), 1),
        "other marks": min(classes.count(";"), 3),
    }
