"""Learning from more documents than fit in memory, shard by shard.

One pass draws a bounded sample, on which the model is fitted. If documents are left over, a second
pass decodes them and adds their counts. Those are whole numbers, so their sum is the same on any
number of workers.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from contentmodels.copies import fingerprints
from contentmodels.documents import Document, as_document, without_headings
from contentmodels.errors import SkippedItemWarning, warn
from contentmodels.io.inputs import Failure, Item
from contentmodels.model.emissions.counts import BigramCounts
from contentmodels.model.engine import HmmlearnEngine
from contentmodels.model.hmm import Hmm, by_document
from contentmodels.model.training.training_set import MIN_DOCUMENTS, SampleKey, Sampler, TrainingSet
from contentmodels.model.transitions import count_transitions
from contentmodels.parallel import Members, map_shards
from contentmodels.progress import track

_MERGE_EVERY = 64  # shards; merging after each would cost time quadratic in the archive


T = TypeVar("T")


def without_failures(items: Iterable[T | Failure]) -> Iterator[T]:
    """Warn of each item that failed, and yield the others."""
    for item in items:
        if isinstance(item, Failure):
            warn(f"Skipped: {item.error}", SkippedItemWarning)
        else:
            yield item


@dataclass(frozen=True)
class Archive:
    """Shards of documents that can be read more than once, and where to work on them."""

    shards: Sequence[Iterable[Item]]
    n_jobs: int | None = 1
    scheduler: str | None = None

    def sample(self, language: str, key: SampleKey, least: int = MIN_DOCUMENTS) -> TrainingSet:
        sampler = Sampler(key)
        # Each shard leaves with the bound known by then, so workers send back few documents.
        asked = ((shard, sampler.first_left_out) for shard in track(self.shards, "Reading"))
        work = partial(_candidates, language, key)
        found = map_shards(work, asked, n_jobs=self.n_jobs, scheduler=self.scheduler)
        for document in without_failures(found):
            sampler.add(document)
        return TrainingSet.of(sampler, least)

    def add_counts(
        self, hmms: Sequence[Hmm], key: SampleKey, first_left_out: int, known: Collection[int] = ()
    ) -> tuple[list[Hmm], np.ndarray]:
        """Add the counts of the documents outside the sample, and return their fingerprints too.

        Those whose fingerprints are `known` are passed over.
        """
        work = partial(_count, hmms, key, first_left_out, frozenset(known))
        shards = track(self.shards, "Counting")
        # Each HMM's own counts come first, so that there is a total even if no others come.
        parts = [[hmm.emissions[0].counts] for hmm in hmms]
        moves = [hmm.transitions.counts.copy() for hmm in hmms]
        counted = [fingerprints([])]
        for marks, counts in map_shards(work, shards, n_jobs=self.n_jobs, scheduler=self.scheduler):
            counted.append(marks)
            for number, (bigrams, shard_moves) in enumerate(counts):
                parts[number].append(bigrams)
                moves[number] += shard_moves
                if len(parts[number]) > _MERGE_EVERY:
                    parts[number] = [BigramCounts.total(parts[number])]
        totals = map(Hmm.with_counts, hmms, map(BigramCounts.total, parts), moves)
        return list(totals), np.unique(np.concatenate(counted))


def _candidates(
    language: str, key: SampleKey, asked: tuple[Iterable[Item], int | None]
) -> Iterator[Document | Failure]:
    shard, bound = asked
    for item in Members(shard):
        if isinstance(item, Failure):
            yield item
        elif bound is None or key(item) < bound:
            yield as_document(item, language)


def _count(
    hmms: Sequence[Hmm],
    key: SampleKey,
    first_left_out: int,
    known: frozenset[int],
    shard: Iterable[Item],
) -> Iterator[tuple[np.ndarray, list[tuple[BigramCounts, np.ndarray]]]]:
    """Yield the fingerprints, and each HMM's bigram and transition counts, of one vocabulary."""
    vocabulary = hmms[0].vocabulary
    copies = (  # so that the caller's documents do not each keep their tokens
        replace(item, language=vocabulary.language)
        for item in Members(shard)
        if isinstance(item, Document) and key(item) >= first_left_out
    )
    unknown = (one for one in copies if fingerprints([one])[0] not in known)
    if documents := [one for one in map(without_headings, unknown) if one.sentences]:
        encoded, counts = vocabulary.encode(documents), []
        for hmm in hmms:
            scores = by_document(hmm.log_likelihoods(documents), documents)
            paths = HmmlearnEngine(hmm.transitions).paths(list(map(hmm.in_order, scores)))
            membership = np.eye(hmm.states)[np.concatenate(paths)]
            bigrams = BigramCounts.of(encoded, len(vocabulary), membership)
            counts.append((bigrams, count_transitions(paths, hmm.states)))
        yield fingerprints(documents), counts
