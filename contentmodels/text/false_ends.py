"""Marks that end no sentence: after abbreviations, initials and ordinals, or before lower case."""

import re
from functools import cache

from contentmodels.text import abbreviations as words
from contentmodels.text import languages
from contentmodels.text.marks import OPENING, WITHOUT_STOPS
from contentmodels.text.short_forms import common_forms, is_initials, listed_forms

_WORDS_IN_OPENING_DATE = 3  # "В 1990 г."
_ROMAN = re.compile("[IVX]{2,5}")
_NO_STOP_AFTER = re.compile(f"[{WITHOUT_STOPS}]")
_CONSONANTS = re.compile("[b-df-hj-np-tv-xz]{2,3}")  # with a capital, as "Dl", they are a title
_INDIC_SYLLABLE = re.compile("[\u0900-\u0dff]{1,2}")
# After these, a word that is also a title is one: "им. А. Грина", "им. Пушкина".
_INITIAL_OR_GENITIVE = re.compile(r"[^\W\d]\.|\w+(?:[оеё]ва|[аеиы]на|ого|ской|вой|ля|ко|кса)\b")
_LETTERS = re.compile(r"[^\W_]+")


def goes_on(before: list[str], after: list[str], cased: bool, language: str) -> bool:
    """Tell whether the sentence that ends in the words `before` runs on into the words `after`.

    `cased` says that it opened with a capital, so that the next sentence should too.
    """
    following = after[0]
    last, word = before[-1].lstrip(OPENING), following.lstrip(OPENING)
    if following[0] in ",;:":
        return True
    lower_case_follows = cased and following.islower() and following[0].isalpha()
    if not last.endswith("."):
        return lower_case_follows
    name = last[:-1].rpartition("-")[2]
    key, common = name.lower(), common_forms(language)
    if key in common.titles or (key in common.before_numbers and word[:1].isdigit()):
        return True
    if lower_case_follows and (len(name) <= 3 or language != "en"):
        return True
    if name.isdigit() or (language in words.ORDINAL_LANGUAGES and _ROMAN.fullmatch(name)):
        article = len(before) > 1 and before[-2].lower() in words.BEFORE_ORDINALS
        short = len(name) <= 2 or name.isalpha()
        ordinal = short and (article or language in words.ORDINAL_LANGUAGES)
        return ordinal and not _opens(word, language)
    if language != "en" and (verdict := _listed_goes_on(before, after, language)) is not None:
        return verdict
    if key in words.CLOSING:
        return following[0] in "([" or (word[:2].isupper() and word[:2].isalpha() and word[1:] > "")
    if key in common.general or (key in words.CAPITALISED and name.istitle()) or is_initials(name):
        return following[0] in "([" or not _opens(word, language)
    return not name.isascii() and _NO_STOP_AFTER.match(name[-1]) is not None


def _listed_goes_on(before: list[str], after: list[str], language: str) -> bool | None:
    """As `goes_on`, by the language's own abbreviations. None says that the word is not one."""
    listed, word = listed_forms(language), after[0].lstrip(OPENING)
    # French and Italian join an article to the word: "l'avv. Neri".
    name = re.split("['’]", before[-1].lstrip(OPENING))[-1].removesuffix(".")
    key = name.lower()
    if name in listed.also_words and len(name) > 1:
        return bool(_INITIAL_OR_GENITIVE.match(word)) and not _opens(word, language)
    if word[:1].isdigit() and (key in listed.before_numbers or key in listed.titles):
        return True
    may_be_unit = key in listed.general or (len(key) <= 2 and not name.isupper())
    if may_be_unit and _follows_number(before, language):
        return not word[:1].isupper()
    opens = word.istitle() and word.lower().rstrip(",") in listed.openers
    if key in listed.titles and len(key) > 1:
        # A title in lower case may be an ordinary word, but "dhr. De Vries" goes on.
        name_follows = len(after) > 1 and after[1].istitle() and language != "de"
        return name.istitle() or name_follows or not opens
    if key in listed.general:
        return not opens
    if _looks_shortened(name, before, after, language):
        return not opens
    return None


def _looks_shortened(name: str, before: list[str], after: list[str], language: str) -> bool:
    """Tell an abbreviation that is in no list by its form."""
    key = name.lower()
    if _INDIC_SYLLABLE.fullmatch(name):  # an initial, if it stands beside another
        beside = (*before[-2:-1], after[0])
        return any(word[-1] == "." and _INDIC_SYLLABLE.fullmatch(word[:-1]) for word in beside)
    if language == "de" and key.endswith("str"):  # "Lindenstr. 5"
        return True
    if name.istitle():
        alone = len(before) == 1 and len(key) <= 3 and key not in languages.stop_words(language)
        return alone or key in words.TITLES or _CONSONANTS.fullmatch(key) is not None
    return language == "es" and name.isupper() and name == 2 * name[0]  # a plural: "EE. UU."


def _follows_number(before: list[str], language: str) -> bool:
    """Tell a unit, as in "cost 12 млн руб.", from what stands before a name, as "г." for a town.

    A date that opens its sentence is passed over, and so is German, whose nouns have capitals.
    """
    if language == "de" or len(before) <= _WORDS_IN_OPENING_DATE:
        return False
    is_magnitude = before[-2].lower().rstrip(".") in listed_forms(language).general
    return before[-3 if is_magnitude else -2][-1].isdigit()


@cache
def openers(language: str) -> frozenset[str]:
    """Return the words that usually open a sentence, and seldom go on with a name."""
    extra = words.OPENERS if language == "en" else frozenset()
    return (languages.stop_words(language) | extra) - words.NOT_OPENERS


def _opens(word: str, language: str) -> bool:
    """Tell a usual first word, such as "The", from a name, an initial or a word in capitals."""
    letters = _LETTERS.match(word)
    if not letters or word[1:2] == ".":
        return False
    return letters.group().istitle() and letters.group().lower() in openers(language)
