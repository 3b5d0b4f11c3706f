"""What one article reports: its lead, its background, and which figures are its own event's."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from math import log1p
from pathlib import Path

from contentmodels.english.cues.tolls import (
    has_new_subject,
    joins_two_kinds,
    weekdays,
    words_around,
)
from contentmodels.english.figures.times import Time
from contentmodels.english.figures.tolls import Statement
from contentmodels.english.reading import SentenceReading
from contentmodels.text.languages import terms

FIGURE_WEIGHTS = Path(__file__).parents[2] / "pretrained" / "figure-weights.json"
OPENING = 3  # sentences at the top of an article, within which it tells its event
# The ranker's log odds that a figure is the whole event's:
SURE = -0.5  # above this, it is given as a number
LIKELY = -1.5  # above this, it is taken for a report of the event, which others may contradict

_DOZENS = 24  # the least that "dozens" can be
_MAX_FIGURES = 100  # of a kind, in one article
_DOUBTS = (
    *("an earlier time", "after an earlier time", "another event"),
    *("a part", "a share", "a guess", "a former figure", "two kinds in one"),
)


@cache
def shipped_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(FIGURE_WEIGHTS.read_text(encoding="utf-8"))
    return weights


class Article:
    """The sentences of a document's body, which are numbered from `first`. `date` is ISO."""

    def __init__(self, readings: Sequence[SentenceReading], first: int, date: str | None) -> None:
        self._readings, self.first, self.date = readings, first, date
        self._statements: dict[str, list[Statement]] = {}
        self._ranked: dict[str, dict[Statement, float]] = {}

    @cached_property
    def leads(self) -> list[int]:
        """The sentences of the opening that name a day of this week. Only news has any."""
        opening = enumerate(self._readings[:OPENING], self.first)
        return [i for i, reading in opening if reading.names_a_near_day]

    @cached_property
    def names(self) -> set[str]:
        return event_names(self._readings)

    def is_background(self, i: int) -> bool:
        """Tell whether a sentence of a news article tells only of an earlier time."""
        place = i - self.first
        if place <= 0:
            return False
        reading = self._readings[place]
        is_old_toll = reading.figures("deaths") and self._follows_earlier_time(place)
        if not (self._is_earlier(place) or is_old_toll):
            return False
        return bool(self.leads) and all(one.tense == "past" for one in reading.verbs)

    def ranked(self, kind: str) -> dict[Statement, float]:
        """The figures of a kind, best first, each with its log odds of being the whole event's."""
        if kind not in self._ranked:
            weights = shipped_weights()
            scores = {
                one: sum(weights[name] * value for name, value in features.items())
                for one, features in self.features(kind).items()
            }
            self._ranked[kind] = dict(sorted(scores.items(), key=lambda pair: -pair[1]))
        return self._ranked[kind]

    def statements(self, kind: str) -> list[Statement]:
        """The figure that stands, and then its repeats, its rivals and all running totals.

        Any other is taken for a detail, such as the dead of one village, or for another event's.
        """
        if kind not in self._statements:
            ranked = self.ranked(kind)
            standing = next(iter(ranked), None)
            is_given = standing and ranked[standing] > LIKELY
            self._statements[kind] = [
                one for one in ranked if standing and is_given and self._competes(one, standing)
            ]
        return self._statements[kind]

    def figures(self, kind: str) -> list[Statement]:
        """All figures of a kind, in the text's order."""
        numbered = enumerate(self._readings, self.first)
        return [
            replace(one, sentence=i) for i, reading in numbered for one in reading.figures(kind)
        ]

    def opening_figures(self, kind: str) -> list[Statement]:
        """The opening's figures that nothing puts in doubt, vague and partial ones included."""
        opening = (one for one in self.figures(kind) if one.sentence - self.first < OPENING)
        return [one for one in opening if _is_plain(self._own_features(one))]

    def features(self, kind: str) -> dict[Statement, dict[str, float]]:
        """What the ranker knows of each figure that has a value."""
        figures = self.figures(kind)[:_MAX_FIGURES]
        own = {one: self._own_features(one) for one in figures if one.value is not None}
        plain = [one for one, features in own.items() if _is_plain(features)]
        for one, features in own.items():
            others = [other for other in plain if other != one]
            larger = {other for other in others if (other.value or 0) > (one.value or 0)}
            near = [other for other in others if abs(other.sentence - one.sentence) < OPENING]
            is_after_vague = any(other.value is None for other in figures[: figures.index(one)])
            features |= {
                "the first": one in plain[:1],
                "in doubt": one not in plain,
                "the largest": one in plain and not larger,
                "a larger one nearby": not all(map(one.agrees_with, larger.intersection(near))),
                "overtaken": any(
                    own[other]["an update"] and other.value != one.value
                    for other in others
                    if (other.sentence, other.start) > (one.sentence, one.start)
                ),
                "given more exactly": one.is_rounded
                and any(other.agrees_with(one) and not other.is_rounded for other in others),
                "one group of several": bool(one.group)
                and any(other.group not in ("", one.group) for other in near),
                "after a vague figure": is_after_vague,
                "too few for it": is_after_vague and (one.value or 0) < _DOZENS,
            }
        return own

    def _competes(self, one: Statement, standing: Statement) -> bool:
        """Tell whether a figure counts what the standing one does, whatever its value."""
        if one.is_total or one.agrees_with(standing):
            return True
        features = self._own_features(one)
        is_whole = _is_plain(features) and not features["of one place or moment"]
        is_rival = is_whole and one.group == standing.group and one.kind != "magnitude"
        return is_rival or bool(features["a former figure"])

    def _own_features(self, one: Statement) -> dict[str, float]:
        place = one.sentence - self.first
        reading, lead = self._readings[place], self._readings[0]
        is_earlier = place > 0 and any(map(self._lies_before, reading.times))
        is_another_day = bool(weekdays(lead) and weekdays(reading) - weekdays(lead))
        is_new_subject = place > 0 and has_new_subject(reading, one)
        return {
            **words_around(reading, one),
            "bias": 1,
            "position": log1p(place),
            "a running total": one.is_total,
            "of a group": bool(one.group),
            "two kinds in one": joins_two_kinds(reading.lower, one),
            "an earlier time": is_earlier and not one.is_total,
            "after an earlier time": self._follows_earlier_time(place),
            "another event": is_new_subject and (is_another_day or is_earlier),
            "a new subject": is_new_subject,
        }

    def _follows_earlier_time(self, place: int) -> bool:
        """An old toll often stands in the sentence after its date."""
        return place > 1 and not self._readings[place].times and self._is_earlier(place - 1)

    def _is_earlier(self, place: int) -> bool:
        reading = self._readings[place]
        return any(map(self._lies_before, reading.times)) and not reading.names_a_near_day

    def _lies_before(self, time: Time) -> bool:
        """A date that is not the event's own, or a time that is counted back."""
        if time.kind == "date":
            scale = next(iter(time.values))
            return (scale, time.values[scale]) not in self._own_times
        is_own = ("days from now", time.values.get("days from now")) in self._own_times
        return (time.is_long_ago and not is_own) or abs(time.values.get("days later", 0)) >= 2

    @cached_property
    def _own_times(self) -> set[tuple[str, float]]:
        """The article's year and month, and the times of its first sentence."""
        own = {pair for time in self._readings[0].times for pair in time.values.items()}
        parts = zip(("year", "month"), (self.date or "").split("-"), strict=False)
        return own | {(scale, int(part)) for scale, part in parts if part.isdecimal()}


def _is_plain(features: dict[str, float]) -> bool:
    return not any(features[name] for name in _DOUBTS)


def event_names(body: Sequence[SentenceReading]) -> set[str]:
    """The terms of the opening's names, by which two events can be told apart.

    Speakers are left out: one agency reports on many events.
    """
    words = [
        word
        for reading in body[:OPENING]
        for name in reading.names
        if not any(map(name.overlaps, reading.speakers))
        for word in name.words
    ]
    return set(terms(words))
