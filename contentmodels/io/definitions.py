"""Topics files and aspects files: names, each with a few words that say what is meant by it.

People type them as lines or lists, save them from a spreadsheet, or write JSON.
"""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from contentmodels.errors import InputError
from contentmodels.io.atomic import PathName
from contentmodels.io.formats.jsonl import DECODER, invalid_json
from contentmodels.io.items import ReadOptions
from contentmodels.io.source import Source
from contentmodels.text.layout import list_marker

MAX_BYTES = 1_000_000

_NAME_KEYS = ("name", "topic", "aspect")
# Single words, one of which is a name's key.
_TABLE_HEADER = re.compile(
    rf"(?i)(?=.*\b(?:{'|'.join(_NAME_KEYS)})\b)(?:[\" ]*+\w*+[\" ]*+([,;\t|]))++[\" ]*+\w*+\"?"
)
_FIRST_SEPARATOR = re.compile(r"[^:：,;\t]*+([,;\t])")
_QUOTED = re.compile(r"""["“„«]([^"“”«»]*)["”“»],?|'([^']*)',?""")
_SEPARATORS = (re.compile("[:：]"), re.compile(r"\t| [-–—=] "))
_STRAY_MARKS = ' \t*_`"“”„«»\u200b\u200e\u200f'  # emphasis, quotation marks, invisible marks


class Definition(NamedTuple):
    """`values` has the keys that were given beside the name."""

    where: str
    name: str
    values: Mapping[str, Any]
    category: str = ""


def read_definitions(path: PathName, keys: Sequence[str]) -> list[Definition]:
    """Read a file. `keys` may stand beside a name; the first is that of the words after a colon."""
    text = Source(str(path), Path(path).absolute(), ReadOptions()).text(MAX_BYTES)
    ending = Path(path).suffix.lower()
    if ending == ".json" or text.lstrip().startswith(("[", "{")):
        try:
            return definitions_in(DECODER.decode(text), str(path), keys)
        except (ValueError, RecursionError) as error:
            if isinstance(error, InputError):
                raise
            where = f"{path}, line {getattr(error, 'lineno', 1)}"
            raise invalid_json(where, error, "Or write one NAME: WORDS a line.") from error
    lines = {
        f"{path}, line {number}": line.replace("\u00a0", " ").strip(" ")
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip("-|:,;= \t") and not line.lstrip().startswith(("#", "```"))
    }
    for place, line in enumerate(lines.values()):
        if header := _TABLE_HEADER.fullmatch(line):  # what stands above it is a title
            return list(_table(dict(list(lines.items())[place:]), header[1], keys, has_header=True))
    first = _FIRST_SEPARATOR.match(next(iter(lines.values()), ""))
    if first and ending in (".csv", ".tsv"):
        return list(_table(lines, first[1], keys, has_header=False))
    return [_definition(line, where, keys) for where, line in lines.items()]


def definitions_in(content: object, origin: str, keys: Sequence[str]) -> list[Definition]:
    """Read a list, a mapping from name to words, or a mapping from category to a list."""
    if isinstance(content, list | tuple):
        return [_definition(row, f"{origin}, entry {n}", keys) for n, row in enumerate(content, 1)]
    if not isinstance(content, Mapping):
        raise InputError(f"{origin}: expected a list, or names with their words.")
    if all(
        isinstance(rows, list) and any(isinstance(row, Mapping) for row in rows)
        for rows in content.values()
    ):
        return [
            one._replace(category=category)
            for category, rows in content.items()
            for one in definitions_in(rows, f"{origin}, {category}", keys)
        ]
    listed = "cues" if "cues" in keys else keys[0]
    rows = [
        {"name": name, keys[0] if isinstance(value, str) else listed: value}
        for name, value in content.items()
    ]
    return definitions_in(rows, origin, keys)


def _table(
    lines: Mapping[str, str], separator: str, keys: Sequence[str], has_header: bool
) -> Iterator[Definition]:
    places = list(lines)
    reader = csv.reader(
        (f"{line}\n" for line in lines.values()), delimiter=separator, skipinitialspace=True
    )
    names = [name.strip().lower() for name in next(reader)] if has_header else ["name", keys[0]]
    for cells in reader:
        where = places[reader.line_num - 1]
        if any(map(str.strip, cells[len(names) :])):
            raise InputError(
                f"{where}: more cells than columns. Put words that hold {separator!r} in quotes."
            )
        row = {name: cell.strip() for name, cell in zip(names, cells, strict=False) if cell.strip()}
        yield _definition(row, where, keys)


def _definition(row: object, where: str, keys: Sequence[str]) -> Definition:
    if isinstance(row, str):
        row = dict(zip(("name", keys[0]), _name_and_words(row), strict=False))
    values = dict(row) if isinstance(row, Mapping) else {}
    name = next((values.pop(key) for key in _NAME_KEYS if key in values), None)
    if unknown := [key for key in values if key not in keys]:
        raise InputError(f"{where}: unknown key {unknown[0]!r}. Use: name, {', '.join(keys)}.")
    if not isinstance(name, str) or not (name := " ".join(name.strip(_STRAY_MARKS).split())):
        raise InputError(f"{where}: it has no name. Write it as NAME: {keys[0].upper()}.")
    return Definition(where, name, values)


def _name_and_words(line: str) -> list[str]:
    """Part a typed line, without its list marker and the marks that wrap it."""
    line = line.strip()
    if (marker := list_marker(line)) and marker.lastgroup != "letter":  # "e. coli"
        line = line[marker.end() :]
    if quoted := _QUOTED.fullmatch(line):
        line = quoted[1] or quoted[2] or ""
    separator = next((one for one in _SEPARATORS if one.search(line)), None)
    parts = separator.split(line, maxsplit=1) if separator else [line]
    return [part.strip(_STRAY_MARKS) for part in parts]
