"""Noun phrases up to their head, none inside another: "the old bridge" of "the old bridge at Kesh".

Speakers, references, the units of quantities and the people of tolls are all read from these.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from contentmodels.english.lexicon import LETTERS, listed, singular
from contentmodels.english.spans import Span
from contentmodels.english.verbs import Verb
from contentmodels.text.memo import TokenMemo

PRONOUN_CLASSES = "Pith"  # of a head that is no noun

# Over classes of words, as `lexicon.py` describes them, with "x" for all that is surely a verb.
# So any other form of a verb that stands after a modifier is a noun or a modifier itself.
_MODIFIER = r"""
      [jnN] | (?<![ns])0 | 0(?=n)                # "a magnitude 6 quake", not "the lead 3 times"
    | s(?=[nsN])                                 # "sales tax"
    | r(?=[jeg]) | (?<=[datQ'0])r                # "badly hurt", "the first"
    | (?<=[datQ'jr0-])[egv] | (?<=[op])e         # "a moving train", "of wounded men"
    | (?<=[nN])g(?=[ns])                         # "a law making body"
    | (?<![pxrbPis])v(?=[nsN])                   # "share analysts"
    | [^xdatQPic,.;"-](?=-\w) | (?<=\w)-(?=\w)   # "state-run"
"""
_HEAD = r"""
      [nsN]
    | (?<=[datQ'jno0-])v | (?<=[datQ].)v         # "the attack"
    | (?<=[dtQ'j])[gj](?=[xeop.;"]|,[^j])        # "the dead"
    | (?<=[nN])j(?=[x'])                         # "the Peruvian military said"
"""
_PRONOUN = r"""[Pi] | t(?=r?[x',.c]) | (?<=[xpove])t(?=p) | (?<![^"c,])h(?=r?[x'])"""
_DETERMINER = r"""[datQ] | (?<=[nsjN])' | (?<![^"pco])h"""
_PHRASE = re.compile(
    rf"(?:a?(?P<determiner>{_DETERMINER}))?(?>{_MODIFIER}){{0,12}}(?:{_HEAD})|{_PRONOUN}",
    re.VERBOSE,
)


@dataclass(slots=True, unsafe_hash=True)
class NounPhrase(Span):
    """Its head is its last token. That is a noun or a name, or else a pronoun such as "this".

    `determiner` is the class of that word, or "". The "'s" after an owner opens the next phrase.
    """

    determiner: str

    @property
    def head(self) -> int:
        return self.end - 1


@TokenMemo
def _class_if_not_finite(verb: str) -> str:
    if singular(verb) not in listed("noun", "also-noun"):
        return "x"
    return "s" if LETTERS[verb] == "z" else "v"


def find_noun_phrases(
    lower: list[str], classes: str, verbs: list[Verb], dashes: list[int]
) -> list[NounPhrase]:
    letters = list(classes)
    for at in [at for at, letter in enumerate(classes) if letter in "vz"]:
        letters[at] = _class_if_not_finite[lower[at]]
    for at in dashes:
        letters[at] = ";"
    for verb in verbs:
        letters[verb.start : verb.end] = "x" * (verb.end - verb.start)
    found = _PHRASE.finditer("".join(letters))
    return [NounPhrase(*one.span(), one["determiner"] or "") for one in found]


def outline(classes: str, phrases: list[NounPhrase]) -> str:
    """The classes with "H" for each phrase's head, and "M" for an owner and all else before it."""
    letters = list(classes)
    for one in phrases:
        letters[one.start : one.end] = "M" * (one.head - one.start) + "H"
        if one.determiner == "'" and letters[one.start - 1] == "H":
            letters[one.start - 1] = "M"
    return "".join(letters)


def phrase_at(phrases: Sequence[NounPhrase], place: int) -> NounPhrase | None:
    at = bisect_right(phrases, place, key=lambda one: one.end)
    return phrases[at] if at < len(phrases) and phrases[at].start <= place else None
