"""Know a text again: exactly by its fingerprint, or as a copy that was cut or edited.

A whole text has one fingerprint and a sentence another. Stored files hold both, so neither may
change.
"""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from hashlib import blake2b
from itertools import chain
from typing import Self

import numpy as np

from contentmodels.documents import Cluster, Document, comparable_date, day_of, without_dateline
from contentmodels.english.reading import SentenceReading
from contentmodels.text import languages
from contentmodels.text.datelines import dateline_of

_WORD = re.compile(r"\w+")
_SHINGLE_WORDS = 5
_STOCK_SHARE = 0.1  # a shingle in more of the documents than this is a stock phrase
_STOCK_LEAST, _STOCK_MOST = 10, 100  # documents
_NEAR_DUPLICATE = 0.3  # of the shorter text's shingles stand in the other
_COPY = 0.5  # of a copy's shingles stand in its original
_EDITED_TERMS = 0.15  # of a sentence, which an editor may change

Shingle = tuple[str, ...]


def fingerprints(items: Iterable[Document | Cluster]) -> np.ndarray:
    """A checksum of each item's words, by which a model knows the data that it was trained on."""
    sums = []
    for item in items:
        documents = item.documents if isinstance(item, Cluster) else [item]
        sums.append(zlib.crc32("".join(sorted(map(_unspaced, documents))).encode(errors="replace")))
    return np.array(sums, np.uint32)


def _unspaced(document: Document) -> str:
    return "".join(document.text.split())


def sentence_fingerprint(sentence: str, any_order: bool = False) -> str:
    """A short hash of a sentence's words. Two that share it are the same, word for word."""
    words = _WORD.findall(unicodedata.normalize("NFKC", sentence).casefold())
    return blake2b(
        " ".join(sorted(words) if any_order else words).encode(), digest_size=6
    ).hexdigest()


def sentence_fingerprints(document: Document, any_order: bool = False) -> list[str]:
    """The fingerprint of each of a document's sentences, less any dateline."""
    return [
        sentence_fingerprint(without_dateline(sentence, document.text, index).text, any_order)
        for index, sentence in enumerate(document.sentences)
    ]


def stored_fingerprints(document: Document) -> list[str]:
    """A story of an earlier briefing stands for all the sentences of its articles."""
    return str(document.fields.get("fingerprints", "")).split()


def seeded_hash(document: Document, seed: int) -> int:
    """A random 64-bit number to sample by. Texts that share a fingerprint share it."""
    content = _unspaced(document).encode(errors="replace")
    return int.from_bytes(blake2b(content, digest_size=8, key=b"%d" % seed).digest())


class _Index:
    """Finds the texts that share pieces with another, in time linear in their number."""

    def __init__(self, pieces: Sequence[Sequence[Hashable]], stock_above: float) -> None:
        self.pieces, self._stock_above = pieces, stock_above
        self._holders: dict[Hashable, list[int]] = defaultdict(list)

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Self:
        most = np.clip(_STOCK_SHARE * len(documents), _STOCK_LEAST, _STOCK_MOST).item()
        return cls(list(map(_shingles, documents)), most)

    def add(self, *places: int) -> None:
        for i in places:
            for piece in self.pieces[i]:
                self._holders[piece].append(i)

    def _shared(self, pieces: Iterable[Hashable]) -> tuple[list[tuple[int, int]], int]:
        """How many of them each added text has, the most first; and their number. Less stock."""
        holders = [self._holders.get(piece, ()) for piece in pieces]
        rare = [places for places in holders if len(places) <= self._stock_above]
        return Counter(chain.from_iterable(rare)).most_common(), len(rare)

    def near_duplicates(self, pieces: Iterable[Hashable]) -> list[int]:
        shared, size = self._shared(pieces)
        return [j for j, n in shared if n >= _NEAR_DUPLICATE * min(size, len(self.pieces[j]))]

    def holding_most_of(self, i: int) -> list[int]:
        shared, size = self._shared(self.pieces[i])
        return [j for j, n in shared if n >= _COPY * size]


def _shingles(document: Document) -> list[Shingle]:
    """The first and last five words of each sentence, so one survives a dateline or an edit."""
    ends = ((words[:_SHINGLE_WORDS], words[-_SHINGLE_WORDS:]) for words in document.stems if words)
    return list(dict.fromkeys(map(tuple, chain.from_iterable(ends))))


