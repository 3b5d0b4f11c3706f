"""How each candidate reads out of its place, judged in its document and whatever the query."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import islice

import numpy as np

from contentmodels.documents import Document, body_indices
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.flaws import (
    Flaw,
    dangles,
    find_flaw,
    is_caption,
    is_sentence,
    is_within_quotation,
)
from contentmodels.summarization.sentences.names import cold_names, introduces

_MIN_WORDS_ALONE = 8  # that a sentence needs to stand among those of other documents
_LINKING = frozenset(("also", "however"))
_LINK_REACH = 6  # words from the start within which one of those points to the sentence before
_MAX_INTRODUCERS = 300  # chosen sentences that are searched for a full name
_MAX_FRONT_MATTER = 6  # lines of headline, byline and dateline


class Readability:
    """A sentence is judged when it is first asked about, which few ever are."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._cold_names: dict[int, frozenset[str]] = {}
        self._flaws: dict[int, Flaw] = {}

    def flaw(self, i: int) -> Flaw:
        """What is wrong with sentence i as part of a summary."""
        if i not in self._flaws:
            self._flaws[i] = self._find_flaw(i)
        return self._flaws[i]

    def names_unexplained(self, i: int, others: Iterable[int]) -> list[str]:
        """The short names in sentence i that none of the others gives in full before it."""
        candidates = self._candidates
        if i not in self._cold_names:
            sentence, document = candidates.sentences[i], candidates.documents[candidates.source[i]]
            self._cold_names[i] = (
                cold_names(sentence.text, document.text, sentence.start)
                if candidates.language == "en"
                else frozenset()
            )
        if not self._cold_names[i]:
            return []
        before = [
            candidates.sentences[j].text
            for j in islice(others, _MAX_INTRODUCERS)
            if j < i or candidates.source[j] != candidates.source[i]
        ]
        return [
            name for name in self._cold_names[i] if not any(introduces(one, name) for one in before)
        ]

    @cached_property
    def front_matter(self) -> np.ndarray:
        """(documents,): how many headlines and bylines stand before each document's body."""
        runs = zip(self._candidates.document_starts, self._candidates.document_sizes, strict=True)
        return np.array([self._count_front_matter(int(first), size) for first, size in runs], int)

    @cached_property
    def position(self) -> np.ndarray:
        """Each sentence's place in its document, not counting headlines and bylines at the top."""
        return np.maximum(self._candidates.index - self.front_matter[self._candidates.source], 0)

    def needs_previous(self, i: int) -> bool:
        """Tell whether sentence i leans on the one before it, whatever else is wrong with it."""
        if self._candidates.index[i] == 0 or self.flaw(i - 1) == Flaw.BOILERPLATE:
            return False
        if self.flaw(i) == Flaw.FRAGMENT and self._candidates.language == "en":
            return dangles(self._candidates.sentences[i].text)
        return self.flaw(i) == Flaw.DANGLING

    def needed(self, i: int, chosen: Collection[int] = ()) -> list[int]:
        """The earlier sentences that sentence i needs beside the chosen ones, likeliest first."""
        return [i - 1] if self.needs_previous(i) and i - 1 not in chosen else []

    def is_front_matter(self, i: int) -> bool:
        return bool(self._candidates.index[i] < self.front_matter[self._candidates.source[i]])

    def _count_front_matter(self, first: int, size: int) -> int:
        for i in range(first, first + min(size, _MAX_FRONT_MATTER)):
            if self.flaw(i) != Flaw.BOILERPLATE and is_sentence(self._candidates.sentences[i].text):
                return i - first
        return 0

    def _find_flaw(self, i: int) -> Flaw:
        candidates = self._candidates
        sentence, source = candidates.sentences[i], candidates.source[i]
        if sentence.end in self._heading_ends[source]:
            return Flaw.BOILERPLATE
        opens_document = candidates.index[i] == 0 or candidates.lost_dateline(i)
        length = sum(token[0].isalnum() for token in candidates.tokens[i])
        flaw = find_flaw(sentence.text, length, opens_document, candidates.language)
        if flaw or opens_document:
            return flaw
        if is_within_quotation(sentence, candidates.documents[source].text):
            return Flaw.FRAGMENT
        if candidates.index[i] == 1 and candidates.language == "en":
            lead = candidates.sentences[i - 1].text
            if is_sentence(lead) and is_caption(sentence.text, lead):
                return Flaw.FRAGMENT
        # Among sentences from other documents, these have lost what they refer to.
        several = len(candidates.documents) > 1
        if several and (
            length < _MIN_WORDS_ALONE or not _LINKING.isdisjoint(candidates.tokens[i][:_LINK_REACH])
        ):
            return Flaw.DANGLING
        return Flaw.NONE

    @cached_property
    def _heading_ends(self) -> list[set[int]]:
        return [_heading_ends(document) for document in self._candidates.documents]


def _heading_ends(document: Document) -> set[int]:
    """Where each sentence ends that is a marked-up heading, or a part of one."""
    if not document.headings:
        return set()
    body = set(body_indices(document))
    return {sentence.end for i, sentence in enumerate(document.sentences) if i not in body}
