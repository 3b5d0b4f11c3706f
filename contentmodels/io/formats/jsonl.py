"""JSON Lines: one row a line, read as a stream or in windows that workers read for themselves."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from contentmodels.errors import InputError
from contentmodels.io.dates import column_orders
from contentmodels.io.items import Fault, Pause
from contentmodels.io.rows import Row
from contentmodels.io.source import MAX_LINE_LENGTH, Source
from contentmodels.text.numeric_dates import Orders

_SMALL_FILE = 20_000
_DATE_FIELD = re.compile(r'"(?:date|Date|DATE)"\s*+:\s*+"([^"]*+)"')
# NaN and Infinity, which pandas and Python write for a missing value, are read as null.
DECODER = json.JSONDecoder(parse_constant=lambda _: None)


def invalid_json(where: str, error: Exception, remedy: str) -> InputError:
    cause = "nested too deeply, or with too long a number"
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at')}: column {error.colno}"
    return InputError(f"{where}: not valid JSON ({cause}). {remedy}")


def read(source: Source) -> Iterator[Row | Fault]:
    encoding = source.line_encoding()
    return _rows(source, source.lines(encoding), encoding, _date_orders(source, encoding), 1)


def _date_orders(source: Source, encoding: str) -> Orders:
    """Look for the dates without parsing the rows, which is left to the workers."""
    fields = map(_DATE_FIELD.search, source.preview(encoding))
    return column_orders(field and field[1].replace("\\/", "/") for field in fields)


def _rows(
    source: Source, lines: Iterable[str], encoding: str, date_orders: Orders, first: int
) -> Iterator[Row | Fault]:
    for number, line in enumerate(lines, first):
        if not line.strip():
            continue
        where, id = f"{source.name}, line {number}", f"{source.name}:{number}"
        try:
            source.check_decoded(line, where, encoding)
            yield Row(_parse(line, where), source.name, where, id, date_orders=date_orders)
        except InputError as error:
            yield Fault(id, error)


def _parse(line: str, where: str) -> Any:
    try:
        return DECODER.decode(line.rstrip().removesuffix(","))
    except (ValueError, RecursionError) as error:
        remedy = "Put one complete JSON object on each line, or delete this line."
        raise invalid_json(where, error, remedy) from error


@dataclass(frozen=True)
class Window:
    """`size` bytes of whole lines from `offset`, of which `count` are not blank."""

    source: Source
    encoding: str
    date_orders: Orders
    offset: int
    size: int
    first_line: int
    count: int

    def read(self) -> Iterator[Row | Fault]:
        with self.source.open() as file:
            file.seek(self.offset)
            data = file.read(self.size)
        lines = self.source.decode_lines(io.BytesIO(data), self.encoding)
        return _rows(self.source, lines, self.encoding, self.date_orders, self.first_line)


def windows(source: Source, rows: int, size: int) -> Iterator[Window | Row | Fault | Pause]:
    """Cut a file into windows of `rows` rows or `size` bytes; stream one that cannot be cut."""
    encoding = source.line_encoding()
    date_orders = _date_orders(source, encoding)
    if _can_seek(source, encoding):
        return _windows(source, encoding, date_orders, rows, size)
    return _stream(source, encoding, date_orders)


def _stream(source: Source, encoding: str, date_orders: Orders) -> Iterator[Row | Fault | Pause]:
    for number, line in enumerate(source.lines(encoding), 1):
        yield from _rows(source, [line], encoding, date_orders, number)
        if source.is_idle():
            yield Pause()


def _windows(
    source: Source, encoding: str, date_orders: Orders, rows: int, size: int
) -> Iterator[Window]:
    with source.open() as file:
        offset, first = 0, 1
        while True:
            length = lines = count = 0
            while count < rows and length < size and (line := file.readline(MAX_LINE_LENGTH + 1)):
                source.check_line_length(len(line))
                length, count = length + len(line), count + (not line.isspace())
                lines += 1 + line.count(b"\r") - line.endswith(b"\r\n")
            if not length:
                return
            if count:
                yield Window(source, encoding, date_orders, offset, length, first, count)
            offset, first = offset + length, first + lines


def _can_seek(source: Source, encoding: str) -> bool:
    """A pipe and gzip cannot be entered midway, and in UTF-16 a byte 10 need not end a line.

    A small file is not worth cutting.
    """
    if not isinstance(source.place, Path) or not "a\n".encode(encoding).endswith(b"a\n"):
        return False
    with source.open() as file:
        return isinstance(file, io.BufferedReader) and source.place.stat().st_size > _SMALL_FILE
