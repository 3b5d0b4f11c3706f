"""The sheet in which a user confirms or corrects tags: written as CSV, read as any table."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from contentmodels.documents import Document
from contentmodels.errors import InputError, warn
from contentmodels.io.atomic import PathName
from contentmodels.io.columns import plain
from contentmodels.io.formats import FORMATS, format_of
from contentmodels.io.items import Fault, ReadOptions
from contentmodels.io.rows import Row
from contentmodels.io.source import Source
from contentmodels.io.spreadsheet import as_text, csv_line, write_lines

Sheets: TypeAlias = PathName | Iterable[PathName]

_CONFIRMING = ("ok", "yes", "y", "x", "correct", "right", "✓", "✔")
HOW_TO_FILL = "Under `correct_topic`, type the right topic, or ok where `topic` is right."


class ReviewRow(NamedTuple):
    """A sentence to check. `model` is its name in a set, and `choices` are that model's topics."""

    before: str
    sentence: str
    after: str
    topic: str
    correct_topic: str
    confidence: float
    choices: str
    article: str
    place: str  # such as "3 of 18", which no spreadsheet takes for a date
    model: str


class Correction(NamedTuple):
    """A row that was filled in. `topic` is what the user says, and `where` the row's place."""

    model: str
    article: str
    sentence: str
    before: str
    after: str
    topic: str
    where: str
    confirms: bool = True  # whether it is the topic that the model gave
    place: tuple[float, float] = inf, inf  # the sentence's number, and the article's sentences

    def excerpt(self, language: str) -> Document:
        texts = filter(None, [self.before, self.sentence, self.after])
        return Document.from_sentences(texts, language=language)


def write_sheet(rows: Iterable[ReviewRow], path: PathName) -> None:
    write_lines(map(csv_line, [ReviewRow._fields, *rows]), path)


def read_corrections(sheets: Sheets | None, encoding: str | None = None) -> list[Correction]:
    """Return the filled rows, in an order of their own. Of two for a sentence, the later counts."""
    if sheets is None:
        return []
    paths = [sheets] if isinstance(sheets, str | PathLike) else sheets
    found = {(one.model, one.sentence): one for path in paths for one in _filled(path, encoding)}
    return sorted(found.values())


def _filled(path: PathName, encoding: str | None) -> Iterator[Correction]:
    source = Source(str(path), Path(path), ReadOptions(encoding, "sentence"))
    filled = blank = 0
    format = format_of(source)  # Excel's "Unicode text" is a table with the ending .txt
    for row in (FORMATS["delimited"] if format.one_document else format).read(source):
        if isinstance(row, Fault):
            raise row.error
        values = row.values if isinstance(row, Row) and isinstance(row.values, dict) else {}
        cells = {plain(name): " ".join(str(value or "").split()) for name, value in values.items()}
        answer = cells.get(plain("correct_topic"))
        if answer is None or not isinstance(row, Row):
            raise InputError(
                f"{path}: there is no column `correct_topic`. Give a sheet that `tag --review` "
                "wrote, saved as CSV or Excel, with its first row as it was."
            )
        if not answer:
            blank += 1
            continue
        if not cells.get("sentence"):
            raise InputError(f"{row.where}: it has no sentence. Restore that, or delete the row.")
        choices = cells.get("choices", "").casefold().split(", ")
        if answer.casefold() in _CONFIRMING and answer.casefold() not in choices:
            answer = cells.get("topic", "")
        texts = (cells.get(name, "") for name in Correction._fields[:5])
        filled += 1
        model, article, sentence, before, after, topic = map(_unescaped, (*texts, answer))
        confirms = answer.casefold() == cells.get("topic", "").casefold()
        found = Correction(model, article, sentence, before, after, topic, row.where, confirms)
        place = re.fullmatch(r"(\d+) of ([1-9]\d*)", cells.get("place", ""))
        yield found._replace(place=(float(place[1]), float(place[2]))) if place else found
    if not filled:
        raise InputError(f"{path}: no row is filled in. {HOW_TO_FILL}")
    if blank:
        warn(f"{path}: {blank:,} of {blank + filled:,} rows are blank, and unused. {HOW_TO_FILL}")


def _unescaped(cell: str) -> str:
    """Take off the apostrophe that kept a spreadsheet from running the text."""
    return cell[1:] if as_text(cell[1:]) == cell else cell
