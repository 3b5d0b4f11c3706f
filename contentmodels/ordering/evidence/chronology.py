"""Which of two sentences names the earlier time."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.figures.times import Time, compare
from contentmodels.english.reading import SentenceReading

FAMILY = "dates"
KINDS = ("date", "weekday", "clock", "relative", "age", "counted", "step")
FAMILIES = dict.fromkeys([*(f"later {kind}" for kind in KINDS), "later"], FAMILY)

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


def pair_cues(document: Document) -> np.ndarray:
    """Return (n, n, FAMILIES): `earlier`, where both name a time of each kind, and wherever."""
    times = [one.times for one in document.readings]
    has = np.array([[any(t.kind == kind for t in own) for kind in KINDS] + [1] for own in times])
    return earlier(times)[..., None] * (has[:, None] & has).astype(np.float32)
