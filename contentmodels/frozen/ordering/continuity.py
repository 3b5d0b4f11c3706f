"""Cues that one sentence carries straight on from another, by a reference or a quotation."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.word_lists import CALENDAR
from contentmodels.frozen.masks import is_year
from contentmodels.frozen.ordering.profile import (
    BODIES,
    FEMALE,
    FIRST_PERSON,
    MALE,
    PRONOUNS,
    Profile,
)
from contentmodels.text.languages import terms
from contentmodels.text.vectors import count_matrix

REFERENCES, QUOTATIONS, TOPIC = "references", "quotations", "running topic"

_TIMES = frozenset(word.lower() for word in CALENDAR) - {"may"}
_TIME_NOUNS = frozenset(
    ("time", "day", "night", "week", "month", "year", "point", "period", "date")
)

# Each trait of a single sentence, with its family.
TRAITS: dict[str, tuple[str, Callable[[Profile], float]]] = {
    "open he": (REFERENCES, lambda s: "he" in s.open_pronouns),
    "open she": (REFERENCES, lambda s: "she" in s.open_pronouns),
    "open they": (REFERENCES, lambda s: "they" in s.open_pronouns),
    "open it": (REFERENCES, lambda s: "it" in s.open_pronouns),
    "names one person": (REFERENCES, lambda s: s.people == 1),
    "names a person": (REFERENCES, lambda s: s.people > 0),
    "male": (REFERENCES, lambda s: s.has(MALE)),
    "female": (REFERENCES, lambda s: s.has(FEMALE)),
    "plural subject": (REFERENCES, lambda s: s.plural_subject),
    "names a body": (REFERENCES, lambda s: s.has(BODIES)),
    "opens with a demonstrative": (REFERENCES, lambda s: s.opens_with_demonstrative),
    "points at a time": (REFERENCES, lambda s: not _TIME_NOUNS.isdisjoint(s.pointed_at)),
    "names a time": (REFERENCES, lambda s: s.has(_TIMES) or any(map(is_year, s.words))),
    "has a figure": (REFERENCES, lambda s: any(word[0].isdigit() for word in s.words)),
    "starts inside a quotation": (QUOTATIONS, lambda s: s.quotation.starts_inside),
    "ends inside a quotation": (QUOTATIONS, lambda s: s.quotation.ends_inside),
    "bare quotation": (QUOTATIONS, lambda s: s.words[:1] == ['"'] and not s.speaker),
    "attributed quotation": (QUOTATIONS, lambda s: s.quotes and bool(s.speaker)),
    "reported speech": (QUOTATIONS, lambda s: bool(s.speaker) and not s.quotes),
    "unmarked first person": (QUOTATIONS, lambda s: s.has(FIRST_PERSON) and not s.quotes),
    "pronoun speaks": (QUOTATIONS, lambda s: s.speaker in PRONOUNS),
    "noun speaks": (QUOTATIONS, lambda s: s.speaker not in ("", *PRONOUNS)),
}
# Pairs of (a trait of the earlier sentence, a trait of the later one).
MEETINGS = (
    ("names a person", "open he"),
    ("male", "open he"),
    ("names a person", "open she"),
    ("female", "open she"),
    ("plural subject", "open they"),
    ("open they", "open they"),
    ("names a body", "open it"),
    ("open it", "open it"),
    ("names a time", "points at a time"),
    ("has a figure", "has a figure"),
    ("ends inside a quotation", "starts inside a quotation"),
    ("ends inside a quotation", "unmarked first person"),
    ("unmarked first person", "starts inside a quotation"),
    ("attributed quotation", "bare quotation"),
    ("reported speech", "attributed quotation"),
    ("noun speaks", "pronoun speaks"),
)
_OVERLAPS = {
    "term → pointed at": REFERENCES,
    "same speaker": QUOTATIONS,
    "subject → speaker": QUOTATIONS,
    "same subject": TOPIC,
}
SENTENCE_FAMILIES = {name: family for name, (family, _) in TRAITS.items()}
PAIR_FAMILIES = {f"{a} → {b}": SENTENCE_FAMILIES[b] for a, b in MEETINGS} | _OVERLAPS


def _traits(profiles: Sequence[Profile]) -> dict[str, np.ndarray]:
    return {name: np.array(list(map(test, profiles)), float) for name, (_, test) in TRAITS.items()}


def sentence_cues(document: Document) -> np.ndarray:
    """Return (n, TRAITS)."""
    traits = _traits([Profile.of(tokens, document.language) for tokens in document.tokens])
    return np.stack(list(traits.values()), axis=-1, dtype=np.float32)


def pair_cues(document: Document) -> np.ndarray:
    """Return (n, n, PAIR_FAMILIES), for j straight after i."""
    profiles = [Profile.of(tokens, document.language) for tokens in document.tokens]
    traits, overlaps = _traits(profiles), _overlaps(profiles, document.language)
    # A pronoun says more about each antecedent, the fewer there are to choose from.
    meetings = [
        np.outer(traits[a], traits[b]) / max(1, traits[a].sum()) ** 0.5 for a, b in MEETINGS
    ]
    features = np.stack(
        [*meetings, *(overlaps[name] for name in _OVERLAPS)], axis=-1, dtype=np.float32
    )
    features[np.diag_indices(len(profiles))] = 0
    return features


def _shared(earlier: Sequence[Collection[str]], later: Sequence[Collection[str]]) -> np.ndarray:
    """Return (n, n): what i's keys share with j's. A key counts less, the more rows hold it."""
    holds = count_matrix([sorted(set(keys)) for keys in (*earlier, *later)])[0].toarray()
    first, second = holds[: len(earlier)], holds[len(earlier) :]
    return np.log1p(first / np.sqrt(first.sum(axis=0).clip(1)) @ second.T)


def _overlaps(profiles: Sequence[Profile], language: str) -> dict[str, np.ndarray]:
    stems = [terms(one.words, language) for one in profiles]
    subjects = [terms(one.subject, language) for one in profiles]
    speakers = [terms([one.speaker], language) if one.speaker else [] for one in profiles]
    return {
        "term → pointed at": _shared(stems, [one.pointed_at for one in profiles]),
        "same speaker": _shared(speakers, speakers),
        "subject → speaker": _shared(subjects, speakers),
        "same subject": _shared(subjects, subjects),
    }
