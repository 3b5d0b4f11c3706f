"""Each language's abbreviations, by how they bear on the end of a sentence.

Those of English are our own. The others come from the lists of yasbd or, for a language that it
lacks, from those of Moses. Neither library is imported for English.
"""

import re
from functools import cache
from importlib import import_module
from typing import NamedTuple

from contentmodels.text import abbreviations as english
from contentmodels.text.languages import stop_words
from contentmodels.text.marks import OPENING, word_before

# Languages with no list of their own, and a close one that shortens its words in the same way.
_NEIGHBOURS = {"no": "da", "sr": "bg", "ne": "hi"}
_ONLY_IN_MOSES = frozenset({"ca", "fi", "ga", "gu", "hu", "ta"})
# Abbreviations that are also in lists of stop words, and whole words in lists of abbreviations.
_SHORT_STOP_WORDS = frozenset({"dr", "prof", "mgr", "vs", "hab", "inż"})
_WHOLE_WORDS = frozenset({"weg", "ring", "ufer", "damm"})
# What yasbd lists as titles, and is far more often a whole word, beside the stop words.
_WHOLE_TITLES = {
    "ru": "араб бар букв кап кит пол полк слав",
    "uk": "араб бар букв кап кит пан пол полк уклад",
    "bg": "араб бар кит пол полк",
    "pt": "bel dom irmaos",
    "hi": "आ ले वैद्य स्वामी",
}
# What it lacks: titles, and short forms that may also stand before a sum.
_MORE_TITLES = {"uk": "ім смт оз бульв нар засл", "hi": "डा श्री स्व मो मि ब्रिगे"}
_MORE_GENERAL = {
    "uk": "грн тис дол коп рр див прибл тел стор",
    "hi": "रु रू नं क्र पृ ई कि.मी किमी लि",
}
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.){2,}")
_MOSES_BEFORE_NUMBERS = "#NUMERIC_ONLY#"


class ShortForms(NamedTuple):
    """Lower-case words without their final full stop."""

    titles: frozenset[str] = frozenset()  # they stand before a name
    general: frozenset[str] = frozenset()  # they may stand anywhere, also last in a sentence
    before_numbers: frozenset[str] = frozenset()
    openers: frozenset[str] = frozenset()  # they show that one of those did end its sentence
    also_words: frozenset[str] = frozenset()  # titles that in lower case are ordinary words


def is_initials(word: str) -> bool:
    """Tell "J" and "U.S", without their last full stop."""
    return (len(word) == 1 and word.isalpha()) or bool(_DOTTED.fullmatch(f"{word}."))


def is_shortened(word: str) -> bool:
    """Tell whether a word, without its full stop, is initials or one of our own abbreviations."""
    key = word.lstrip(OPENING).rpartition("-")[2].lower()
    return len(key) < 2 or is_initials(key) or key in english.TITLES or key in english.ABBREVIATIONS


def ends_in_short_form(text: str) -> bool:
    """Tell whether the last full stop also belongs to an abbreviation: "the U.S.", "in Calif."."""
    word = word_before(text, len(text)).removesuffix(".")
    return len(word) > 1 and (is_shortened(word) or word.lower() in english.CLOSING)


@cache
def common_forms(language: str) -> ShortForms:
    """Return our own lists, less what is an ordinary word in the language."""
    ordinary = frozenset() if language == "en" else _ordinary_words(language)
    return ShortForms(
        english.TITLES - ordinary, english.ABBREVIATIONS - ordinary, english.BEFORE_NUMBERS
    )


@cache
def listed_forms(language: str) -> ShortForms:
    """Return what a library lists for a language other than English."""
    source = _NEIGHBOURS.get(language, language)
    if source in _ONLY_IN_MOSES:
        return _moses(source)
    return ShortForms() if source == "und" else _yasbd(source, _ordinary_words(language))


def _ordinary_words(language: str) -> frozenset[str]:
    """Return the words that only look like English titles, such as Swedish "hon" and "det"."""
    return stop_words(language) - _SHORT_STOP_WORDS


def _yasbd(language: str, ordinary: frozenset[str]) -> ShortForms:
    from yasbd import get_supported_langs
    from yasbd.rules.base import Rules

    if language not in get_supported_langs():
        return ShortForms()
    rules = getattr(import_module(f"yasbd.rules.{language}"), f"{language.title()}Rules")

    def last_words(entries: set[str]) -> frozenset[str]:
        return frozenset(entry.lower().split()[-1].rstrip(".") for entry in entries)

    # Every language inherits English entries, some of which are ordinary words in it.
    titles = last_words(rules.TITLE_ABBRVS - (Rules.TITLE_ABBRVS & ordinary))
    titles = titles.union(_MORE_TITLES.get(language, "").split())
    general = last_words(rules.INLINE_ONLY_ABBRVS - Rules.INLINE_ONLY_ABBRVS) - _WHOLE_WORDS
    general = general.union(_MORE_GENERAL.get(language, "").split())
    also_words = titles & ordinary.union(_WHOLE_TITLES.get(language, "").split())
    before_numbers = last_words(rules.REFERENCE_ABBRVS | rules.DATE_ABBRVS) | general
    openers = last_words(rules.COMMON_SENT_STARTERS)
    return ShortForms(titles, general, before_numbers, openers, also_words)


def _moses(language: str) -> ShortForms:
    from sacremoses.corpus import NonbreakingPrefixes

    entries = [line.lower().split() for line in NonbreakingPrefixes().words(language)]
    numeric = frozenset(entry[0] for entry in entries if _MOSES_BEFORE_NUMBERS.lower() in entry)
    titles = frozenset(entry[0] for entry in entries) - numeric
    return ShortForms(titles, frozenset(), numeric, stop_words(language))
