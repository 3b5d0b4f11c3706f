"""The numbers by which sentences count themselves off."""

from contentmodels.english.figures.times import Time, find_times
from contentmodels.english.reading import SentenceReading


def opening_number(reading: SentenceReading) -> list[Time]:
    """The number with which a sentence opens: "2.", "Secondly", and in any language "Day 3:"."""
    times = (
        reading.times
        if reading.is_english
        else find_times(reading.text, reading.tokens, reading.lower)
    )
    return [
        time
        for time in times[:1]
        if time.kind == "step"
        or (time.kind == "counted" and time.start == 0 and reading.tokens[time.end :][:1] == [":"])
    ]
