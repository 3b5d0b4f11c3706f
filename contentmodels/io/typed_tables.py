"""Tables whose cells have types, from Parquet or from memory, as rows like those of a CSV file."""

import math
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import chain, islice
from os import PathLike
from typing import Any

from contentmodels.documents import Cluster, Document
from contentmodels.io import columns
from contentmodels.io.dates import column_orders
from contentmodels.io.rows import Row
from contentmodels.io.tables import SAMPLE_ROWS

IN_MEMORY = ""  # in place of a file's name
_MISSING_TYPES = ("NAType", "NaTType")  # of pandas
_EXACT_INTEGERS = 2**53  # a float above this may have lost digits
_LONGEST_BINARY_ID = 32  # bytes, as of a SHA-256

# A row's labels in a pandas index, by each level's name or else its number; and its cells.
Labelled = tuple[Mapping[Any, Any], dict[str, Any]]


def plain_cell(value: Any) -> Any:
    """Return what JSON would hold: None for any missing value, and a date as ISO 8601."""
    if isinstance(value, str):
        return str(value)
    if value is None or type(value).__name__ in _MISSING_TYPES:
        return None
    if getattr(getattr(value, "dtype", None), "kind", "") == "M":  # numpy's dates
        value = value.astype("datetime64[us]")
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        return plain_cell(value.tolist())
    match value:
        case float() if math.isnan(value):
            return None
        case float() if value.is_integer() and abs(value) <= _EXACT_INTEGERS:
            return int(value)  # pandas makes floats of a column of integers with a gap
        case int() | float() | Document() | Cluster() | PathLike():
            return value
        case date():
            return value.isoformat()
        case bytes():
            text = value.decode(errors="replace")
            is_text = "\ufffd" not in text and "".join(text.split()).isprintable()
            return text if is_text or len(value) > _LONGEST_BINARY_ID else value.hex()
        case Mapping():
            return {str(name): plain_cell(part) for name, part in value.items()}
        case list() | tuple():
            return [plain_cell(part) for part in value]
    return str(value)


def typed_rows(
    file: str,
    names: list[str],
    rows: Iterable[Labelled],
    wanted: str | None,
    dates: Iterable[object] = (),
) -> Iterator[Row]:
    """Find the column of text at once, and return the rows. `dates` is the column of dates.

    A row's labels are its id if it has none, and a label that has a name is also a column.
    """
    rows, place = iter(rows), file or "The table"
    sample = list(islice(rows, SAMPLE_ROWS))
    cells = [cells for _, cells in sample]
    column = columns.text_column(place, names, cells, wanted, in_memory=not file)
    has_words = any(isinstance(row[column], str) for row in cells)
    orders = column_orders(dates)

    def row(number: int, labelled: Labelled) -> Row:
        labels, values = labelled
        named = {name: label for name, label in labels.items() if isinstance(name, str)}
        label = "/".join(str(one) for one in labels.values() if one is not None)
        if has_words and isinstance(values[column], int | float):  # as a CSV file would hold it
            values[column] = str(values[column])
        where = f"{place}, row {number if file else label}"
        id = label or f"{file}:{number}"
        return Row(named | values, file, where, id, column, orders, in_table=True)

    return (row(number, one) for number, one in enumerate(chain(sample, rows), 1))
