"""Learning from more documents than fit in memory, shard by shard.

One pass draws a bounded sample, on which the model is fitted. If documents are left over, a second
pass decodes them and adds their counts. Those are whole numbers, so their sum is the same on any
number of workers.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from contentmodels.documents import Document, as_document, without_headings
from contentmodels.errors import SkippedItemWarning, warn
from contentmodels.io.inputs import Failure, Item
from contentmodels.model.emissions.counts import BigramCounts
from contentmodels.model.engine import HmmlearnEngine
from contentmodels.model.hmm import Hmm, by_document
from contentmodels.model.training.training_set import SampleKey, Sampler, TrainingSet
from contentmodels.model.transitions import count_transitions
from contentmodels.parallel import Members, map_shards
from contentmodels.progress import track

_MERGE_EVERY = 64  # shards; merging after each would cost time quadratic in the archive


@dataclass(frozen=True)
class Archive:
    """Shards of documents that can be read more than once, and where to work on them."""

    shards: Sequence[Iterable[Item]]
    n_jobs: int | None = 1
    scheduler: str | None = None

    def sample(self, language: str, key: SampleKey) -> TrainingSet:
        sampler = Sampler(key)
        # Each shard leaves with the bound known by then, so workers send back few documents.
        asked = ((shard, sampler.first_left_out) for shard in track(self.shards, "Reading"))
        work = partial(_candidates, language, key)
        for item in map_shards(work, asked, n_jobs=self.n_jobs, scheduler=self.scheduler):
            if isinstance(item, Failure):
                warn(f"Skipped: {item.error}", SkippedItemWarning)
            else:
                sampler.add(item)
        return TrainingSet.of(sampler)

    def add_counts(self, hmms: Sequence[Hmm], key: SampleKey, first_left_out: int) -> list[Hmm]:
        """Return the HMMs with the counts of the documents outside their sample added."""
        work = partial(_count, hmms, key, first_left_out)
        shards = track(self.shards, "Counting")
        parts: list[list[BigramCounts]] = [[] for _ in hmms]
        moves = [np.zeros_like(hmm.transitions.counts) for hmm in hmms]
        for number, bigrams, shard_moves in map_shards(
            work, shards, n_jobs=self.n_jobs, scheduler=self.scheduler
        ):
            parts[number].append(bigrams)
            moves[number] += shard_moves
            if len(parts[number]) > _MERGE_EVERY:
                parts[number] = [BigramCounts.total(parts[number])]
        return list(map(Hmm.with_more_counts, hmms, map(BigramCounts.total, parts), moves))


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
    hmms: Sequence[Hmm], key: SampleKey, first_left_out: int, shard: Iterable[Item]
) -> Iterator[tuple[int, BigramCounts, np.ndarray]]:
    """Yield each HMM's number, and its bigram and transition counts. They share a vocabulary."""
    vocabulary = hmms[0].vocabulary
    copies = (  # so that the caller's documents do not each keep their tokens
        replace(item, language=vocabulary.language)
        for item in Members(shard)
        if isinstance(item, Document) and key(item) >= first_left_out
    )
    if documents := [one for one in map(without_headings, copies) if one.sentences]:
        encoded = vocabulary.encode(documents)
        for number, hmm in enumerate(hmms):
            scores = by_document(hmm.temper * hmm.log_likelihoods(documents), documents)
            paths = HmmlearnEngine(hmm.transitions).paths(scores)
            membership = np.eye(hmm.states)[np.concatenate(paths)]
            bigrams = BigramCounts.of(encoded, len(vocabulary), membership)
            yield number, bigrams, count_transitions(paths, hmm.states)
