"""Which other sentences of a text a reference may point to, and whether it needs one at all.

Two logistic regressions judge that from the cues named here. They were fitted to people's
coreference; `pretrained/english-references.md` has the details.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from operator import ne
from typing import NamedTuple

from contentmodels.english.lexicon import LEXICON, WORDS
from contentmodels.english.reading import SentenceReading
from contentmodels.english.references import Reference

WEIGHTS = LEXICON.with_name("english-references.json")

NEAR = 3  # sentences before a reference that are candidates even if they lack its noun
_REACH = 200  # sentences that are searched for a noun or a name
_MOST_CANDIDATES = 6  # of those that hold the noun or name, the nearest
_LEAST_SHARE = 0.7  # of the best candidate's chance, that another needs to be a source too
_NAMES_OF_NOUNS = {"person": "person", "group": "organisation", "area": "place"}


class Link(NamedTuple):
    """`sources` are the sentences that may introduce what is referred to, the likeliest first.

    `need` is the chance that the reference leans on another sentence; for a connective it is 1.
    """

    reference: Reference
    sources: tuple[int, ...]
    need: float


@cache
def _shipped_weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text("utf-8"))


def chance(weights: Mapping[str, float], cues: list[str]) -> float:
    return 1 / (1 + math.exp(-sum([weights.get(cue, 0.0) for cue in cues])))


class Antecedents:
    """The links of a text's sentences. Where their order is unknown, any other may be a source.

    Finders run only on the sentences that stand near a reference or hold its word.
    """

    def __init__(self, readings: Sequence[SentenceReading], ordered: bool = True) -> None:
        self._readings = readings
        self._ordered = ordered

    def of(self, i: int) -> list[Link]:
        """Return a link for each reference of sentence i."""
        return [self.link(i, reference) for reference in self._readings[i].references]

    def link(self, i: int, reference: Reference) -> Link:
        if reference.form == "connective":
            return Link(reference, tuple(self._others(i, 1)), 1.0)
        weights = _shipped_weights()
        chances = {j: chance(weights["source"], cues) for j, cues in self.candidates(i, reference)}
        best = max(chances.values(), default=0.0)
        likely = (j for j in chances if chances[j] >= best * _LEAST_SHARE)
        sources = sorted(likely, key=lambda j: -chances[j])
        if not self._ordered:  # no distance tells against any sentence that has a referent
            others = self._others(i, _REACH)
            fitting = (j for j in others if reference.key in self._readings[j].referents)
            sources = list(dict.fromkeys([*sources, *fitting]))
        need = chance(weights["need"], self.need_cues(i, reference, best))
        return Link(reference, tuple(sources), need)

    def _others(self, i: int, reach: int) -> Sequence[int]:
        if self._ordered:
            return range(i - 1, max(i - 1 - reach, -1), -1)
        return [j for j in range(len(self._readings)) if j != i]

    def candidates(self, i: int, reference: Reference) -> Iterator[tuple[int, list[str]]]:
        """Yield each sentence that may be a source, with the cues for and against it."""
        reading, readings, key = self._readings[i], self._readings, reference.key
        group, most = _group(reference), _MOST_CANDIDATES if self._ordered else None
        if group == "name":
            others, is_acronym = self._others(i, _REACH), reading.tokens[reference.start].isupper()
            holders = (j for j in others if _introduces(readings[j], key, is_acronym))
            places = list(islice(holders, most))
        else:
            places = [] if reference.is_specified else list(self._others(i, NEAR))
            if group == "noun":
                holders = (j for j in self._others(i, _REACH) if key in readings[j].terms)
                places = list(dict.fromkeys([*places, *islice(holders, most)]))
        for j in places:
            distance = min((i - j - 1).bit_length(), 4) if self._ordered else 0
            cues = list(_pair_cues(reading, reference, readings[j]))
            if cues or reference.form != "definite":
                yield j, [f"{group} {cue}" for cue in ("", f"distance {distance}", *cues)]

    def need_cues(self, i: int, reference: Reference, best: float) -> list[str]:
        """`best` is the chance of the likeliest source."""
        reading, start, end = self._readings[i], reference.start, reference.end
        classes = reading.classes
        cues = [
            "",
            f"best source {math.ceil(best * 5)}",
            f"place {min(start.bit_length(), 4)}",
            f"before {classes[start - 1 : start]}",
            f"after {classes[end : end + 1]}",
        ]
        if reference.form != "name":
            cues += [
                f"word {reading.lower[start]}",
                f"specified {reference.is_specified}",
                f"tokens {min(end - start, 4)}",
                f"head {classes[end - 1]} {WORDS[reading.lower[end - 1]].kind}",
            ]
        return [f"{_group(reference)} {cue}" for cue in cues]


def introduced_by(reading: SentenceReading) -> frozenset[str]:
    """The keys of the references in other texts that a sentence would explain.

    Distance tells nothing between texts, so it must mention them without leaning on another.
    """
    named = reading.terms.union(*(name.short_forms for name in reading.names))
    return named - {one.key for one in reading.references if not one.is_specified}


def _group(reference: Reference) -> str:
    """References of one group share their weights."""
    if reference.form == "pronoun":
        return "he" if reference.key == "she" else reference.key
    return "name" if reference.form == "name" else "noun" if reference.key else "this"


def _introduces(reading: SentenceReading, key: str, is_acronym: bool) -> bool:
    """Tell whether a sentence gives a short name in full, or describes its bearer."""
    may_spell_out = is_acronym and sum(map(ne, reading.tokens, reading.lower)) >= len(key)
    if not (may_spell_out or key in reading.lower):
        return False
    return any(
        key in name.short_forms or (name.is_described and name.key == key) for name in reading.names
    )


def _pair_cues(
    reading: SentenceReading, reference: Reference, other: SentenceReading
) -> Iterator[str]:
    key, head = reference.key, reading.lower[reference.end - 1]
    if reference.form == "pronoun":
        if key in other.referents:
            yield f"referent {other.classes[other.referents[key]]}"
        if key in other.pronouns:
            yield "same pronoun"
        if any(name.kind == "person" and name.pronoun in (key, "") for name in other.names):
            yield "person"
    elif reference.form == "name":
        return
    elif key in other.terms:
        yield "same stem"
        if head in other.lower:
            at = other.lower.index(head)
            yield f"same word {other.classes[at]}"
            yield f"word before {other.classes[at - 1 : at]}"
            yield f"as modifier {other.classes[at + 1 : at + 2] in ('n', 's')}"
        if modifiers := reading.lower[reference.start + 1 : reference.end - 1]:
            yield f"same modifiers {set(modifiers) <= set(other.lower)}"
    elif (kind := _NAMES_OF_NOUNS.get(WORDS[head].kind)) and kind in [n.kind for n in other.names]:
        yield f"names a {kind}"
