"""Finite verbs, with their tense and voice.

The lexicon tells which words can be verbs, and a logistic regression which of those are finite
where they stand. `pretrained/english-verbs.md` says how it was fitted.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat

from contentmodels.english.lexicon import LEXICON, WORDS, listed
from contentmodels.english.negations import auxiliary_of
from contentmodels.english.spans import Span
from contentmodels.english.word_lists import MODALS, PAST_AUXILIARIES, UNCHANGED_PASTS

WEIGHTS = LEXICON.with_name("english-verbs.json")

# Classes of words, as `lexicon.py` describes them.
_VERB_FORMS = "xezv'"
_CANDIDATE = re.compile(r"[xez']|(?<![dQpoj0])[vs]|(?<![dQpoj0an'e-])[nj]")  # "the attack" is none
_FUNCTION_WORDS = "xbpocwhtPiaQd'"
_CLAUSE_OPENERS = "cwhPi"
_IN_PHRASES = "nsjrgd0aNopQ'-"
_CHAIN = re.compile(r".(?:r{0,3}[bx]){0,3}(?:r{0,3}[egv])?")  # from an auxiliary to its main verb
_HAVE = frozenset(("has", "have", "had", "'ve"))
_REACH = 30  # tokens on each side of a word that are looked at


@dataclass(slots=True, unsafe_hash=True)
class Verb(Span):
    """A finite verb, and any chain of auxiliaries from it to the main verb: "has been found".

    `tense` is present, past or modal. An imperative is in the present.
    """

    tense: str
    is_passive: bool = False
    is_perfect: bool = False

    @property
    def has_happened(self) -> bool:
        """It is in the past, or in the present perfect."""
        return self.tense == "past" or (self.tense == "present" and self.is_perfect)


@cache
def _shipped_weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text("utf-8"))


def find_verbs(lower: list[str], classes: str) -> Iterator[Verb]:
    weights, reached, possible = _shipped_weights(), 0, PossibleVerbs(lower, classes)
    for at in possible.places:
        if at >= reached and sum(map(weights.get, possible.cues(at, reached), repeat(0))) > 0:
            yield (verb := possible.verb_at(at))
            reached = verb.end


def find_verb_forms(classes: str, verbs: list[Verb], noun_phrases: Sequence[Span]) -> set[int]:
    """The places of all verbs, also where none is finite: "Orrel to quit", "mill sold"."""
    forms = {at for at, letter in enumerate(classes) if letter in "evzg"}
    forms = forms.difference(*(range(one.start, one.end) for one in noun_phrases))
    return forms.union(*(range(one.start, one.end) for one in verbs))


class PossibleVerbs:
    """The `places` of a sentence's words that can be finite verbs."""

    def __init__(self, lower: list[str], classes: str) -> None:
        if "'t" in lower:
            pairs = zip(lower, [*lower[1:], ""], strict=True)
            lower = [auxiliary_of(word) if after == "'t" else word for word, after in pairs]
        self._lower, self._classes = lower, classes
        self.places = [
            at
            for at in map(re.Match.start, _CANDIDATE.finditer(classes))
            if classes[at] in _VERB_FORMS or WORDS[lower[at]].may_be_verb
        ]

    def cues(self, at: int, reached: int) -> list[str]:
        """What tells whether one is finite. The verb before it, if any, ends at `reached`."""
        lower, classes, first = self._lower, self._classes, max(at - _REACH, 0)
        letter, after = classes[at], classes[at + 1 : at + _REACH]
        before = classes[first:at].rstrip("r")
        last = before[-1:] or "^"
        since_verb = classes[max(reached, first) : at]
        opener = max(since_verb, key=_CLAUSE_OPENERS.find, default="") if reached else "^"
        clause = f"{letter} clause {opener if opener in '^' + _CLAUSE_OPENERS else ''}"
        is_listed = letter in _FUNCTION_WORDS or lower[at] in listed("past")
        word_before = lower[first + len(before) - 1] if last in _FUNCTION_WORDS else ""
        word_after = lower[at + 1] if after and after[0] in _FUNCTION_WORDS else ""
        return [
            f"{letter} is {lower[at] if is_listed else ''}",
            f"after word {word_before}",
            f"{letter} after {last}",
            f"{letter} after {before[-2:]}.",
            f"{letter} after word {word_before}",
            f"{letter} before {after[:1]}",
            f"{letter} before word {word_after}",
            f"{clause} after {last}",
            f"{clause} after {last} paired {before.count(last) % 2 == 0} {after[:1]}",
            f"{clause} ahead {after.lstrip(_IN_PHRASES)[:1]}",
            f"{clause} later {'x' in after} {'e' in after or 'z' in after}",
        ]

    def verb_at(self, at: int) -> Verb:
        """Read one that is known to be finite."""
        lower, classes, word = self._lower, self._classes, self._lower[at]
        if classes[at] not in "x'" or not (group := _CHAIN.match(classes, at)):
            is_bare_past = word in UNCHANGED_PASTS and classes[at - 1 : at] in ("n", "N")
            return Verb(at, at + 1, "past" if classes[at] == "e" or is_bare_past else "present")
        *helping, main = (place for place in range(*group.span()) if classes[place] != "r")
        is_modal = word in MODALS or word == "cannot"
        tense = "modal" if is_modal else "past" if word in PAST_AUXILIARIES else "present"
        has_have = [lower[place] in _HAVE for place in helping]
        is_passive = classes[main] == "e" and has_have[-1:] == [False]
        return Verb(at, main + 1, tense, is_passive, any(has_have))
