"""Which of two sentences names the earlier time."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.figures.times import Time, compare, with_years
from contentmodels.english.reading import SentenceReading

FAMILY = "dates"
KINDS = ("date", "weekday", "clock", "relative", "age", "counted", "step")
FAMILIES = dict.fromkeys([*(f"later {kind}" for kind in KINDS), "later"], FAMILY)
# Each scale's value late in a life, a match or a series. The others have no beginning.
_LATE = {"age": 80, "minutes elapsed": 90, "half": 2, "quarter": 4, "step": 5}
PROGRESS_FAMILIES = dict.fromkeys(
    [*(f"has {scale}" for scale in _LATE), *(f"late in {scale}" for scale in _LATE)], FAMILY
)

_BEFORE_AN_OPENING_TIME = 3  # tokens: "At about 9 a.m."


def opens_with_time(reading: SentenceReading) -> bool:
    """Tell whether only function words or marks stand before a time: "Shortly after 9 a.m."."""
    return any(
        time.start <= _BEFORE_AN_OPENING_TIME and not reading.classes[: time.start].strip("prdc;-")
        for time in reading.times[:1]
    )


def earlier(times: Sequence[Sequence[Time]]) -> np.ndarray:
    """Return (n, n): 1 where i's times are earlier than j's, -1 where later, and otherwise 0."""
    signs = np.zeros((len(times), len(times)), np.float32)
    for i, j in combinations([i for i, own in enumerate(times) if own], 2):
        signs[j, i] = compare(times[i], times[j])
    return signs - signs.T


def in_time_order(readings: Sequence[SentenceReading]) -> np.ndarray:
    """Return (n, n): true where i tells of an earlier time than j.

    What is still to come is never the earlier: "will rule on Monday", "was held on Friday".
    """
    times = with_years([one.times for one in readings], [one.lower for one in readings])
    tenses = np.array([one.verbs[0].tense if one.verbs else "" for one in readings])
    return (earlier(times) > 0) & ~np.outer(tenses == "modal", tenses == "past")


def progress_cues(document: Document) -> np.ndarray:
    """Return (n, PROGRESS_FAMILIES). They place "aged 78" beside a sentence that names no age."""
    found = np.zeros((len(document.readings), 2, len(_LATE)), np.float32)
    for row, reading in zip(found, document.readings, strict=True):
        values = {scale: x for time in reading.times[::-1] for scale, x in time.values.items()}
        for column, (scale, late) in enumerate(_LATE.items()):
            if values.get(scale, np.inf) <= 1.5 * late:
                row[:, column] = 1, 6 * (values[scale] / late - 0.5)
    return found.reshape(len(found), len(PROGRESS_FAMILIES))


def pair_cues(document: Document) -> np.ndarray:
    """Return (n, n, FAMILIES): `earlier`, where both name a time of each kind, and wherever."""
    times = [one.times for one in document.readings]
    has = np.array([[any(t.kind == kind for t in own) for kind in KINDS] + [1] for own in times])
    return earlier(times)[..., None] * (has[:, None] & has).astype(np.float32)
