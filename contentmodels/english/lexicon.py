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

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from contentmodels.english import word_lists
from contentmodels.text.languages import stop_words
from contentmodels.text.memo import TokenMemo

LEXICON = Path(__file__).parents[1] / "pretrained" / "english-words.txt"

_CLOSED_CLASSES = {
    "r": word_lists.ADVERBS | word_lists.words("'t too yet ever almost once perhaps there"),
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
    "x": word_lists.AUXILIARIES | word_lists.words("cannot didn doesn isn wasn weren aren hasn"),
    "i": word_lists.words("i me we us you"),
    "P": word_lists.words("he him she it they them"),
    "Q": word_lists.words("his her its their"),
    "w": word_lists.words("who whom whose which"),
    "t": word_lists.words("this these those such"),
    "s": word_lists.words("people police men women children feet others"),
    "0": word_lists.words("one two three four five six seven eight nine ten"),
    "e": word_lists.words("said"),
    **{"h": {"that"}, "d": {"the"}, "o": {"of"}, "'": {"'s", "'"}},
    **{mark: {mark} for mark in '.,-"'},
}
_CLOSED = {word: letter for letter, words in _CLOSED_CLASSES.items() for word in words}
_PARTS = {"past": "e", "noun": "n", "verb": "v", "adjective": "j", "adverb": "r"}
_NOUN_KINDS = ("person", "group", "area", "time")


class Word(NamedTuple):
    """`kind` is that of a noun: person, group, area, time or "". A word that the lexicon lacks
    is not `is_common`, and counts as a noun unless its ending tells otherwise."""

    letter: str
    kind: str = ""
    is_common: bool = True


@cache
def _classes() -> dict[str, frozenset[str]]:
    rows = (line.split() for line in LEXICON.read_text("utf-8").splitlines())
    return {row[0]: frozenset(row[1:]) for row in rows if row[0] != "#"}


def listed(name: str) -> frozenset[str]:
    """Return a class of the lexicon, such as "place", "surname" or "woman", in lower case."""
    return _classes()[name]


def _bases(word: str, ending: str, *parts: str) -> Iterator[str]:
    """The listed words that the ending may have been added to: "stopped", "cities", "fired"."""
    if word.endswith(ending):
        stem = word.removesuffix(ending)
        spellings = [stem, stem + "e", stem[:-1], stem.rstrip("e").removesuffix("i") + "y"]
        yield from (one for one in spellings if any(one in listed(part) for part in parts))


def _kind(noun: str) -> str:
    return next((kind for kind in _NOUN_KINDS if noun in listed(kind)), "")


def _look_up(token: str) -> Word:
    word = token.lower()
    if word in _CLOSED:
        return Word(_CLOSED[word])
    if not word[0].isalpha():
        return Word("0" if word[0].isdigit() or word in "$£€%" else ";")
    letter = next((letter for part, letter in _PARTS.items() if word in listed(part)), "")
    if word.endswith("s") and not word.endswith(("ss", "us", "is")) and letter in ("", "n"):
        for base in _bases(word, "s", "noun", "verb", "also-noun"):
            return Word("z" if base in listed("verb") else "s", _kind(base))
    if letter != "n":
        for ending in ("ed", "ing"):
            if any(_bases(word, ending, "verb", "also-verb")):
                return Word("e" if ending == "ed" else "g")
    if letter or word in stop_words():
        return Word(letter or "r", _kind(word))
    endings = {"ed": "e", "ing": "g", "ly": "r", "est": "j", "s": "s"}
    guess = next((letter for ending, letter in endings.items() if word.endswith(ending)), "n")
    return Word(guess, is_common=False)


WORDS = TokenMemo(_look_up)  # token -> Word
LETTERS = TokenMemo(lambda token: WORDS[token].letter)
