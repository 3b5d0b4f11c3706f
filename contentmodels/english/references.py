"""The words by which a sentence points outside itself.

These are facts of form. `antecedents.py` finds what each may point to, and how likely it is to.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from contentmodels.english.connectives import OPENING_SENSE, phrase_at
from contentmodels.english.lexicon import WORDS
from contentmodels.english.names import Name
from contentmodels.english.quotations import SIGNS_OF_SPEECH
from contentmodels.english.spans import Span
from contentmodels.english.word_lists import PRONOUNS
from contentmodels.text.languages import stems

_INNER_CONNECTIVES = frozenset(("also", "however", "meanwhile", "therefore", "instead"))
_NOUN_REACH = 100  # tokens before a phrase in which its noun settles it
_MOST_REFERENCES = 40  # of a sentence; each costs a search of the text
_INNER_REACH = 8  # tokens from the start within which one of those points to the sentence before

_PRONOUNS_OF_NOUNS = {"person": ("he", "she"), "group": ("it", "they"), "time": ()}
_PRONOUNS_OF_NOUNS |= {"area": ("it",), "": ("it",)}
_PRONOUNS_OF_NAMES = {"person": ("he", "she"), "organisation": ("it", "they"), "place": ("it",)}
_PRONOUNS_OF_NAMES |= {"nationality": ("they",), "": ("he", "she", "it", "they")}

# Over classes of words, as `lexicon.py` describes them.
_POINTER = re.compile(
    r"(?P<pronoun>[PQ])"
    r"|(?P<phrase>(?:[dt]|(?<![^\"pco])h)(?:[jr0N-]|(?<!N)[eg]|[nv](?=-)){0,6}"
    r"(?:[nvjN]{0,4}(?:[nv]s?|s)|(?<=[djge])z|(?<=[gj])(?=[xe,.]))(?![-Nns]))"
    r"|(?P<bare>(?:t|(?<![^\"c,])h)(?=r?[xzev'])|(?<=[pove])t(?=[,.pc]))"
)
_NOUN = re.compile(r"[po][datQ0jeg]*+[-jnsN0']*+|(?P<head>[ns](?![ns])|N(?![Nns])|(?<=N)c(?=N))")
_EMPTY_IT = re.compile(r"[x'z]r*b?r*[jer][hcp]")  # "it is not clear whether"
_SPECIFIES = re.compile(r"[ohw]|,w")


@dataclass(frozen=True, slots=True)
class Reference(Span):
    """Words that the sentence does not explain by anything before them.

    | form          | example        | key                                       |
    | pronoun       | their          | he, she, it or they                       |
    | definite      | the old bridge | the stem of the noun                      |
    | demonstrative | this plan      | the same, or "" where it has no noun      |
    | name          | Orrel, NTSB    | the name's key                            |
    | connective    | however        | its sense, such as contrast or addition   |

    A phrase `is_specified` by a name, an "of" or a relative clause: "the mayor of Kesh".
    """

    form: str
    key: str
    is_specified: bool = False


def find_references(
    lower: list[str], classes: str, names: list[Name], referents: Mapping[str, int]
) -> list[Reference]:
    """Return the references in order, each key once."""
    pointers = _pointers(lower, classes, referents)
    found: dict[tuple[str, str], Reference] = {}
    for one in (*_connectives(lower, classes), *pointers, *_short_names(names)):
        found.setdefault((one.form, one.key), one)
    return sorted(found.values(), key=lambda one: one.start)[:_MOST_REFERENCES]


def find_referents(lower: list[str], classes: str, names: list[Name]) -> dict[str, int]:
    """Return for each pronoun the first place of something that it can stand for.

    What follows a preposition is seldom taken up, and is left out.
    """
    by_last_word = {name.end - 1: name for name in names}
    first: dict[str, int] = {}
    for match in _NOUN.finditer(classes):
        at, letter = match.start(), match["head"]
        if letter == "N" and (name := by_last_word.get(at)):
            pronouns = (name.pronoun,) if name.pronoun else _PRONOUNS_OF_NAMES[name.kind]
        elif letter == "n":
            pronouns = _PRONOUNS_OF_NOUNS[WORDS[lower[at]].kind]
        else:
            pronouns = ("they",) if letter in ("s", "c") else ()
        for pronoun in pronouns:
            first.setdefault(pronoun, at)
    return first


def _connectives(lower: list[str], classes: str) -> Iterator[Reference]:
    start = len(classes) - len(classes.lstrip("\";'"))
    phrase = phrase_at(lower, start, OPENING_SENSE)
    end = start + len(phrase.split())
    if phrase and end < len(lower) and lower[end] not in ("of", "far", "-"):
        yield Reference(start, end, "connective", OPENING_SENSE[phrase])
        return
    for at, word in enumerate(lower[:_INNER_REACH]):
        if word in _INNER_CONNECTIVES and "c" not in classes[:at] and "o" not in classes[at:][:2]:
            yield Reference(at, at + 1, "connective", OPENING_SENSE[word])
        elif word == "," and (phrase := phrase_at(lower, at + 1, OPENING_SENSE)):
            end = at + 1 + len(phrase.split())
            if " " in phrase and lower[end : end + 1] == [","]:  # "Sales, by contrast, fell"
                yield Reference(at + 1, end, "connective", OPENING_SENSE[phrase])


def _pointers(lower: list[str], classes: str, referents: Mapping[str, int]) -> Iterator[Reference]:
    for match in _POINTER.finditer(classes):
        start, end = match.span()
        if match.lastgroup == "pronoun":
            key = PRONOUNS[lower[start]]
            is_empty = lower[start] == "it" and _EMPTY_IT.match(classes, end)
            speaks = not SIGNS_OF_SPEECH.isdisjoint(lower[end : end + 2])
            is_tag = speaks and classes[start - 1] in ',"'  # "..., he said"
            if not is_empty and (is_tag or referents.get(key, start) >= start):
                yield Reference(start, end, "pronoun", key)
        elif match.lastgroup == "bare":
            yield Reference(start, end, "demonstrative", "")
        elif lower[end - 1] not in lower[max(0, start - _NOUN_REACH) : start] and (
            stem := stems([lower[end - 1]])
        ):
            form = "definite" if classes[start] == "d" else "demonstrative"
            is_specified = "N" in match[0] or bool(_SPECIFIES.match(classes, end))
            yield Reference(start, end, form, stem[0], is_specified)


def _short_names(names: list[Name]) -> Iterator[Reference]:
    explained = frozenset().union(*(name.short_forms for name in names))
    for name in names:
        if len(name.words) > 1 or name.is_described or name.kind in ("place", "nationality"):
            continue
        if name.key not in explained:
            yield Reference(name.start, name.end, "name", name.key)
