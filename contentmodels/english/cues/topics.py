"""How a topic's description asks for the past, and which sentences tell of it."""

from collections.abc import Iterable

from contentmodels.english.reading import SentenceReading

_OF_THE_PAST = frozenset(("earlier", "past", "previous", "histori", "histor", "background"))


def asks_for_the_past(stems: Iterable[str]) -> bool:
    return not _OF_THE_PAST.isdisjoint(stems)


def names_a_distant_time(reading: SentenceReading) -> bool:
    """A date, or a time that is a week or more ago."""
    return any(time.kind == "date" or time.is_long_ago for time in reading.times)
