"""The words that tell of no topic, and those by which its description asks for the past."""

from collections.abc import Iterable

from contentmodels.english.reading import SentenceReading
from contentmodels.english.word_lists import CALENDAR, SHORT_MONTHS

# Further stop words, when a text is tested for having the words of a domain.
OF_ANY_DOMAIN = CALENDAR.union(SHORT_MONTHS)
_OF_THE_PAST = frozenset(("earlier", "past", "previous", "histori", "histor", "background"))


def asks_for_the_past(stems: Iterable[str]) -> bool:
    return not _OF_THE_PAST.isdisjoint(stems)


def names_a_distant_time(reading: SentenceReading) -> bool:
    """A date, or a time that is a week or more ago."""
    return any(time.kind == "date" or time.is_long_ago for time in reading.times)
