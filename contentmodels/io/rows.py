"""From a row of JSON or of a table to a Document or a Cluster."""

import ast
import json
import re
import reprlib
from dataclasses import dataclass, replace
from typing import Any

from contentmodels.documents import Cluster, Document
from contentmodels.errors import InputError, warn
from contentmodels.io import columns, markup
from contentmodels.io.dates import column_orders, iso_date
from contentmodels.io.items import ReadOptions
from contentmodels.io.prose import joined
from contentmodels.text.numeric_dates import ANY_ORDER, Orders
from contentmodels.text.sentences import sentence_spans

_LIST_IN_CELL = re.compile(r"""\s*\[\s*(?:["'{\d\]]|true|false)""")
_LONGEST_PYTHON_LIST = 1_000_000
_JSON_NAMES = {dict: "an object", list: "a list", bool: "true or false", str: "a string"}


@dataclass(frozen=True)
class Row:
    """`where` is its place for a message, and `default_id` serves if it has no id of its own.

    A table's reader has already found its `text_column`. `date_orders` comes from the other rows.
    `file` is empty for a table in memory.
    """

    values: Any
    file: str
    where: str
    default_id: str
    text_column: str | None = None
    date_orders: Orders = ANY_ORDER
    in_table: bool = False

    @property
    def id(self) -> str:
        """The id under which to report it, even if it is broken."""
        values = self.values if isinstance(self.values, dict) else {}
        given = next((value for name, value in values.items() if columns.plain(name) == "id"), None)
        return _as_text(given) or self.default_id

    @property
    def size(self) -> int:
        """About how many characters it holds."""
        size, pending = 0, [self.values]
        while pending:
            value = pending.pop()
            size += len(value) if isinstance(value, str) else 1
            if isinstance(value, dict | list):
                pending += value.values() if isinstance(value, dict) else value
        return size

    @property
    def is_blank(self) -> bool:
        values = self.values.values() if isinstance(self.values, dict) else [self.values]
        return all(map(_is_blank, values))

    def to_item(self, options: ReadOptions) -> Document | Cluster:
        if not isinstance(self.values, dict):
            raise InputError(
                f"{self.where}: a row must be an object, not {_kind(self.values)}. "
                'Write it as {"text": "..."} or {"sentences": ["...", "..."]}.'
            )
        fields = _Fields(self)
        if _is_our_summary(self.values):
            return self._earlier_summary(fields, options)
        column = self.text_column or self._find_text(options.text_column)
        if column and columns.plain(column) == "documents":
            return self._cluster(fields, options)
        return self._document(fields, column, options)

    def _find_text(self, wanted: str | None) -> str | None:
        if any(columns.plain(name) == "documents" for name in self.values) and wanted:
            wanted = None  # it is meant for the members
        filled = [name for name, value in self.values.items() if not _is_blank(value)]
        found = columns.named_text_columns(filled, wanted)
        found = found or columns.named_text_columns(self.values, wanted)[:1]
        if len(found) == 1:
            return found[0]
        found = found or ([] if wanted else columns.prose_columns([self.values]))
        nested = any(isinstance(value, dict | list) for value in self.values.values())
        if found or wanted or nested or self.id == self.default_id:
            raise columns.unclear_column(self.where, found, list(self.values), wanted)
        return None

    def _document(self, fields: "_Fields", column: str | None, options: ReadOptions) -> Document:
        content = fields.rest.pop(column, None)
        if column and columns.plain(column) == "sentences":
            content = _unpacked(content)
            if isinstance(content, str):
                content = [line for line in content.splitlines() if line.strip()]
        title = fields.text("title") or fields.text("headline")
        details = {
            "id": fields.text("id") or self.default_id,
            "title": title and self._without_markup(title)[0],
            "date": fields.date(),
            "summary": fields.summary(options.language),
            "labels": fields.labels(),
            "language": options.language,
        }
        if query := _as_text(fields.peek("query")):
            fields.take("query")
            fields.rest["query"] = query  # under this one spelling
        if references := fields.texts("references", strict=False):
            fields.rest["references"] = list(references)
        details["fields"] = fields.rest  # type: ignore[assignment]
        if isinstance(content, list):
            if not all(isinstance(sentence, str) for sentence in content):
                raise fields.wrong(str(column), "a list of strings only", content)
            return Document.from_sentences(content, **details)
        if not isinstance(content, str | None):
            raise fields.wrong(str(column), "a string or a list of sentences", content)
        text, headings = self._without_markup(content or "")
        return Document(text, headings=headings, **details)  # type: ignore[arg-type]

    def _without_markup(self, text: str) -> tuple[str, tuple[tuple[int, int], ...]]:
        """Publishing systems export HTML. Return the text and the spans of its headings.

        A string in JSON is left as it is, offsets and all, unless HTML gives it its layout.
        """
        if markup.has_block_tags(text) or (self.in_table and markup.has_inline_tags(text)):
            return joined(markup.blocks(text, self.where))
        return (markup.without_entities(text) if self.in_table else text), ()

    def _earlier_summary(self, fields: "_Fields", options: ReadOptions) -> Document:
        """A line that `brief` or `summarize` printed stands for its sentences and leads."""
        sources = fields.take("sources")
        leads = (
            [one.get("lead") for one in sources if isinstance(one, dict)]
            if isinstance(sources, list)
            else []
        )
        texts = [sentence["text"] for sentence in self.values["sentences"]] + leads
        return Document.from_sentences(
            dict.fromkeys(text for text in texts if isinstance(text, str)),
            id=fields.text("id") or self.default_id,
            title=fields.text("headline"),
            date=fields.date(),
            language=options.language,
            fields={"source_path": self.file, "fingerprints": fields.text("fingerprints") or ""},
        )

    def _members(self, fields: "_Fields", name: str, options: ReadOptions) -> tuple[Document, ...]:
        members, id = _unpacked(fields.take(name)), self.id
        if not isinstance(members, list | None):
            raise fields.wrong(name, "a list of documents", members)
        given = [one if isinstance(one, dict) else {"text": one} for one in members or ()]
        orders = column_orders(map(columns.date_of, given))
        documents = []
        for number, values in enumerate(given, 1):
            where = f"{self.where}, {'known ' * (name == 'known')}document {number}"
            row = Row(values, self.file, where, f"{id}:{number}", date_orders=orders)
            if row.is_blank:
                continue
            nested = any(columns.plain(key) == "documents" for key in values)
            if nested and not _is_our_summary(values):
                raise InputError(f"{where}: a cluster cannot hold another. Give it its own row.")
            bare = values is not members[number - 1]  # type: ignore[index]
            documents.append((replace(row, text_column="text") if bare else row).to_item(options))
        return tuple(documents)  # type: ignore[arg-type]

    def _cluster(self, fields: "_Fields", options: ReadOptions) -> Cluster:
        has_known = isinstance(_unpacked(fields.peek("known")), list)
        return Cluster(
            self._members(fields, "documents", options),
            known=self._members(fields, "known", options) if has_known else None,
            id=fields.text("id") or self.default_id,
            title=fields.text("title"),
            query=fields.text("query"),
            category=fields.text("category"),
            word_limit=fields.count("word_limit"),
            references=fields.texts("references") or fields.summary_as_reference(),
            fields=fields.rest,
        )


