"""Run one function over shards of the input, in order: here, on several cores, or on Dask."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from contentmodels.documents import Cluster, Document
from contentmodels.errors import ContentModelsError, SettingError, check_count
from contentmodels.io.inputs import Failure, Item
from contentmodels.parallel.outcome import Work, Workers

T = TypeVar("T")
R = TypeVar("R")

BATCH_SIZE = 64
_SHARDS_AHEAD = 3  # for each worker; it bounds memory however slowly results are taken


def batches(items: Iterable[T], size: int = BATCH_SIZE) -> Iterator[list[T]]:
    """Make shards of items that are already in memory."""
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch


@dataclass(frozen=True)
class Members:
    """A shard with its clusters opened up, for work that takes one document at a time."""

    shard: Iterable[Item]

    def __iter__(self) -> Iterator[Document | Failure]:
        for item in self.shard:
            yield from item.documents if isinstance(item, Cluster) else [item]


def map_items(
    work: Callable[[Any], R],
    shards: Iterable[Iterable[Any]],
    *,
    n_jobs: int | None = 1,
    scheduler: str | None = None,
    keep_going: bool = False,
) -> Iterator[R | Failure]:
    """Yield `work(item)` for each item of each shard, lazily and in input order.

    With `keep_going`, an item that cannot be worked on gives a `Failure` in its place.
    """
    each = partial(each_item, work, keep_going)
    return map_shards(each, shards, n_jobs=n_jobs, scheduler=scheduler)


def map_shards(
    work: Callable[[Any], Iterable[R]],
    shards: Iterable[Any],
    *,
    n_jobs: int | None = 1,
    scheduler: str | None = None,
) -> Iterator[R]:
    """Yield what `work(shard)` yields, shard after shard. `n_jobs=-1` uses every core.

    `work`, with any model in it, goes to each worker once. Warnings and errors arrive where
    they would in one process.
    """
    n_jobs = 1 if n_jobs is None else n_jobs  # as in scikit-learn
    if n_jobs != -1:
        check_count("The number of jobs (or -1 for every core)", n_jobs, most=1024)
    return _map_shards(work, iter(shards), n_jobs, scheduler)


def _map_shards(
    work: Callable[[Any], Iterable[R]], shards: Iterator[Any], n_jobs: int, scheduler: str | None
) -> Iterator[R]:
    # Neither one shard nor lines that come one by one are worth starting processes for.
    while scheduler is None:
        head = list(islice(shards, 1))
        if head and n_jobs != 1 and not _is_awaited(head[0]):
            head += islice(shards, 1)
        if not head:
            return
        if len(head) > 1:
            shards = chain(head, shards)
            break
        yield from work(head[0])
    with _start_workers(work, n_jobs, scheduler) as workers:
        pending: deque[Any] = deque()
        for shard in shards:
            pending.append(workers.submit(shard))
            while len(pending) > (0 if _is_awaited(shard) else workers.size * _SHARDS_AHEAD):
                yield from workers.wait(pending.popleft()).replay()
        while pending:
            yield from workers.wait(pending.popleft()).replay()


def _is_awaited(shard: Any) -> bool:
    """A shard may stand inside another, such as `Members`."""
    return getattr(getattr(shard, "shard", shard), "awaited", False)


def _start_workers(
    work: Work, n_jobs: int, scheduler: str | None
) -> AbstractContextManager[Workers]:
    if scheduler:
        from contentmodels.parallel.cluster import on_cluster

        return on_cluster(work, scheduler)
    from contentmodels.parallel.cores import on_cores

    return on_cores(work, n_jobs)


def each_item(
    work: Callable[[Any], R], keep_going: bool, shard: Iterable[Any]
) -> Iterator[R | Failure]:
    for item in shard:
        try:
            yield item if isinstance(item, Failure) else work(item)
        except ContentModelsError as error:
            if not keep_going or isinstance(error, SettingError):
                raise
            yield Failure(getattr(item, "id", ""), str(error))
