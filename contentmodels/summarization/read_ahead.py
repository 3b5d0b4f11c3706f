"""Read many short articles a step at a time, which is far quicker than an article at a time.

One step's code and tables then stay in the processor's cache. No result changes.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import Any

from contentmodels.documents import Document
from contentmodels.errors import ContentModelsError
from contentmodels.parallel import BATCH_SIZE
from contentmodels.summarization.pipeline import task_of
from contentmodels.summarization.selection import ranking
from contentmodels.summarization.sentences import worth
from contentmodels.summarization.settings import SummarySettings

_LONGEST = 20_000  # characters; a longer text gains nothing, and would hold its memory longer
_SURELY_READ = 3  # sentences of most worth
_OF_DOCUMENT = ("sentences", "tokens", "terms", "boilerplate", "readings")
_OF_TASK = ("readability.forms", "similarity.vectors", "essentials")


def read_ahead(shards: Iterable[Any], settings: SummarySettings) -> Iterable[Any]:
    """For summaries with no model. Other methods and requests would not use all that is read."""
    is_plain = settings.method in (None, "learned") and not (settings.query or settings.known)
    return (_ReadAhead(shard, settings) for shard in shards) if is_plain else shards


@dataclass(frozen=True)
class _ReadAhead:
    """A shard in which each short document has become its `Task`."""

    shard: Iterable[Any]
    settings: SummarySettings

    def __iter__(self) -> Iterator[Any]:
        stream = iter(self.shard)
        while True:
            items: list[Any] = []
            try:
                items.extend(islice(stream, BATCH_SIZE))
            except ContentModelsError:  # what stood before a bad item is still summarised
                yield from items
                raise
            if not items:
                return
            yield from self._read(items)

    def _read(self, items: list[Any]) -> list[Any]:
        short = [one for one in items if isinstance(one, Document) and len(one.text) <= _LONGEST]
        with suppress(ContentModelsError):  # it comes again in its own item's turn
            for step in map(attrgetter, _OF_DOCUMENT):
                for document in short:
                    step(document)
            tasks = {id(one): task_of(one, self.settings) for one in short if one.sentences}
            for step in map(attrgetter, _OF_TASK):
                for task in tasks.values():
                    step(task)
            judged = worth.judge(list(tasks.values()))
            for task, (_, values) in zip(tasks.values(), judged, strict=True):
                task.readability.needs.read(ranking(values)[:_SURELY_READ])
            return [tasks.get(id(one), one) for one in items]
        return items
