"""What is known of a single word: its part of speech, and what kind of thing it stands for.

`pretrained/english-words.md` gives the lexicon's sources. A word's class is one letter, so that a
sentence's classes are a string with a letter a token, in which finders search for phrases:

    n  noun           v  verb, base form   d  the            P  he, him, she, it, they, them
    s  plural noun    z  verb in -s        t  this, these    Q  his, her, its, their
    j  adjective      e  past form         h  that           i  I, we, you and their forms
    r  adverb         g  verb in -ing      a  a, some, my    x  finite auxiliary
    0  number         o  of                p  preposition    b  be, been, being, having
    c  conjunction    w  who, which        '  's             N  part of a name

A full stop, comma, hyphen or quotation mark is its own class, and any other mark is ";".
"""

from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from contentmodels.english import word_lists
from contentmodels.english.figures.numbers import CARDINALS, SCALES
from contentmodels.english.figures.units import CURRENCY_SIGNS, PERCENT
from contentmodels.text.languages import stop_words
from contentmodels.text.memo import TokenMemo

LEXICON = Path(__file__).parents[1] / "pretrained" / "english-words.txt"

_CLOSED_CLASSES = {
    "r": word_lists.ADVERBS
    | word_lists.words("'t too yet ever almost once perhaps there today yesterday")
    | set(map(str.lower, word_lists.WEEKDAYS)),
    "j": word_lists.words("other same own few least less"),
    "p": word_lists.PREPOSITIONS
    | word_lists.words(
        "near across around along toward towards off since until upon onto via per above below "
        "behind beyond despite outside inside amid up down out"
    ),
    "a": word_lists.DETERMINERS | word_lists.words("another either neither much"),
    "c": word_lists.words(
        "and or but nor so if because although though while whereas when where whether unless "
        "how why what"
    ),
    "b": word_lists.words("be been being having"),
    "x": word_lists.AUXILIARIES | {"cannot"},
    "i": word_lists.words("i me we us you"),
    "P": word_lists.words("he him she it they them"),
    "Q": word_lists.words("his her its their"),
    "w": word_lists.words("who whom whose which"),
    "t": word_lists.words("this these those such"),
    "s": word_lists.words("people police men women children feet others"),
    "0": {*CARDINALS, *SCALES},
    **{"v": {"say"}, "z": {"says"}, "e": {"said"}, "g": {"doing"}},
    **{"h": {"that"}, "d": {"the"}, "o": {"of"}, "'": {"'s", "'"}},
    **{mark: {mark} for mark in '.,-"'},
}
_CLOSED = {word: letter for letter, words in _CLOSED_CLASSES.items() for word in words}
_PARTS = {"past": "e", "noun": "n", "verb": "v", "adjective": "j", "adverb": "r"}
_ENDINGS = {"ed": "e", "ing": "g", "ly": "r", "est": "j", "ss": "n", "us": "n", "is": "n"}
_ENDINGS |= {"s": "s", "men": "s", "": "n"}
_SINGULARS = {"people": "person", "children": "child", "feet": "foot", "lives": "life"}
_SINGULARS |= {"pence": "penny", "buses": "bus", "others": "other"}
_SINGULARS |= {word: word for word in ("crew", "staff", "police", "personnel", "aircraft")}
_SINGULARS |= {word: word for word in ("sheep", "cattle", "fish", "livestock")}
_SUPERLATIVES = ("most", "least", "best", "worst")
_VERBS = ("verb", "also-verb")
_LEAST_PART, _LONGEST_NOUN = 4, 30  # letters
_INFLECTED = ("noun", "verb", "also-noun", "person")  # what takes an "s"
_NOUN_KINDS = ("person", "group", "area", "time")


class Entry(NamedTuple):
    """`kind` is that of a noun: person, group, area, time or "". A word whose class the lexicon
    lacks is not `is_common`, and counts as a noun unless its ending tells otherwise. A noun or
    adjective `may_be_verb` too, as "reports" and "open" may."""

    letter: str
    kind: str = ""
    is_common: bool = True
    may_be_verb: bool = False


@cache
def _classes() -> dict[str, frozenset[str]]:
    rows = (line.split() for line in LEXICON.read_text("utf-8").splitlines())
    return {row[0]: frozenset(row[1:]) for row in rows if row[0] != "#"}


