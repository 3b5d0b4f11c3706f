"""The documents that a model learns from: distinct, in an order of their own, and bounded."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from contentmodels.copies import duplicate_groups, seeded_hash
from contentmodels.documents import Document, without_headings
from contentmodels.errors import TooFewDocumentsError, warn

MIN_DOCUMENTS = 5
SAMPLE_DOCUMENTS = 2_500
SAMPLE_CHARACTERS = 4_000_000
_FINGERPRINTS = 1 << 64


@dataclass(frozen=True)
class SampleKey:
    """Gives a document its fingerprint, as its rank in the sample.

    With `labelled_first`, one with labels ranks ahead, so that no corrected tag is left out.
    """

    seed: int
    labelled_first: bool = False

    def __call__(self, document: Document) -> int:
        is_first = self.labelled_first and any(document.labels or ())
        return seeded_hash(document, self.seed) - (_FINGERPRINTS if is_first else 0)


class Sampler:
    """Keeps the distinct documents with the lowest keys that fit the sample's bounds.

    That is a seeded random sample which does not depend on the order of the input, on copies in
    it, or on how it is cut into shards.
    """

    def __init__(self, key: SampleKey) -> None:
        self._key, self._characters = key, 0
        self._kept: dict[int, Document] = {}
        self._highest: list[int] = []
        self._refused = _FINGERPRINTS

    def add(self, document: Document) -> None:
        key = self._key(document)
        if key >= self._refused or key in self._kept or not document.text.strip():
            return
        self._kept[key] = document
        self._characters += len(document.text)
        heapq.heappush(self._highest, -key)
        while len(self._kept) > SAMPLE_DOCUMENTS or (
            self._characters > SAMPLE_CHARACTERS and len(self._kept) > 4 * MIN_DOCUMENTS
        ):
            self._refused = -heapq.heappop(self._highest)
            self._characters -= len(self._kept.pop(self._refused).text)

    @property
    def first_left_out(self) -> int | None:
        """Documents with this key or a higher one are outside the sample, if any are."""
        return None if self._refused == _FINGERPRINTS else self._refused

    @property
    def documents(self) -> list[Document]:
        """In order of their fingerprints. A labelled copy stands in for one without labels."""
        distinct = {key % _FINGERPRINTS: self._kept[key] for key in sorted(self._kept)[::-1]}
        return [distinct[key] for key in sorted(distinct)]


@dataclass(frozen=True)
class TrainingSet:
    documents: Sequence[Document]
    first_left_out: int | None = None

    @classmethod
    def of(cls, sampler: Sampler, least: int = MIN_DOCUMENTS) -> "TrainingSet":
        kept = [one for one in map(without_headings, sampler.documents) if one.sentences]
        usable = sum(len(document.sentences) > 1 for document in kept)
        if usable < least:
            raise TooFewDocumentsError(
                f"Too few documents to learn from: found {usable} with two or more sentences "
                f"(copies count once), and at least {MIN_DOCUMENTS} are needed. Give more "
                "articles, each in its own file or row; about a hundred work well."
            )
        if any(not one.labels and "topic_confidences" in one.fields for one in kept):
            warn(
                "These rows are what `tag` printed. Their `topics` are guesses, and no labels are "
                "learned from them. Once they are corrected, rename that key to `labels`; or "
                "correct a sheet from `tag --review`."
            )
        return cls(kept, sampler.first_left_out)

    @cached_property
    def groups(self) -> np.ndarray:
        """Near duplicates share a number. In a set that is nearly all alike, nothing does."""
        if len(self.documents) < MIN_DOCUMENTS:
            return np.arange(len(self.documents))
        groups = duplicate_groups(self.documents)
        if groups.max() + 1 < MIN_DOCUMENTS or np.bincount(groups).max() > len(groups) / 2:
            return np.arange(len(groups))
        return groups

    def select(self, chosen: np.ndarray) -> list[Document]:
        return list(compress(self.documents, chosen))

    @property
    def sentences(self) -> int:
        return sum(len(document.sentences) for document in self.documents)
