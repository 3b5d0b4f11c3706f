"""Results as a flat table, with a row for each: for a data frame, or as a CSV file."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from contentmodels.errors import InputError
from contentmodels.io.atomic import PathName, check_writable, held_on_disk
from contentmodels.io.spreadsheet import csv_line, write_lines
from contentmodels.report.cells import CELLS

# Every table opens with `id` and ends with these. That is how `io.outputs` knows one of ours.
_NOTES = ("warning", "error")
_OF_MODEL = ("model", "poor_fit")


def to_rows(results: Any) -> list[dict[str, Any]]:
    """Return a flat dict for each result, as `pandas.DataFrame` takes them.

    All have the same keys. `results` is one result or several, such as summaries, stories or tags.
    A domain has a row for each of its articles.
    """
    rows = list(_rows(results))
    header = _header(chain.from_iterable(rows))
    return [{name: row.get(name) for name in header} for row in rows]


def write_csv(results: Any, path: PathName) -> None:
    """Write the rows of `to_rows` as a CSV file for a spreadsheet.

    A text that starts with =, +, - or @ gets an apostrophe before it, so that it is no formula.
    """
    check_writable(path)
    names: dict[str, None] = {}

    def noted(row: dict[str, Any]) -> str:
        names.update(dict.fromkeys(row))
        return json.dumps(row)

    with held_on_disk(map(noted, _rows(results))) as held:  # the last row may bring a column
        header = _header(names)
        body = (map(json.loads(line).get, header) for line in held)
        write_lines(map(csv_line, chain([header], body)), path)


def _header(names: Iterable[str]) -> list[str]:
    found, last = dict.fromkeys(chain(["id"], names, _NOTES)), (*_OF_MODEL, *_NOTES)
    return [name for name in found if name not in last] + [name for name in last if name in found]


def _rows(results: Any) -> Iterator[dict[str, Any]]:
    alone = type(results).__name__ in CELLS or not isinstance(results, Iterable)
    for result in [results] if alone else results:
        if type(result).__name__ == "FoundDomain":
            for id, caption in zip(result.documents, result.captions, strict=True):
                yield {"id": id, "domain": result.name, "opening": caption}
        else:
            yield _row(result)


def _row(result: Any) -> dict[str, Any]:
    kind = type(result).__name__
    if kind not in CELLS:
        raise InputError(
            f"A table cannot be made of a {kind}. Give the results of summarize, brief, tag, "
            "domains, zones, order, insert, score or check."
        )
    row = {"id": result.id} | {name: getattr(result, name, None) for name in (*_OF_MODEL, *_NOTES)}
    for name, value in CELLS[kind](result):
        while name in row:  # a user's topic or aspect may have the name of another column
            name += "_"
        row[name] = value
    return {
        name: value for name, value in row.items() if value is not None or name not in _OF_MODEL
    }