def duplicate_groups(documents: Sequence[Document]) -> np.ndarray:
    """Number the groups of near duplicates, so that no model is tested on a copy of its input.

    The numbers follow first appearance.
    """
    index, places = _Index.of(documents), range(len(documents))
    index.add(*places)
    groups = np.arange(len(documents))  # each is known by its first document
    for i in places:
        linked = np.unique(groups[[i, *index.near_duplicates(index.pieces[i])]])
        if len(linked) > 1:
            groups[np.isin(groups, linked)] = linked[0]
    return np.unique(groups, return_inverse=True)[1]


def assign_folds(groups: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Deal whole groups into folds at random."""
    return (np.random.default_rng(seed).permutation(groups.max() + 1) % folds)[groups]


def find_originals(
    articles: Sequence[Document], prose_of: Callable[[Document], Callable[[int], bool]]
) -> list[int]:
    """For each article, the place of the one that it copies, or else its own.

    A copy may be cut or lightly edited, but it adds nothing: a version with a new sentence or a
    changed number stands by itself, as does an earlier day's. Of equals the earliest is original.
    Only the sentences that `prose_of` an article accepts are compared.
    """

    is_prose = list(map(prose_of, articles))

    def fullest_first(i: int) -> tuple[int, str]:
        places = range(len(articles[i].sentences))
        first, last = (next(filter(is_prose[i], way), 0) for way in (places, places[::-1]))
        return first - last, comparable_date(articles[i].date) or "~"

    def adds(i: int, to: int) -> bool:
        edits = filter(is_prose[i], edited_sentences(articles[i], articles[to]))
        return any(says_more(articles[i], k, articles[to]) for k in edits)

    def is_copy(i: int, of: int) -> bool:
        days = [day_of(articles[k].date) for k in (i, of)]
        return not (adds(i, of) or (all(days) and days[0] < days[1] and adds(of, i)))

    index, originals = _Index.of(articles), list(range(len(articles)))
    for i in sorted(originals, key=fullest_first):
        alike = index.holding_most_of(i)
        originals[i] = next((j for j in alike if is_copy(i, j)), i)
        if originals[i] == i:
            index.add(i)
    return originals


def earlier_versions(articles: Sequence[Document], earlier: Sequence[Document]) -> list[list[int]]:
    """For each article, the places of the earlier texts that are its near duplicates.

    A stored briefing has its articles only as fingerprints, which then stand in for the shingles.
    """
    stored = [stored_fingerprints(one) for one in earlier]
    pieces = [own or _shingles(one) for own, one in zip(stored, earlier, strict=True)]
    index = _Index(pieces, _STOCK_MOST)
    index.add(*range(len(earlier)))
    ways = (_shingles, sentence_fingerprints) if any(stored) else (_shingles,)
    return [sorted(j for way in ways for j in index.near_duplicates(way(one))) for one in articles]


def edited_sentences(version: Document, original: Document) -> list[int]:
    """The sentences of a version that do not stand in the original word for word."""
    held = set(sentence_fingerprints(original))
    return [i for i, words in enumerate(sentence_fingerprints(version)) if words not in held]


def says_more(version: Document, i: int, original: Document, least_kept: float = 0) -> bool:
    """Tell a change of substance from an editor's, beside the original's nearest sentence.

    One number, verb, adjective or "not" is enough. Of other words it takes several.
    A sentence that keeps less than `least_kept` of that one's stems is not judged to be its edit.
    """
    own, stems = set(version.stems[i]), original.stems
    j = max(range(len(stems)), key=lambda j: len(own.intersection(stems[j])))
    nearest = set(stems[j])
    if len(own & nearest) < least_kept * max(len(own), len(nearest)):
        return False
    reading, other = version.readings[i], original.readings[j]
    if dateline := dateline_of(reading.text, i):
        reading = SentenceReading.of(reading.text.removeprefix(dateline), version.language)
    terms = languages.term_of_each(reading.tokens, version.language)
    fresh = [k for k, term in enumerate(terms) if term and term not in nearest]
    return (
        len(fresh) > _EDITED_TERMS * len(version.terms[i])
        or not reading.values <= other.values
        or any(_is_verb_or_adjective(reading, k) and k not in reading.attributions for k in fresh)
        or differ_in_denial(reading, other)
    )


def differ_in_denial(one: SentenceReading, other: SentenceReading) -> bool:
    """Tell whether one of two like sentences has a "not" more."""
    return len(one.negations) != len(other.negations)


def _is_verb_or_adjective(reading: SentenceReading, place: int) -> bool:
    return place in reading.verb_forms or reading.classes[place] == "j"