class _Fields:
    """A row's values, taken out one by one under any spelling of their names."""

    def __init__(self, row: Row) -> None:
        self._row = row
        self._names = {columns.plain(name): name for name in reversed(row.values)}
        self.rest: dict[Any, Any] = row.values | ({"source_path": row.file} if row.file else {})

    def peek(self, name: str) -> Any:
        return self.rest.get(self._names.get(columns.plain(name)))

    def take(self, name: str) -> Any:
        value = self.rest.pop(self._names.get(columns.plain(name)), None)
        return None if _is_blank(value) else value

    def wrong(self, name: str, expected: str, value: object) -> InputError:
        return InputError(
            f"{self._row.where}: {name!r} must be {expected}, but is {_kind(value)}: "
            f"{reprlib.repr(value)}. Correct it, or leave it out."
        )

    def text(self, name: str) -> str | None:
        value = self.take(name)
        if isinstance(value, list | dict):
            raise self.wrong(name, "a string", value)
        return _as_text(value)

    def texts(self, name: str, strict: bool = True) -> tuple[str, ...]:
        given = self.take(name)
        value = _unpacked(given)
        values = value if isinstance(value, list) else [value]
        if all(isinstance(one, str | None) for one in values):
            return tuple(one for one in values if not _is_blank(one))
        if strict:
            raise self.wrong(name, "a string or a list of strings", value)
        self.rest[name] = given
        return ()

    def summary(self, language: str) -> tuple[str, ...] | None:
        """A list is taken as the summary's sentences; a string is split."""
        value = _unpacked(self.peek("summary"))
        parts = self.texts("summary")
        if parts and isinstance(value, str):
            parts = tuple(" ".join(value[a:b].split()) for a, b in sentence_spans(value, language))
        return parts or None

    def summary_as_reference(self) -> tuple[str, ...]:
        parts = self.texts("summary")
        return (" ".join(parts),) if parts else ()

    def labels(self) -> tuple[str, ...] | None:
        value = _unpacked(self.take("labels"))
        if value is None:
            return None
        if isinstance(value, str):
            value = re.split(r"[,;|\n]", value) if re.search(r"[,;|\n]", value) else value.split()
        labels = value if isinstance(value, list) else [value]
        if not all(isinstance(one, str | int | float | None) for one in labels):
            raise self.wrong("labels", "a list with a label for each sentence", value)
        return tuple(_as_text(one) or "" for one in labels)  # a sentence may be without one

    def count(self, name: str) -> int | None:
        value = self.take(name)
        digits = re.fullmatch(r"(\d{1,9})(?:\.0+)?", _as_text(value) or "")
        if value is not None and not (digits and int(digits[1])):
            raise self.wrong(name, "a whole number above 0", value)
        return int(digits[1]) if digits else None

    def date(self) -> str | None:
        value = self.take("date")
        date = iso_date(value, self._row.date_orders) if _as_text(value) else None
        if value is not None and date is None:
            self.rest["date"] = value
            warn(
                f"{self._row.file or 'The table'}: dates that are unreadable or ambiguous, as "
                "03/04/2021 is, are ignored. Write them like 2021-04-03."
            )
        return date


def _is_our_summary(values: dict[str, Any]) -> bool:
    sentences = values.get("sentences")
    return (
        isinstance(values.get("summary"), str)
        and "method" in values
        and isinstance(sentences, list)
        and all(isinstance(one, dict) and isinstance(one.get("text"), str) for one in sentences)
    )


def _is_blank(value: object) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def _as_text(value: object) -> str | None:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return (str(value).strip() or None) if isinstance(value, str | int | float) else None


def _unpacked(value: Any) -> Any:
    """Open a list that was written into a cell, as JSON or as pandas prints it."""
    if not isinstance(value, str) or not _LIST_IN_CELL.match(value):
        return value
    for parse in (json.loads, ast.literal_eval)[: 1 + (len(value) < _LONGEST_PYTHON_LIST)]:
        try:
            return json.loads(json.dumps(parse(value)))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return value


def _kind(value: object) -> str:
    return "null" if value is None else _JSON_NAMES.get(type(value), "a number")
