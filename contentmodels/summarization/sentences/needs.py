"""Which earlier sentences a sentence needs, and how badly a reader would miss them.

Each of a sentence's references may be a *need*, and so may the sentence before it and the earlier
one on its subject. Learned trees give each need a `rate`. The chance that a reader is confused is
1 - exp(-Σ rate), over the needs that no other sentence of the summary meets.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from contentmodels.english.antecedents import Link, introduced_by
from contentmodels.english.reading import SentenceReading, find_together
from contentmodels.summarization.learning.background import general_frequencies
from contentmodels.summarization.learning.editor import editor
from contentmodels.summarization.sentences.candidates import Candidates

CONTEXT = ("before", "subject")
FORMS = (*CONTEXT, "pronoun", "definite", "demonstrative", "name", "connective")
_OF_NEED = ("form", "sources", "distance", "shared terms", "nearest only")
_OF_LINK = ("chance", "specified", "place", "words", "frequency", "quoted", "speaker")
_OF_SENTENCE = (
    "terms",
    "terms of the opening",
    "new terms",
    "names",
    "references",
    "first reference",
    "quoted share",
    "has a speaker",
)
FEATURES = (*_OF_NEED, *_OF_LINK, *_OF_SENTENCE)

_WORTH_NAMING = 0.25  # the least that a sentence must take off another's risk
_REACH = 12  # earlier sentences that are searched for the one on the same subject
_FAR = 40  # tokens; where a sentence has no reference, its first counts as standing here


class Need(NamedTuple):
    """Any of the `sources` meets it, and so does another document's sentence that names `key`."""

    form: str
    sources: tuple[int, ...]
    key: str = ""
    rate: float = 0.0


