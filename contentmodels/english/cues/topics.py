"""How a topic's description asks for the past, and which sentences tell of it."""

from collections.abc import Iterable

from contentmodels.english.reading import SentenceReading

_OF_THE_PAST = frozenset(("earlier", "past", "previous", "histori", "histor", "background"))
_WEEK = 7  # days


def asks_for_the_past(stems: Iterable[str]) -> bool:
    return not _OF_THE_PAST.isdisjoint(stems)


def names_a_distant_time(reading: SentenceReading) -> bool:
    """A date, or a time that is a week or more ago."""
    return any(
        time.kind == "date" or time.values.get("days from now", 0) <= -_WEEK
        for time in reading.times
    )
