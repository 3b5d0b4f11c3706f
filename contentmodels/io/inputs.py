"""From files, folders and standard input to documents and clusters."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from contentmodels.documents import Cluster, Document, TableLike, iter_documents
from contentmodels.errors import InputError, warn
from contentmodels.io.folders import walk
from contentmodels.io.formats import FORMATS, UnknownFormatError, format_of, jsonl
from contentmodels.io.frames import holds_rows, records_in, values_in
from contentmodels.io.items import Failure, Fault, Item, NoTextError, Pause, ReadOptions
from contentmodels.io.outputs import written_by_us
from contentmodels.io.rows import Row
from contentmodels.io.shards import SHARD_BYTES, SHARD_ITEMS, Part, Shard, WholeFile, pack
from contentmodels.io.source import Source

__all__ = [
    "Failure",
    "Inputs",
    "Item",
    "ReadOptions",
    "Shard",
    "iter_items",
    "plan_shards",
    "read_documents",
    "read_items",
]

Inputs: TypeAlias = str | PathLike[str] | Iterable[str | PathLike[str]] | TableLike

_STDIN = "-"
_STRAYS_NAMED = 5
_NAMES_COMPARED = 1000


def read_documents(
    inputs: Inputs,
    *,
    encoding: str | None = None,
    text_column: str | None = None,
    language: str = "en",
    lines: bool = False,
) -> list[Document]:
    """Read files, folders, "-" (standard input) or a table. A cluster gives its documents.

    `text_column` picks the text among a row's fields, and `lines` makes each line a sentence.
    """
    items = read_items(
        inputs, encoding=encoding, text_column=text_column, language=language, lines=lines
    )
    return list(iter_documents(items))


def read_items(
    inputs: Inputs,
    *,
    encoding: str | None = None,
    text_column: str | None = None,
    language: str = "en",
    lines: bool = False,
) -> list[Document | Cluster]:
    """Read as `read_documents` does, but keep each cluster whole, with its query and references."""
    items = iter_items(inputs, ReadOptions(encoding, text_column, language, lines))
    return [item for item in items if not isinstance(item, Failure)]


def iter_items(inputs: Inputs, options: ReadOptions) -> Iterator[Item]:
    """Yield the items one at a time; with `options.keep_going`, a Failure for a bad one."""
    for shard in plan_shards(inputs, options):
        yield from shard


def plan_shards(inputs: Inputs, options: ReadOptions) -> Iterator[Shard]:
    """Cut the input into shards, lazily and in order. A file's depend on it alone.

    A mistyped name is refused at once. Any other error waits for its place in a shard.
    """
    if holds_rows(inputs):
        return pack(records_in(inputs, options.text_column), options)
    names = _names(values_in(inputs))
    if not options.keep_going:
        for name in names:
            _check_exists(name)
    return pack((part for name in names for part in _input_parts(name, options)), options)


def _names(inputs: Inputs) -> list[str]:
    alone = isinstance(inputs, str | bytes | PathLike) or not isinstance(inputs, Iterable)
    given = [inputs] if alone else list(inputs)  # type: ignore[arg-type]
    if not given:
        raise InputError("No input was given. Name a file or a folder, or - for standard input.")
    for one in given:
        if not isinstance(one, str | PathLike):
            raise InputError(f"An input is a file's or folder's name, not {type(one).__name__}.")
    return [os.fspath(one) for one in given]  # type: ignore[arg-type]


def _check_exists(name: str) -> None:
    if name == _STDIN or os.path.exists(name):  # noqa: PTH110 (unlike Path's, it never raises)
        return
    folder, file = os.path.split(name)
    near: list[str] = []
    with suppress(OSError, ValueError):
        beside = [path.name for path in islice(Path(folder).iterdir(), _NAMES_COMPARED)]
        near = get_close_matches(file, beside, 1, 0.8)
    remedy = f"Did you mean {Path(folder, near[0])}?" if near else "Check the path."
    raise InputError(f"{name[:200]}: no such file or folder. {remedy}")


def _input_parts(name: str, options: ReadOptions) -> Iterator[Part | Pause]:
    try:
        _check_exists(name)
        path = Path(name)
        if name == _STDIN:
            yield from _parts(Source.from_pipe("stdin", _standard_input(), options))
        elif path.is_dir():
            yield from _folder_parts(path, options)
        elif path.is_file():
            yield from _parts(Source(name, path.absolute(), options))
        else:
            with Source(name, path, options).open() as pipe:
                yield from _parts(Source.from_pipe(name, pipe, options))
    except InputError as error:
        yield Fault(name, error)


def _standard_input() -> io.BufferedIOBase:
    if sys.stdin is None or sys.stdin.closed:
        raise InputError("Standard input is closed. Pipe a text in, or name a file.")
    return getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())


def _folder_parts(folder: Path, options: ReadOptions) -> Iterator[Part | Pause]:
    strays: list[str] = []
    found = False

    def skip(path: Path, reason: str) -> None:
        strays.append(f"{path.relative_to(folder)} ({reason})")

    for path in walk(folder, skip):
        kind = written_by_us(path)
        if kind and not (options.results_too and kind == "table of results"):
            skip(path, f"a {kind} that contentmodels wrote")
            continue
        try:
            for part in _parts(Source(str(path), path.absolute(), options, in_folder=True)):
                found = True
                yield part
        except NoTextError:
            skip(path, "no text")
        except _TopicsInFolderError:
            skip(path, "a topic file: name it to get its clusters")
        except UnknownFormatError:
            skip(path, "binary or of an unknown format")
        except InputError as error:
            found = True
            yield Fault(str(path), error)
    more = f" and {len(strays) - _STRAYS_NAMED:,} more" if len(strays) > _STRAYS_NAMED else ""
    note = f"Skipped {', '.join(strays[:_STRAYS_NAMED])}{more}." if strays else ""
    if not found:
        raise NoTextError(f"{folder}: this folder holds no text. {note or 'Check the path.'}")
    if note:
        warn(f"{folder}: {note}")


class _TopicsInFolderError(InputError):
    """Its documents lie in the same folder, and would be read twice."""


def _parts(source: Source) -> Iterator[Part | Pause]:
    """Leave to the workers what they can read for themselves, and read the rest here."""
    format = format_of(source)
    if format is FORMATS["topics"] and source.in_folder:
        raise _TopicsInFolderError
    parts: Iterable[Part | Pause]
    if format.one_document and isinstance(source.place, Path):
        parts = [WholeFile(source, format)]
    elif format is FORMATS["jsonl"]:
        parts = jsonl.windows(source, SHARD_ITEMS, SHARD_BYTES)
    else:
        parts = format.read(source)
    found = False
    for part in parts:
        if not (isinstance(part, Row) and part.is_blank):
            found |= not isinstance(part, Pause)
            yield part
    if not found:
        raise source.no_text("It has no rows, or only blank ones.")
