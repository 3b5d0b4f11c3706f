"""The numbers by which sentences count themselves off."""

from collections.abc import Sequence

from contentmodels.english.figures.numbers import ORDINALS
from contentmodels.english.figures.times import Time, find_times
from contentmodels.english.reading import SentenceReading

_LEAST_BARE_ORDINALS = 3  # fewer may be "Second quarter sales" and "Third baseman"


def _numbers(reading: SentenceReading) -> list[Time]:
    """The number with which a sentence opens: "2.", "Secondly", and in any language "Day 3:"."""
    times = reading.times if reading.is_english else find_times(reading.tokens, reading.lower)
    return [
        time
        for time in times[:1]
        if time.kind == "step"
        or (time.kind == "counted" and time.start == 0 and reading.tokens[time.end :][:1] == [":"])
    ]


def opening_numbers(readings: Sequence[SentenceReading]) -> list[list[Time]]:
    """One for each sentence, or none."""
    numbers = list(map(_numbers, readings))
    ordinals = {
        i: ORDINALS[word]
        for i, one in enumerate(readings)
        for word in one.lower[:1]
        if word in ORDINALS and one.classes[1:2] != "N"  # "First Bank"
    }
    if len(set(ordinals.values())) >= _LEAST_BARE_ORDINALS:
        for i, value in ordinals.items():
            numbers[i] = [Time(0, 1, "step", {"step": value})]
    return numbers
