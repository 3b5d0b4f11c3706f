"""How two sentences hang together: what they share, and the role that it has in each.

A thing is introduced ("a bridge", a name in full) before it is taken for granted ("the bridge", the
surname, "it"), and tends to move from the end of one sentence to the start of the next.
"""

from collections import Counter, defaultdict
from itertools import chain, pairwise

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.reading import SentenceReading
from contentmodels.text.languages import term_of_each
from contentmodels.text.memo import TokenMemo
from contentmodels.text.tokens import is_figure
from contentmodels.text.vectors import holding_matrix

# For each family of evidence: (a role in sentence i, a role in sentence j).
LINKS = {
    "shared words": [
        *[(role, role) for role in ("term", "pair", "in digits", "stub", "quoted", "opening")],
        ("term", "quoted"),
        ("compound", "term"),
    ],
    "names": [
        ("named", "named"),
        ("short form", "name"),
        ("short form", "named"),
        ("name", "name"),
        ("described", "name"),
        ("short form", "speaker"),
    ],
    "definiteness": [
        ("indefinite", "definite"),
        ("indefinite", "term"),
        ("term", "definite"),
        ("definite", "definite"),
        ("modified", "unmodified"),
        ("modified", "term"),
    ],
    "references": [
        ("antecedent", "pronoun"),
        ("sure antecedent", "pronoun"),
        ("pronoun", "pronoun"),
        ("term", "demonstrative"),
    ],
    "quotations": [
        ("speaker", "speaker"),
        ("subject", "speaker"),
        ("ends inside", "starts inside"),
        ("attributed quotation", "bare quotation"),
        ("reported speech", "attributed quotation"),
    ],
    "entity transitions": [
        ("subject", "subject"),
        ("late", "subject"),
        ("term", "subject"),
        ("late", "term"),
        ("late", "late"),
    ],
}
# Each feature's name, in the order of the columns, with its family.
FAMILIES = {f"{a} → {b}": family for family, pairs in LINKS.items() for a, b in pairs}
_PAIRS = list(chain.from_iterable(LINKS.values()))
_ROLES = {role: row for row, role in enumerate(dict.fromkeys(chain.from_iterable(_PAIRS)))}

_SUBJECT_TOKENS = 8
_LATE_SHARE = 0.6  # a word is late once this share of its sentence has passed
_STUB_LETTERS = 4
_SPEECH = ["<speech>"]  # the key that all the roles of speech share


@TokenMemo
def _last_parts(stem: str) -> list[str]:
    """What a compound may be shortened to, as "earthquake" is to "quake"."""
    return [stem[cut:] for cut in range(3, min(len(stem), 20) - 3)]


def _word_roles(reading: SentenceReading, stems: list[str], language: str) -> dict[str, list[str]]:
    each = term_of_each(reading.tokens, language)  # "" for a function word or a mark
    terms = list(filter(None, each))
    indefinite = [one for one in reading.noun_phrases if one.determiner == "a"]
    verb = reading.verbs[0].start if reading.verbs else _SUBJECT_TOKENS // 2
    return {
        "term": terms,
        "pair": list(map(" ".join, pairwise(stems))),
        "in digits": list(filter(is_figure, terms)),
        "stub": [term[:_STUB_LETTERS] for term in terms],
        "compound": list(chain.from_iterable(_last_parts.each(terms))),
        "opening": [" ".join(reading.lower[:2])],
        "quoted": [term for one in reading.quotations for term in each[one.start : one.end]],
        "indefinite": [term for one in indefinite for term in each[one.start : one.end]],
        "modified": [term for before, term in pairwise(each) if before],
        "unmodified": [term for before, term in pairwise(["", *each]) if not before],
        "subject": each[: min(verb, _SUBJECT_TOKENS)],
        "late": each[int(_LATE_SHARE * len(each)) :],
        "speaker": [each[one.end - 1] or one.key for one in reading.speakers],
    }


def _finding_roles(reading: SentenceReading) -> dict[str, list[str]]:
    """A reference has its form as its role."""
    roles: dict[str, list[str]] = defaultdict(list)
    for name in reading.names:
        roles["named"] += name.words
        roles["short form"] += name.short_forms
        roles["described"] += name.words * name.is_described
        roles["sure antecedent"].append("it" if name.kind == "organisation" else name.pronoun)
    for reference in reading.references:
        roles[reference.form].append(reference.key)
    roles["antecedent"] = list(reading.referents)
    roles["sure antecedent"] += reading.pronouns.difference(roles["pronoun"])
    if reading.quotations:
        roles["bare quotation" if reading.lacks_speaker else "attributed quotation"] += _SPEECH
        roles["starts inside"] += _SPEECH * (not reading.quotations[0].is_opened)
        roles["ends inside"] += _SPEECH * (not reading.quotations[-1].is_closed)
    elif reading.speakers:
        roles["reported speech"] += _SPEECH
    return roles


def pair_cues(document: Document) -> np.ndarray:
    """Return (n, n, FAMILIES): how strongly sentence i, as the earlier one, is tied to j.

    A key counts for less the more of the sentences hold it.
    """
    readings, n = document.readings, len(document.readings)
    found = [
        _word_roles(reading, stems, document.language) | _finding_roles(reading)
        for reading, stems in zip(readings, document.stems, strict=True)
    ]
    holders = Counter(chain.from_iterable(set(chain(*roles.values())) for roles in found))
    shared = sorted(key for key, count in holders.items() if count > 1 and key)
    column = {key: at for at, key in enumerate(shared)}
    keys = [roles.get(role, ()) for role in _ROLES for roles in found]
    weighted = holding_matrix(keys, column).reshape(len(_ROLES), n, len(shared))
    weighted *= np.array([holders[key] - 1 for key in shared], np.float32) ** -0.25
    links = np.stack([weighted[_ROLES[a]] @ weighted[_ROLES[b]].T for a, b in _PAIRS], axis=-1)
    links[np.diag_indices(n)] = 0
    return np.log1p(links)
