"""The words by which a sentence points outside itself.

These are facts of form. `antecedents.py` finds what each may point to, and how likely it is to.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from contentmodels.english.connectives import ListedPhrase
from contentmodels.english.lexicon import WORDS, is_plural
from contentmodels.english.names import Name
from contentmodels.english.noun_phrases import PRONOUN_CLASSES, NounPhrase
from contentmodels.english.quotations import Speaker
from contentmodels.english.spans import Span
from contentmodels.english.word_lists import PRONOUNS, words
from contentmodels.text.languages import stems

_INNER_CONNECTIVES = frozenset(("also", "however", "meanwhile", "therefore", "instead"))
_IMPLICIT = words("such there then other others another also same both latter")
_POINTING_WORDS = _IMPLICIT.union(PRONOUNS)
_FORMS = {"d": "definite", "t": "demonstrative", "h": "demonstrative"}  # by the determiner
_NOUN_REACH = 100  # tokens before a phrase in which its noun settles it
_MOST_REFERENCES = 40  # of a sentence; each costs a search of the text
_INNER_REACH = 8  # tokens from the start within which one of those points to the sentence before

_PRONOUNS_OF_NOUNS = {"person": ("he", "she"), "group": ("it", "they"), "time": ()}
_PRONOUNS_OF_NOUNS |= {"area": ("it",), "": ("it",)}
_PRONOUNS_OF_NAMES = {"person": ("he", "she"), "organisation": ("it", "they"), "place": ("it",)}
_PRONOUNS_OF_NAMES |= {"nationality": ("they",), "": ("he", "she", "it", "they")}

# Over classes of words, as `lexicon.py` describes them.
_EMPTY_IT = re.compile(r"[x'z]r*b?r*[jer][hcp]")  # "it is not clear whether"
_SPECIFIES = re.compile(r"[ohw]|,w")


@dataclass(slots=True, unsafe_hash=True)
class Reference(Span):
    """Words that point back to something.

    | form          | example        | key                                       |
    | pronoun       | their          | he, she, it or they                       |
    | definite      | the old bridge | the stem of the noun                      |
    | demonstrative | this plan      | the same, or "" where it has no noun      |
    | name          | Orrel, NTSB    | the name's key                            |
    | connective    | however        | its sense, such as contrast or addition   |
    | implicit      | there, another | the word; it is only among the `pointers` |

    A phrase `is_specified` by a name, an "of" or a relative clause: "the mayor of Kesh".
    """

    form: str
    key: str
    is_specified: bool = False


def find_references(
    lower: list[str],
    classes: str,
    pointers: list[Reference],
    names: list[Name],
    connectives: list[ListedPhrase],
    referents: Mapping[str, int],
    speakers: list[Speaker],
) -> list[Reference]:
    """Return in order, each key once, those that the sentence does not explain itself."""

    def is_open(one: Reference) -> bool:
        start = one.start
        if one.form == "implicit":  # too often, it points to nothing in the text
            return False
        if one.form == "pronoun":
            is_tag = classes[start - 1] in ',"' and any(s.start == start for s in speakers)
            return is_tag or referents.get(one.key, start) >= start  # a tag: "..., he said"
        return not one.key or lower[one.end - 1] not in lower[max(0, start - _NOUN_REACH) : start]

    pointers = list(filter(is_open, pointers))
    found: dict[tuple[str, str], Reference] = {}
    for one in (*_pointing_back(lower, classes, connectives), *pointers, *_short_names(names)):
        found.setdefault((one.form, one.key), one)
    return sorted(found.values(), key=lambda one: one.start)[:_MOST_REFERENCES]


def find_referents(
    lower: list[str], classes: str, phrases: list[NounPhrase], names: list[Name]
) -> dict[str, int]:
    """Return for each pronoun the first place of something that it can stand for.

    What follows a preposition is seldom taken up, and is left out.
    """
    by_last_word = {name.end - 1: name for name in names}
    first: dict[str, int] = {}
    is_object = False
    for phrase in phrases:
        at, before = phrase.head, classes[phrase.start - 1 : phrase.start]
        is_object = is_object if phrase.determiner == "'" else before in ("p", "o")
        if is_object or classes[at] in PRONOUN_CLASSES:
            continue
        if name := by_last_word.get(at):
            pronouns = (name.pronoun,) if name.pronoun else _PRONOUNS_OF_NAMES[name.kind]
            pronouns += ("they",) * classes.startswith("cN", phrase.end)
        else:
            noun, may_be_one = lower[at], classes[at] not in "sz"  # "aircraft" may be either
            pronouns = _PRONOUNS_OF_NOUNS[WORDS[noun].kind] * may_be_one
            pronouns += ("they",) * is_plural(noun)
        for pronoun in pronouns:
            first.setdefault(pronoun, at)
    return first


def _pointing_back(
    lower: list[str], classes: str, connectives: list[ListedPhrase]
) -> Iterator[Reference]:
    first = len(classes) - len(classes.lstrip("\";'"))
    for one in (one for one in connectives if one.opening_sense and one.start <= _INNER_REACH):
        start, after = one.start, "".join(lower[one.end : one.end + 1])
        opens = (
            start == first
            and after not in ("", "far", "-")
            and (after != "of" or classes[start] == "c")
        )
        is_adverb = one.phrase in _INNER_CONNECTIVES and "c" not in classes[:start]
        is_aside = " " in one.phrase and classes[start - 1] == after == ","  # "It, in turn, fell"
        if opens or is_aside or (is_adverb and start < _INNER_REACH and after != "of"):
            yield Reference(start, one.end, "connective", one.opening_sense)
        if opens:
            return


def find_pointers(lower: list[str], classes: str, phrases: list[NounPhrase]) -> Iterator[Reference]:
    """Yield the words and phrases that may point back, into the sentence or beyond it."""
    for at in [at for at, word in enumerate(lower) if word in _POINTING_WORDS]:
        if lower[at] in _IMPLICIT:
            yield Reference(at, at + 1, "implicit", lower[at])
        elif classes[at] != "N" and not (lower[at] == "it" and _EMPTY_IT.match(classes, at + 1)):
            yield Reference(at, at + 1, "pronoun", PRONOUNS[lower[at]])
    for phrase in phrases:
        start, end, head = phrase.start, phrase.end, phrase.head
        if classes[head] in "th":
            if lower[head] not in _IMPLICIT:
                yield Reference(start, end, "demonstrative", "")
        elif phrase.determiner in _FORMS and classes[head] != "N":
            is_specified = "N" in classes[start:end] or bool(_SPECIFIES.match(classes, end))
            for stem in stems([lower[head]]):
                yield Reference(start, end, _FORMS[phrase.determiner], stem, is_specified)


def _short_names(names: list[Name]) -> Iterator[Reference]:
    explained = frozenset().union(*(name.short_forms for name in names))
    for name in names:
        if len(name.words) > 1 or name.is_described or name.kind in ("place", "nationality"):
            continue
        if name.key not in explained:
            yield Reference(name.start, name.end, "name", name.key)
