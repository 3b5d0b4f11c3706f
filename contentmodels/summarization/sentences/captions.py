"""A picture's caption among an article's first sentences: "Crews search the quay on Monday"."""

from collections.abc import Sequence

import numpy as np

from contentmodels.english.reading import SentenceReading
from contentmodels.english.word_lists import SPEECH_VERBS, WEEKDAYS, words
from contentmodels.summarization.learning.editor import editor

REACH = 5  # sentences from the top, within which captions were labelled
_OF_PICTURES = words("photo photograph picture pictured image map logo seen shows left right")
_SPEECH = frozenset((*SPEECH_VERBS, "according"))
_DAYS = frozenset(WEEKDAYS)
_LAST_TOKENS = 3
_SURE = 1.0  # the log odds asked of a first sentence, which it would cost most to lose


def is_caption(readings: Sequence[SentenceReading], i: int) -> bool:
    """`readings` are a text's first. Learned weights judge only a plain present in dated news."""
    reading = readings[i]
    if not reading.is_english or '"' in reading.tokens or "said" in reading.tokens:
        return False
    if all(_DAYS.isdisjoint(one.tokens) for one in readings if one is not reading):
        return False
    if any(verb.tense != "present" or verb.is_perfect for verb in reading.verbs[:1]):
        return False
    x = np.array(list(features(readings, i).values()), float)
    return bool(editor().captions.predict(x)[0] > (0 if i else _SURE))


def features(readings: Sequence[SentenceReading], i: int) -> dict[str, float]:
    reading = readings[i]
    classes, times = reading.classes, reading.times
    return {
        "first": i == 0,
        "second": i == 1,
        "length": np.log(1 + len(classes)),
        "past forms": min(classes.count("e"), 2),
        "auxiliary": "x" in classes,
        "opens with a pointer": classes[:1] in "dPthc",
        "prepositions": classes.count("p") / (1 + len(classes)) * 5,
        "ends with a time": any(one.end >= len(classes) - _LAST_TOKENS for one in times),
        "has a year": any("year" in one.values for one in times),
        "has a quantity": bool(reading.quantities),
        "of a picture": not _OF_PICTURES.isdisjoint(reading.lower),
        "speech": not _SPEECH.isdisjoint(reading.lower),
        "under a dated lead": i == 1 and bool(readings[0].times),
    }
