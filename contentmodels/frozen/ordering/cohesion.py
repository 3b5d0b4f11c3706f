"""The words that two sentences share, and the role that each word has in them."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.cues.ordering import CUE_WORDS
from contentmodels.frozen.masks import masked_as_names
from contentmodels.frozen.ordering.wording import SAYING, TITLES
from contentmodels.text.languages import stems, stop_words
from contentmodels.text.tokens import is_word

# For each family of evidence: (a word's role in sentence i, its role in sentence j).
LINKS = {
    "shared words": [
        *[(role, role) for role in ("term", "pair", "number", "stub", "quoted", "opening")],
        ("term", "quoted"),
        ("compound", "term"),
    ],
    "names": [
        ("name", "name"),
        ("full name", "short name"),
        ("full name", "name"),
        ("short name", "short name"),
        ("described", "short name"),
        ("initials", "short name"),
        ("bracketed", "term"),
        ("speaker", "speaker"),
        ("full name", "speaker"),
    ],
    "definiteness": [
        ("indefinite", "definite"),
        ("indefinite", "term"),
        ("term", "definite"),
        ("definite", "definite"),
        ("term", "pointed"),
        ("indefinite", "pointed"),
        ("modified", "bare"),
        ("modified", "term"),
        ("counted", "definite"),
    ],
    "entity transitions": [
        ("early", "early"),
        ("late", "early"),
        ("term", "early"),
        ("late", "term"),
        ("late", "late"),
    ],
}
_PAIRS = [pair for pairs in LINKS.values() for pair in pairs]
_ROLES = {role: row for row, role in enumerate(dict.fromkeys(r for pair in _PAIRS for r in pair))}
_FIRST, _SECOND = ([_ROLES[pair[side]] for pair in _PAIRS] for side in (0, 1))

# Each feature's name, in the order of the columns, with its family.
FAMILIES = {
    **{f"{a} → {b}": family for family, pairs in LINKS.items() for a, b in pairs},
    **{f"similarity {number}": "shared words" for number in range(5)},
}

_DETERMINERS = {
    **dict.fromkeys(("a", "an", "another", "some"), "indefinite"),
    **dict.fromkeys(("the", "its", "his", "her", "their"), "definite"),
    **dict.fromkeys(("this", "these", "those", "such"), "pointed"),
}
_ORDINARY = frozenset(CUE_WORDS).difference(TITLES)
_PHRASE_TOKENS = 4
_EARLY_TOKENS = 6
_LATE_SHARE = 0.6  # a word is late once this share of its sentence has passed
_STUB_LETTERS = 4


def _name_roles(tokens: list[str], names: list[bool], at: int) -> Iterator[str]:
    yield "name"
    first = at
    while first and names[first - 1] and tokens[first - 1].lower() not in TITLES:
        first -= 1
    after_initial = at > 1 and tokens[at - 1] == "." and len(tokens[at - 2]) == 1
    goes_on = any(names[at + 1 : at + 2])
    yield "full name" if first < at or goes_on or after_initial else "short name"
    if tokens[at + 1 : at + 2] == [","] and not any(names[at + 2 : at + 3]):
        yield "described"


def _mentions(tokens: list[str], language: str) -> Iterator[tuple[str, str]]:
    """Yield (role, key) for each content word of a sentence."""
    lowered, stop = [token.lower() for token in tokens], stop_words(language)
    keys = dict(
        zip((i for i, t in enumerate(tokens) if is_word(t)), stems(tokens, language), strict=True)
    )
    content = [at in keys and lowered[at] not in stop for at in range(len(tokens))]
    names = masked_as_names(tokens, language) if tokens else []
    if content[:1] == [True] and tokens[0].istitle():
        # It may be a surname, which counts only if another sentence has that name.
        names[0] = lowered[0] not in _ORDINARY
    determiner, since, quoted, initials = "", 0, False, ""
    for at, word in enumerate(lowered):
        quoted ^= word == '"'
        initials = initials + word[0] if names[at] else initials if word == "of" else ""
        if not content[at]:
            if word != "-":
                determiner, since = _DETERMINERS.get(word, ""), at
            continue
        roles = ["term", "modified" if at and content[at - 1] else "bare"]
        roles += [determiner] * (determiner != "" and at - since <= _PHRASE_TOKENS)
        roles += ["early"] * (at < _EARLY_TOKENS) + ["late"] * (at > _LATE_SHARE * len(tokens))
        roles += ["number"] * word[0].isdigit() + ["quoted"] * quoted
        roles += ["bracketed"] * (tokens[at - 1 : at + 2 : 2] == ["(", ")"])
        roles += ["counted"] * any(t[0].isdigit() for t in tokens[max(0, at - 2) : at])
        roles += ["speaker"] * any(t in SAYING for t in lowered[max(0, at - 2) : at + 2])
        roles += _name_roles(tokens, names, at) if names[at] else []
        key = keys[at]
        yield from ((role, key) for role in roles)
        yield "stub", word[:_STUB_LETTERS]
        yield from (("compound", key[cut:]) for cut in range(3, min(len(key), 20) - 3))
        yield from (("initials", initials[-size:]) for size in (2, 3, 4) if len(initials) >= size)
    yield from (("pair", f"{a} {b}") for a, b in pairwise(keys.values()))
    yield "opening", " ".join(lowered[:2])


def cohesion(document: Document) -> np.ndarray:
    """Return (n, n, FAMILIES): how strongly sentence i, as the earlier one, is tied to j.

    A word counts for less the more of the sentences hold it.
    """
    n = len(document.tokens)
    mentions = [list(_mentions(tokens, document.language)) for tokens in document.tokens]
    holders: dict[str, set[int]] = {}
    for row, found in enumerate(mentions):
        for _, key in found:
            holders.setdefault(key, set()).add(row)
    shared = {key: k for k, key in enumerate(key for key in holders if len(holders[key]) > 1)}
    holds = np.zeros((len(_ROLES), n, len(shared)), np.float32)
    for row, found in enumerate(mentions):
        for role, key in found:
            if key in shared:
                holds[_ROLES[role], row, shared[key]] = 1
    rarity = np.array([1 / (len(holders[key]) - 1) for key in shared], np.float32) ** 0.5
    links = [
        np.log1p(holds[first] * rarity @ holds[second].T)
        for first, second in zip(_FIRST, _SECOND, strict=True)
    ]
    terms = holds[_ROLES["term"]]
    sizes = np.array([len({key for role, key in found if role == "term"}) for found in mentions])
    features = np.stack([*links, *_similarities(terms, rarity, sizes + 1)], axis=-1)
    features[np.arange(n), np.arange(n)] = 0
    return features.astype(np.float32)


def _similarities(terms: np.ndarray, rarity: np.ndarray, sizes: np.ndarray) -> list[np.ndarray]:
    """`terms` is (n, shared words), `rarity` is (shared words,) and `sizes` is (n,)."""
    overlap = terms @ terms.T
    cosine = terms * rarity @ terms.T / np.sqrt(np.outer(sizes, sizes))
    np.fill_diagonal(cosine, 0)
    unique, relative = terms * (rarity == 1) @ terms.T, cosine / (cosine.max(axis=0) + 1e-6)
    return [4 * cosine, 2 * overlap / sizes, np.log1p(unique), relative, overlap > 0]
