"""Rows of cells, from CSV or a spreadsheet: find the header, then the column with the text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from contentmodels.errors import InputError
from contentmodels.io import columns
from contentmodels.io.dates import column_orders
from contentmodels.io.items import Fault
from contentmodels.io.rows import Row
from contentmodels.text.form import has_full_stop
from contentmodels.text.numeric_dates import Orders

SAMPLE_ROWS = 200  # the first rows, by which a table's layout is judged
_DEEPEST_HEADER = 30
_LONGEST_NAME = 8  # words


class Cells(NamedTuple):
    """One row as it stands in the file, or the error that it gave."""

    where: str
    values: Sequence[str]
    error: InputError | None = None

    @property
    def filled(self) -> int:
        return sum(any(map(str.isalnum, value)) for value in self.values)


def find_header(sample: Sequence[Cells], wanted: str | None) -> tuple[int, bool]:
    """Return the header's place, and whether it names the text. Titles above it are narrower."""
    top = [(place, row) for place, row in enumerate(sample) if row.filled][:_DEEPEST_HEADER]
    short = [(place, row) for place, row in top if all(map(_could_be_name, row.values))]
    named = [(place, row) for place, row in short if columns.named_text_columns(row.values, wanted)]
    widest = max((row.filled for _, row in top), default=0)
    if named:
        return max(named, key=lambda one: one[1].filled)[0], True
    wide = [(place, row) for place, row in top if row.filled >= max(widest - 1, min(widest, 2))]
    return (wide[0][0] if wide else 0), False


def _could_be_name(cell: str) -> bool:
    words = len(cell.split(None, _LONGEST_NAME))
    return words <= _LONGEST_NAME and not (words > 1 and has_full_stop(cell))


@dataclass(frozen=True)
class Table:
    """What the first rows say about all of them."""

    file: str
    header: int
    names: list[str]
    text_column: str
    date_orders: Orders

    @classmethod
    def from_sample(
        cls, file: str, sample: Sequence[Cells], wanted: str | None, later: Iterable[Cells]
    ) -> "Table":
        """`later` is the rest of the rows, read only if the sample's dates are ambiguous."""
        header, _ = find_header(sample, wanted)
        where, cells, _ = sample[header]
        if not all(map(_could_be_name, cells)):
            raise next((row.error for row in sample if row.error), None) or InputError(
                f"{where}: the table has no header. Add a first row that names the columns, "
                "with 'text' above the text."
            )
        names = [cell.strip() or f"column {number}" for number, cell in enumerate(cells, 1)]
        rows = [dict(zip(names, row.values, strict=False)) for row in sample[header + 1 :]]
        column = columns.text_column(where, names, rows, wanted)
        rest = (dict(zip(names, row.values, strict=False)) for row in later)
        orders = column_orders(map(columns.date_of, chain(rows, rest)))
        return cls(file, header, names, column, orders)

    def rows(self, body: Iterable[Cells], numbers: Iterator[int]) -> Iterator[Row | Fault]:
        """Yield the rows below the header, but for blank ones and repeats of the header."""
        for cells in body:
            if not cells.error and (not cells.filled or self._is_header(cells)):
                continue
            id = f"{self.file}:{next(numbers)}"
            if error := cells.error or self._overflow(cells):
                yield Fault(id, error)
            else:
                values = dict(zip(self.names, cells.values, strict=False))
                yield Row(
                    values,
                    self.file,
                    cells.where,
                    id,
                    self.text_column,
                    self.date_orders,
                    in_table=True,
                )

    def _is_header(self, cells: Cells) -> bool:
        return [cell.strip() for cell in cells.values] == self.names

    def _overflow(self, cells: Cells) -> InputError | None:
        if not any(cell.strip() for cell in cells.values[len(self.names) :]):
            return None
        return InputError(
            f"{cells.where}: {len(cells.values)} cells under a header of {len(self.names)}. "
            "Put a text that holds the separator in double quotes, or name the extra column."
        )