class Needs:
    """A sentence is read when it is first asked about. Only English sentences have needs."""

    def __init__(self, candidates: Candidates, position: np.ndarray) -> None:
        self._candidates, self._position = candidates, position
        self._needs: dict[int, list[Need]] = {}
        self._named: dict[int, frozenset[str]] = {}

    def of(self, i: int) -> list[Need]:
        if i not in self._needs:
            self.read([i])
        return self._needs[i]

    def read(self, sentences: Iterable[int]) -> None:
        self.read_together([(self, sentences)])

    @staticmethod
    def read_together(asked: Sequence[tuple["Needs", Iterable[int]]]) -> None:
        """Weigh the needs of some sentences of each task at once, which is quicker."""
        unread = [(one, i) for one, sentences in asked for i in sentences if i not in one._needs]
        find_together([one._candidates.readings[i] for one, i in unread if one._position[i]])
        found = [list(one.unweighed(i)) for one, i in unread]
        rows = [row for own in found for _, row in own]
        rates = iter(np.exp(editor().needs.predict(np.array(rows, float))).tolist() if rows else ())
        for (one, i), own in zip(unread, found, strict=True):
            one._needs[i] = [Need(*need[:-1], next(rates)) for need, _ in own]

    def meets(self, j: int, need: Need, i: int) -> bool:
        """Tell whether sentence j meets a need of sentence i."""
        if self._source[j] == self._source[i]:
            return j in need.sources
        return bool(need.key) and need.key in self._named_in(j)

    def unmet(self, i: int, others: Collection[int]) -> list[Need]:
        return [one for one in self.of(i) if not any(self.meets(j, one, i) for j in others)]

    def risk(self, i: int, others: Collection[int] = ()) -> float:
        """The chance that sentence i confuses a reader who has seen only the others."""
        return 1 - math.exp(-sum(need.rate for need in self.unmet(i, others)))

    def table(
        self, sentences: list[int], read: Collection[int]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The needs of some sentences, less those that the ones already `read` meet.

        Return each need's owner, as a place in `sentences`; which of them meet it, as (sentences,
        needs); and its rate.
        """
        self.read(sentences)
        found = [(n, need) for n, i in enumerate(sentences) for need in self.unmet(i, read)]
        place, naming = {i: n for n, i in enumerate(sentences)}, defaultdict(list)
        if len(self._candidates.documents) > 1:
            for j in sentences:
                for key in self._named_in(j):
                    naming[key].append(j)
        meets = np.zeros((len(sentences), len(found)), bool)
        for column, (n, need) in enumerate(found):
            for j in (*need.sources, *naming.get(need.key, ())):
                if j in place and self.meets(j, need, sentences[n]):
                    meets[place[j], column] = True
        owners = np.array([n for n, _ in found], int)
        return owners, meets, np.array([need.rate for _, need in found])

    def leanings(self, chosen: list[int]) -> Iterator[tuple[int, int, float]]:
        """Each (i, j, chance) where the chosen j is what the chosen i would most likely miss."""
        for i in chosen:
            met = {j: self.risk(i) - self.risk(i, [j]) for j in chosen if j != i}
            if met and met[j := max(met, key=met.__getitem__)] > _WORTH_NAMING:
                yield i, j, met[j]

    @staticmethod
    def likeliest_source(needs: Iterable[Need]) -> int:
        """The sentence that meets the most of these needs, by their rates."""
        met: dict[int, float] = defaultdict(float)
        for need in needs:
            for j in need.sources:
                met[j] += need.rate
        return max(met, key=met.__getitem__)

    def _named_in(self, j: int) -> frozenset[str]:
        if j not in self._named:
            self._named[j] = introduced_by(self._candidates.readings[j])
        return self._named[j]

    def unweighed(self, i: int) -> Iterator[tuple[Need, list[float]]]:
        """Each need that sentence i may have, with its `FEATURES`."""
        position, readings = int(self._position[i]), self._candidates.readings
        if not position or not readings[i].is_english:
            return
        reading, opening = readings[i], readings[i - position]
        earlier = range(i - 1, i - 1 - min(position, _REACH), -1)
        of_sentence = _of_sentence(reading, opening, [readings[j] for j in earlier])

        def row(form: str, sources: Sequence[int], is_nearest: bool = False) -> list[float]:
            nearest = sources[0] if sources else i - 1
            shared = len(reading.terms & readings[nearest].terms - opening.terms)
            return [FORMS.index(form), len(sources), i - nearest, shared, is_nearest]

        no_link, own_terms = [0.0] * len(_OF_LINK), reading.terms - opening.terms
        yield Need("before", (i - 1,)), [*row("before", [i - 1]), *no_link, *of_sentence]
        alike = max(earlier, key=lambda j: len(own_terms & readings[j].terms))
        if alike != i - 1:
            yield Need("subject", (alike,)), [*row("subject", [alike]), *no_link, *of_sentence]
        for reference in reading.references:
            link = self._candidates.link(i, reference)
            form, sources = reference.form, link.sources
            key = reference.key if form in ("definite", "name") else ""
            rest = [*_of_link(link, reading), *of_sentence]
            yield Need(form, sources or (i - 1,), key), [*row(form, sources), *rest]
            if len(sources) > 1:
                yield Need(form, sources[:1], key), [*row(form, sources, True), *rest]

    @cached_property
    def _source(self) -> list[int]:
        return self._candidates.source.tolist()


def _of_link(link: Link, reading: SentenceReading) -> list[float]:
    reference = link.reference
    return [
        link.need,
        reference.is_specified,
        reference.start,
        reference.end - reference.start,
        general_frequencies([reference.key], "en")[0],
        reading.is_quoted(reference.start),
        any(one.start <= reference.start < one.end for one in reading.speakers),
    ]


def _of_sentence(
    reading: SentenceReading,
    opening: SentenceReading,
    earlier: list[SentenceReading],
) -> list[float]:
    terms, references = reading.terms, reading.references
    return [
        len(terms),
        len(terms & opening.terms),
        len(terms.difference(*(one.terms for one in earlier))) / max(len(terms), 1),
        len(reading.names),
        len(references),
        references[0].start if references else _FAR,
        reading.quoted_share,
        bool(reading.speakers),
    ]
