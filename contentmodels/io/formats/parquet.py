"""Parquet, through pyarrow, read as a stream."""

import io
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from contentmodels.io import columns
from contentmodels.io.formats.office import reading
from contentmodels.io.rows import Row
from contentmodels.io.source import Source
from contentmodels.io.typed_tables import Labelled, plain_cell, typed_rows

_BATCH_ROWS = 256
_UNNAMED_INDEX = "__index_level_"  # how pandas stores an index that has no name
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_PERIOD_UNITS: dict[str, Any] = {"Y-DEC": "Y", "M": "M", "D": "D", "h": "h", "min": "m", "s": "s"}


def read(source: Source) -> Iterator[Row]:
    with reading(source, "Parquet", extra="parquet"), source.open() as stream:
        from pyarrow.parquet import ParquetFile

        # Its table of contents is at its end, so a pipe or a gzipped file is read whole.
        can_seek = isinstance(source.place, Path) and isinstance(stream, io.BufferedReader)
        file = ParquetFile(stream if can_seek else io.BytesIO(source.data()))
        schema, partition = file.schema_arrow, _partition(source)
        stored_index = (schema.pandas_metadata or {}).get("index_columns", [])
        index = [name for name in stored_index if name in schema.names]
        names = [name for name in dict.fromkeys([*schema.names, *partition]) if name not in index]
        dated = [name for name in schema.names if columns.plain(name) == "date"][:1]
        dates = map(columns.date_of, _rows(file, dated)) if dated else ()
        rows = (_labelled(partition | row, index) for row in _rows(file, None))
        if ranged := _range_index(stored_index, file.metadata.num_rows):
            rows = ((label, row) for label, (_, row) in zip(ranged, rows, strict=True))
        yield from typed_rows(source.name, names, rows, source.options.text_column, dates)


def _partition(source: Source) -> dict[str, str | None]:
    """The columns by which a dataset is partitioned stand in its folders' names, as NAME=VALUE."""
    folders = source.place.parent.parts if isinstance(source.place, Path) else ()
    cells = (name.split("=", 1) for name in takewhile(lambda name: "=" in name, reversed(folders)))
    return {name: None if value == _NO_PARTITION else unquote(value) for name, value in cells}


def _range_index(stored_index: list[Any], size: int) -> Iterator[dict[Any, int]] | None:
    """Labels that pandas stores as a range. Mere row numbers, or a whole dataset's, are no ids."""
    match stored_index:
        case [{"kind": "range", "name": name, "start": start, "stop": stop, "step": step}]:
            labels = range(start, stop, step)
            if len(labels) == size and (name or labels != range(size)):
                return ({name or 0: label} for label in labels)
    return None


def _rows(file: Any, names: list[str] | None) -> Iterator[dict[str, Any]]:
    described = (file.schema_arrow.pandas_metadata or {}).get("columns", [])
    types = {one.get("field_name"): one.get("numpy_type") or "" for one in described}
    for batch in file.iter_batches(_BATCH_ROWS, columns=names, use_threads=False):
        cells = map(_values, batch.columns, (types.get(name, "") for name in batch.schema.names))
        for row in zip(*cells, strict=True):
            yield dict(zip(batch.schema.names, row, strict=True))


def _values(column: Any, pandas_type: str) -> list[Any]:
    import pyarrow

    if pyarrow.types.is_timestamp(column.type):  # Python's own dates hold no nanoseconds
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    if pandas_type.startswith("period["):
        unit = pandas_type.removeprefix("period[").removesuffix("]")
        return [None if count is None else _period(count, unit) for count in column.to_pylist()]
    return plain_cell(column.to_pylist())


def _period(count: int, unit: str) -> str:
    """pandas counts periods from 1970. Weeks and quarters are no dates, and are marked as such."""
    if unit in _PERIOD_UNITS:
        return str(np.datetime64(count, _PERIOD_UNITS[unit]))
    return f"period {count} of the kind {unit}"


def _labelled(row: dict[str, Any], index: list[str]) -> Labelled:
    labels = {
        level if name.startswith(_UNNAMED_INDEX) else name: row.pop(name)
        for level, name in enumerate(index)
    }
    return labels, row
