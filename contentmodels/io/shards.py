"""Shards: pieces of the input that are small to send, and that a worker reads for itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from contentmodels.documents import Cluster, Document
from contentmodels.errors import InputError, warn
from contentmodels.io.formats import Format, Record
from contentmodels.io.formats.jsonl import Window
from contentmodels.io.items import Failure, Fault, Item, NoTextError, Pause, ReadOptions
from contentmodels.io.rows import Row
from contentmodels.io.source import Source
from contentmodels.text import layout

SHARD_ITEMS = 64
SHARD_BYTES = 500_000


@dataclass(frozen=True)
class WholeFile:
    """A file that is one document."""

    source: Source
    format: Format

    def read(self) -> Iterator[Record]:
        for record in self.format.read(self.source):
            if isinstance(record, Document) and not record.text.strip():
                raise self.source.no_text()
            yield record


# Windows and files are read by the worker. Records come from what can only be read in order.
Part: TypeAlias = WholeFile | Window | Record


@dataclass(frozen=True)
class Shard:
    """A small, picklable piece of the input, which any worker can read by iterating over it."""

    parts: tuple[Part, ...]
    options: ReadOptions
    awaited: bool = False  # the next shard may not come until this one is answered

    def __iter__(self) -> Iterator[Item]:
        for record in (record for part in self.parts for record in _records(part)):
            try:
                yield self._item(record)
            except InputError as error:
                if not self.options.keep_going:
                    raise
                yield Failure(record.id, str(error))

    def _item(self, record: Record) -> Document | Cluster:
        if isinstance(record, Fault):
            raise record.error
        item = record.to_item(self.options) if isinstance(record, Row) else record
        if not self.options.lines:
            return item
        if isinstance(item, Cluster):
            return replace(item, documents=tuple(map(_line_by_line, item.documents)))
        return _line_by_line(item)


def _records(part: Part) -> Iterator[Record]:
    if not isinstance(part, WholeFile | Window):
        yield part
        return
    try:
        yield from (one for one in part.read() if not (isinstance(one, Row) and one.is_blank))
    except InputError as error:
        if isinstance(error, NoTextError) and part.source.in_folder:
            warn(f"Skipped {error}")
        else:
            yield Fault(part.source.name, error)


def _line_by_line(document: Document) -> Document:
    if document.spans is not None:
        return document
    return replace(document, spans=tuple(layout.lines(document.text)))


def pack(parts: Iterable[Part | Pause], options: ReadOptions) -> Iterator[Shard]:
    """Close a shard when it has SHARD_ITEMS items or SHARD_BYTES bytes, or the input pauses."""
    gathered: list[Part] = []
    items = size = 0
    for part in parts:
        if isinstance(part, Pause):
            yield Shard(tuple(gathered), options, awaited=True)
            gathered, items, size = [], 0, 0
            continue
        gathered.append(part)
        items += part.count if isinstance(part, Window) else 1
        size += _size(part)
        fatal = isinstance(part, Fault) and not options.keep_going
        if items >= SHARD_ITEMS or size >= SHARD_BYTES or fatal:
            yield Shard(tuple(gathered), options)
            gathered, items, size = [], 0, 0
    if gathered:
        yield Shard(tuple(gathered), options)


def _size(value: object) -> int:
    """About how much text a part holds."""
    match value:
        case Window():
            return value.size
        case WholeFile(Source(place=Path() as path)):
            return path.stat().st_size
        case Document():
            return len(value.text)
        case Cluster():
            return sum(map(_size, value.documents))
        case Row():
            return value.size
    return 0