@cache
def listed(*classes: str) -> frozenset[str]:
    """Return the words of some classes, such as "place", "surname" or "woman", in lower case."""
    return frozenset().union(*(_classes()[name] for name in classes))


def _base(word: str, ending: str, known: frozenset[str]) -> str:
    """The known word that the ending was added to, as in "stopped", "tried" or "fired"; or ""."""
    stem = word.removesuffix(ending)
    spellings = (stem, stem + "e", stem[:-1], stem.rstrip("e").removesuffix("i") + "y")
    return next(filter(known.__contains__, spellings), "")


@cache
def _labels(*classes: str) -> dict[str, str]:
    """Each word of the classes, with the first that holds it."""
    return {word: name for name in reversed(classes) for word in _classes()[name]}


def _look_up(token: str) -> Entry:
    if (word := token.lower()) != token:
        return WORDS[word]
    if word in _CLOSED:
        return Entry(_CLOSED[word])
    if not word[0].isalpha():
        return Entry("0" if word[0].isdigit() or word in CURRENCY_SIGNS | PERCENT else ";")
    letter, kinds = _PARTS.get(_labels(*_PARTS).get(word, ""), ""), _labels(*_NOUN_KINDS)
    ending = next(filter(word.endswith, _ENDINGS), "")
    base = _singular_of(word)
    if ending == "is" and base in listed("noun", "nationality"):  # "taxis", "Iraqis"
        ending = "s"
    if ending in ("s", "men") and letter in ("", "n"):
        if base in listed(*_INFLECTED):
            letter = "z" if base in listed("verb") else "s"
            return Entry(letter, kinds.get(base, ""), may_be_verb=base in listed("also-verb"))
    elif ending in ("ed", "ing") and letter != "n" and _base(word, ending, listed(*_VERBS)):
        return Entry(_ENDINGS[ending])
    if letter or word in stop_words():
        return Entry(letter or "r", kinds.get(word, ""), may_be_verb=word in listed("also-verb"))
    return Entry(_ENDINGS[ending], _rare_kind(word), is_common=False, may_be_verb=ending == "s")


def _rare_kind(word: str) -> str:
    """The lexicon has rare nouns for people too, and one may end a compound: "crewmembers"."""
    people, base = listed("person"), _singular_of(word)[-_LONGEST_NOUN:]
    ends = (base[cut:] for cut in range(_LEAST_PART, len(base) - _LEAST_PART))
    return "" if people.isdisjoint((word, base, *ends)) else "person"


WORDS: TokenMemo[Entry] = TokenMemo(_look_up)
LETTERS = TokenMemo(lambda token: WORDS[token].letter)


def letters_of(tokens: list[str], lower: list[str]) -> str:
    """Each token's class. What stands before the "'t" of "won't" or "didn't" is an auxiliary."""
    letters = list(LETTERS.each(tokens))
    if "'t" in lower:
        for at, (word, following) in enumerate(pairwise(lower)):
            letters[at] = "x" if following == "'t" and word.endswith("n") else letters[at]
    return "".join(letters)


def is_plural(word: str) -> bool:
    """Tell whether a lower-case word may be a plural noun, as "claims" and "crew" may."""
    return word in _SINGULARS or (is_content_word(word) and LETTERS[word] in "sz")


def is_superlative(word: str) -> bool:
    """Also as the end of a compound: "second-largest"."""
    last = word.rpartition("-")[2]
    return last in _SUPERLATIVES or (last.endswith("est") and LETTERS[last] in "jr")


def singular(word: str) -> str:
    if word in _SINGULARS or not is_plural(word):
        return _SINGULARS.get(word, word)
    return _singular_of(word)


def _singular_of(word: str) -> str:
    """The known word that an "s" was added to, as in "heroes" or "movies"; or the likeliest."""
    if word.endswith("men"):
        return word[:-2] + "an"
    usual = word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else word.removesuffix("s")
    usual = word[:-3] + "y" if word.endswith("ies") else usual
    spellings = usual, word.removesuffix("s"), word.removesuffix("es")
    return next(filter(listed(*_INFLECTED).__contains__, spellings), usual)


def is_content_word(word: str) -> bool:
    return word.isalpha() and word not in stop_words()
