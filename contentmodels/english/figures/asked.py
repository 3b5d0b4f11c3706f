"""Which figure a question asks for, or a name such as `deathToll`."""

import re

from contentmodels.english.figures.numbers import padded, past
from contentmodels.english.figures.quantities import unit_at
from contentmodels.english.figures.tolls import ANYONE, CASUALTIES, SIGNS
from contentmodels.english.lexicon import is_content_word
from contentmodels.english.negations import find_negations
from contentmodels.english.questions import kinds_asked_for
from contentmodels.english.reading import SentenceReading
from contentmodels.english.word_lists import words
from contentmodels.text.tokens import tokenize

MONEY = "money"

_KINDS: dict[str, tuple[str, ...]]
_KINDS = {word: (kind,) for kind, signs in SIGNS.items() for word in signs if kind != "magnitude"}
_KINDS |= dict.fromkeys(("fatality", "mortality", "deceased"), ("deaths",))
_KINDS |= dict.fromkeys(("magnitude", "richter"), ("magnitude",))
_KINDS |= dict.fromkeys(("casualties", "victims"), CASUALTIES)
_STRENGTH = words("strong strength big size powerful")  # of a quake
_OF_A_COUNT = words("number num n count total people lost confirmed reported")
_OF_MONEY = words("cost costs price paid pay worth money losses")
_CAMELS_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


def kinds_of_answer(question: str) -> frozenset[str]:
    """The kinds that its question words ask for; or a figure, if it asks what a toll or sum is."""
    asked = _words(question)
    if kinds := kinds_asked_for(asked):
        return kinds
    is_figure = "what" in asked and (figures_asked("", question) or unit_asked(question))
    return frozenset(["figure"] if is_figure else [])


def figures_asked(name: str, question: str) -> tuple[str, ...]:
    """The kinds of the event's figures that are asked for, the one that gives the value first.

    A question of who, where or why asks for none, and nor does "How many children died?".
    """
    asks_for = kinds_asked_for(_words(question))
    if asks_for - {"figure"} or unit_asked(question):
        return ()
    by_name, by_question = (_kinds_in(text, bool(asks_for)) for text in (name, question))
    return by_name if len(by_name) == 1 else by_question or by_name


def _kinds_in(text: str, wants_a_number: bool) -> tuple[str, ...]:
    """Unless it `wants_a_number`, the text must speak of nothing else, as "cause of death" does."""
    asked = _words(text)
    asked = asked[: min((one.start for one in find_negations(asked)), default=None)]
    if not _STRENGTH.isdisjoint(asked) and not SIGNS["magnitude"].isdisjoint(asked):
        return ("magnitude",)
    others = (word for word in asked if word not in _KINDS and word not in _OF_A_COUNT)
    if not wants_a_number and any(map(is_content_word, others)):
        return ()
    return tuple(dict.fromkeys(kind for word in asked for kind in _KINDS.get(word, ())))


def unit_asked(text: str) -> str:
    """The unit of the answer: MONEY, "home" for "How many homes?", or "" for people or unknown."""
    asked = _words(text)
    phrases = SentenceReading(" ".join(asked), asked).noun_phrases
    ends = (i + 1 for i, word in enumerate(asked) if word in ("many", "number"))
    if "figure" in kinds_asked_for(asked) and (end := next(ends, len(asked))) < len(asked):
        _, unit, unit_end = unit_at(padded(asked), phrases, past(padded(asked), end, "of", "the"))
        return "" if asked[unit_end - 1] in _KINDS or unit in ANYONE else unit
    kinds = {unit_at(padded(asked), phrases, i)[0] for i in range(len(asked))}
    if "percentage" in asked or "percent" in kinds:
        return "%"
    return "" if _OF_MONEY.isdisjoint(asked) and "money" not in kinds else MONEY


def _words(text: str) -> list[str]:
    tokens = tokenize(_CAMELS_HUMP.sub(" ", text).lower())
    return [token for token in tokens if token[-1].isalpha()]
