"""What a question or a request asks for, and whether a sentence has such a thing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from contentmodels.english.cues.answers import CAUSES
from contentmodels.english.reading import SentenceReading
from contentmodels.english.spans import Span
from contentmodels.english.word_lists import AUXILIARIES, words
from contentmodels.text.form import is_question, is_statement

_QUESTION_WORDS = words("who whom whose what which when where why how")


def _phrases(*slots: str) -> list[tuple[str, ...]]:
    """Every phrase that takes one of each slot's words."""
    phrases: list[tuple[str, ...]] = [()]
    for slot in slots:
        phrases = [(*phrase, word) for phrase in phrases for word in slot.split()]
    return phrases


_ASKED_BY: dict[str, Iterable[tuple[str, ...]]] = {
    "date": [("when",), *_phrases("what which", "year date day time century decade month")],
    "figure": [
        *_phrases(
            "how",
            "many much long old big large far high deep tall often fast heavy wide strong powerful "
            "expensive",
        ),
        *_phrases("percent percentage population"),
        ("number", "of"),
        *_phrases(
            "what",
            "is was 's",
            "the its their",
            "price cost size weight height length age magnitude",
        ),
    ],
    "cause": [
        ("why",),
        *_phrases("what", "caused causes led"),
        *_phrases("the", "cause reason reasons"),
    ],
    "name": _phrases("who whom whose"),
    "place": [("where",)],
}
_KIND_OF = {phrase: kind for kind, phrases in _ASKED_BY.items() for phrase in phrases}

# These ask for a summary; they do not say what it is about.
_REQUESTS = {
    *_phrases(
        "describe discuss explain identify include including provide summarise summarize tell "
        "outline trace summary overview happen happened happens please"
    ),
    *_phrases(
        "the this these", "text texts article articles document documents passage passages story"
    ),
    *_phrases("main key", "point points idea ideas fact facts"),
    *_phrases("give show", "me us"),
    *_phrases("is was", "it this", "about all"),
    ("report", "on"),
    ("do", "we", "know"),
}
_LONGEST_PHRASE = 4

_DEFINING = set(_phrases("is was are were", "a an the"))


def _runs(lower: Sequence[str]) -> Iterator[tuple[int, tuple[str, ...]]]:
    for start in range(len(lower)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(lower)) + 1):
            yield start, tuple(lower[start:end])


def asks(reading: SentenceReading) -> bool:
    """Tell a typed question, which may lack its mark: "how deep is it", "does it float"."""
    lower = reading.lower if reading.is_english else []
    opens = not (_QUESTION_WORDS.isdisjoint(lower[:2]) and AUXILIARIES.isdisjoint(lower[:1]))
    is_told = "," in lower and is_statement(reading.text)  # "When I pay, my card is refused."
    return is_question(reading.text) or (opens and not is_told)


def asks_again(lower: Sequence[str]) -> bool:
    """Tell a question that joins another to it: "what was lost, and who paid"."""
    asking = [place for place, word in enumerate(lower) if word in _QUESTION_WORDS]
    return any(lower[place - 1] == "and" for place in asking[1:])


def kinds_asked_for(lower: Sequence[str]) -> frozenset[str]:
    """Of date, figure, cause, name and place."""
    return frozenset(_KIND_OF[run] for _, run in _runs(lower) if run in _KIND_OF)


def request_words(lower: Sequence[str]) -> set[int]:
    """The places of the words that ask for a summary, as "describe" and "the main points" do."""
    return {start + n for start, run in _runs(lower) if run in _REQUESTS for n in range(len(run))}


def has_kind(reading: SentenceReading, kind: str, asked: Collection[str]) -> bool:
    """Tell whether a sentence has a definition, or a kind asked for, beyond the `asked` words."""
    lower = reading.lower
    if kind == "definition":
        return not _DEFINING.isdisjoint(pairwise(lower))
    if kind == "cause":
        return not CAUSES.isdisjoint(lower)
    found = things_of_kind(reading, kind)
    return any(word not in asked for one in found for word in lower[one.start : one.end])


def things_of_kind(reading: SentenceReading, kind: str) -> Sequence[Span]:
    """What could answer a question for a date, a figure, a name or a place."""
    if kind == "date":
        return [one for one in reading.times if one.kind != "step"]
    if kind == "figure":
        return [*reading.quantities, *(t for t in reading.times if t.kind in ("age", "counted"))]
    return reading.names if kind == "name" else reading.places if kind == "place" else []
