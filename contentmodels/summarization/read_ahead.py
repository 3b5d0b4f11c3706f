"""Summarise many short articles a step at a time, which is far quicker than an article at a time.

One step's code and tables then stay in the processor's cache. No result changes.
"""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import Any

from contentmodels.documents import Document
from contentmodels.errors import ContentModelsError
from contentmodels.parallel import BATCH_SIZE
from contentmodels.summarization.methods.learned import choose_each
from contentmodels.summarization.pipeline import summary_of, task_of
from contentmodels.summarization.settings import SummarySettings

_LONGEST = 20_000  # characters; a longer text gains nothing, and would hold its memory longer
_METHOD = "learned"
_OF_DOCUMENT = ("sentences", "tokens", "terms", "boilerplate", "readings")
_LET_GO = ("tokens", "terms", "readings")
_OF_TASK = ("readability.forms", "similarity.vectors", "essentials")


def read_ahead(shards: Iterable[Any], settings: SummarySettings) -> Iterable[Any]:
    """For summaries with no model, by the default method. Other requests are left as they are."""
    is_asked = settings.query or settings.known or settings.only_answers or settings.shorten
    is_plain = settings.method in (None, _METHOD) and not is_asked
    return (_ReadAhead(shard, settings) for shard in shards) if is_plain else shards


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A batch makes many objects and no cycles. To search them for one costs a tenth more."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@dataclass(frozen=True)
class _ReadAhead:
    """A shard in which each short document has become its `Summary`."""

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

    @_collector_paused()
    def _read(self, items: list[Any]) -> list[Any]:
        short = [one for one in items if isinstance(one, Document) and len(one.text) <= _LONGEST]
        unread = [one for one in short if "tokens" not in vars(one)]
        with suppress(ContentModelsError):  # it comes again in its own item's turn
            for step in map(attrgetter, _OF_DOCUMENT):
                for document in short:
                    step(document)
            tasks = [task_of(one, self.settings) for one in short]
            tasks = [task for task in tasks if task.candidates.n_words.any()]
            for step in map(attrgetter, _OF_TASK):
                for task in tasks:
                    step(task)
            choices = choose_each(tasks, self.settings) if tasks else []
            made = {
                id(task.documents[0]): summary_of(
                    task, choice, _METHOD, self.settings, task.documents[0].id
                )
                for task, choice in zip(tasks, choices, strict=True)
            }
            for document in unread:  # a summary keeps its text, but need not keep all that was read
                for name in _LET_GO:
                    vars(document).pop(name, None)
            return [made.get(id(one), one) for one in items]
        return items
