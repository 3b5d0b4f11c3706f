"""The findings and words by which a summary tells a caption, and a good lead."""

import math
from collections.abc import Sequence

from contentmodels.english.reading import SentenceReading
from contentmodels.english.word_lists import words

_OF_PICTURES = words("photo photograph picture pictured image map logo seen shows left right")
_LAST_TOKENS = 3


def may_be_caption(readings: Sequence[SentenceReading], i: int) -> bool:
    """Tell whether sentence i stands in the plain present, among others that name a day."""
    reading = readings[i]
    if not reading.is_english or reading.quotations or reading.attributions:
        return False
    if not any(one.names_a_near_day for one in readings if one is not reading):
        return False
    return all(first.tense == "present" and not first.is_perfect for first in reading.verbs[:1])


def caption_cues(readings: Sequence[SentenceReading], i: int) -> dict[str, float]:
    """What speaks for or against sentence i of a text being a picture's caption."""
    reading = readings[i]
    classes, times = reading.classes, reading.times
    return {
        "first": i == 0,
        "second": i == 1,
        "length": math.log(1 + len(classes)),
        "verbs": min(len(reading.verbs), 3),
        "past tense": any(one.tense == "past" for one in reading.verbs),
        "opens with a pointer": any(one.start == 0 for one in reading.references),
        "prepositions": classes.count("p") / (1 + len(classes)) * 5,
        "ends with a time": any(one.end >= len(classes) - _LAST_TOKENS for one in times),
        "has a year": reading.names_a_year,
        "has a quantity": bool(reading.quantities),
        "of a picture": not _OF_PICTURES.isdisjoint(reading.lower),
        "under a dated lead": i == 1 and bool(readings[0].times),
    }


def lead_cues(reading: SentenceReading) -> dict[str, float]:
    """What tells a news lead from a scene, a teaser, or a line with a byline run into it."""
    classes, first = reading.classes, next(iter(reading.verbs), None)
    return {
        "names a near day": reading.names_a_near_day,
        "has happened": first is not None and first.has_happened,
        "opens with no subject": classes[:1] in "pcrg",
        "points to its dateline": reading.is_english and "here" in reading.lower,
        "in names": classes.count("N") / max(len(classes), 1),
        "other marks": min(classes.count(";"), 3),
    }
