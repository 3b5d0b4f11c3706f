"""The words that tell of no topic, and those by which its description asks for the past."""

from collections.abc import Iterable

from contentmodels.english.reading import SentenceReading
from contentmodels.english.word_lists import CALENDAR, SHORT_MONTHS, SPEECH_VERBS

# Lists of stop words, for where there are only counts of words and no sentence to read: to name the
# topics of a stored model, and to tell whether a text has the words of a domain.
OF_ANY_DOMAIN = CALENDAR.union(SHORT_MONTHS)
NO_NAMES = frozenset((*SPEECH_VERBS, *map(str.lower, CALENDAR)))
_OF_THE_PAST = frozenset(("earlier", "past", "previous", "histori", "histor", "background"))


def asks_for_the_past(stems: Iterable[str]) -> bool:
    return not _OF_THE_PAST.isdisjoint(stems)


def names_a_distant_time(reading: SentenceReading) -> bool:
    """A date, or a time that is a week or more ago."""
    return any(time.kind == "date" or time.is_long_ago for time in reading.times)
