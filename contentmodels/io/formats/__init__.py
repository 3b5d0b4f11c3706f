"""The formats, one module each, and how a file's format is told.

A module's `read(source)` yields a Document, Cluster, Row or Fault for each item. It is imported
when first needed, and imports its library inside that function.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path, PurePath
from typing import NamedTuple, TypeAlias

from contentmodels.documents import Cluster, Document
from contentmodels.errors import InputError
from contentmodels.io.formats.sniffing import parses_as_json, parses_as_table
from contentmodels.io.items import Fault
from contentmodels.io.rows import Row
from contentmodels.io.source import Source

Record: TypeAlias = Document | Cluster | Row | Fault


class Format(NamedTuple):
    """`start` matches the first bytes of a file of this format whose ending does not tell.

    Where prose can start alike, `confirm` looks closer.
    """

    module: str
    endings: str
    start: bytes | None = None
    one_document: bool = False
    binary: bool = False
    confirm: Callable[[Source], bool] | None = None

    def recognises(self, start: bytes, source: Source) -> bool:
        if self.start is None or not re.match(self.start, start):
            return False
        return self.confirm is None or self.confirm(source)

    def read(self, source: Source) -> Iterator[Record]:
        return import_module(f"{__name__}.{self.module}").read(source)


_PROLOG = rb"(?:<[?!][^>]*+>\s*+|\]>\s*+)*+"
_HEADER = rb'(?i)(?=[^\n]*[,;\t])(?:[\w "]*+[,;\t])*?"?text"?(?:[,;\t](?! )[\w "]*+)*+\r?\n'
# A list of objects or of strings, an indented object, or the columns that pandas writes.
_JSON = rb'\[\s*+\{|\[\s*+"[^\n]*+\s*+(?:"|\]|\Z)|\{[ \t\r]*+\n|\{"[^"\n]*+": ?\{"0":'
_CUE = rb"WEBVTT\s|\d++[ \r]*+\n\d++:\d\d:\d\d[,.]\d++ *+-->"
_MAIL = rb"(?i)(?:[\w-]++:[^\n]*+\n(?:[ \t][^\n]*+\n)*+)+?(?:mime-version|message-id):"
FORMATS = {
    "pdf": Format("pdf", ".pdf", rb"%PDF-", one_document=True, binary=True),
    "word": Format("word", ".docx .docm", one_document=True, binary=True),
    "excel": Format("excel", ".xlsx .xlsm", binary=True),
    "parquet": Format("parquet", ".parquet .pq", rb"PAR1\x15", binary=True),
    "json": Format("json", ".json", _JSON, confirm=parses_as_json),
    "jsonl": Format("jsonl", ".jsonl .ndjson .jl", rb'\{\s*+["}]', confirm=parses_as_json),
    "delimited": Format("delimited", ".csv .tsv .tab", _HEADER, confirm=parses_as_table),
    "feed": Format("feed", ".rss .atom", _PROLOG + rb"<(?:rss|feed|rdf:RDF)[\s>]"),
    "subtitles": Format("subtitles", ".srt .vtt", _CUE, one_document=True),
    "mbox": Format("mbox", ".mbox", rb"From \S++ [^\n]*\d:\d\d[^\n]*+\n[\w-]++:"),
    "mail": Format("mail", ".eml", _MAIL, one_document=True),
    "topics": Format("topics", "", rb"(?is)(?=<).*?<topic\b[^<>]*+>\s*+<(?:num|title)>"),
    "newswire": Format("newswire", "", _PROLOG + rb"(?i:(?:<DOCSTREAM>\s*+)?<DOC[\s>])"),
    "html": Format("html", ".html .htm .xhtml", rb"(?i)<!doctype html|<html", one_document=True),
    "markdown": Format("markdown", ".md .markdown", one_document=True),
    "text": Format("text", "", one_document=True),
}
_BY_ENDING = {ending: format for format in FORMATS.values() for ending in format.endings.split()}

_HEAD = 8192
_MARKS = codecs.BOM_UTF8 + codecs.BOM_UTF16_LE
_CONTROL = re.compile(rb"[\x00-\x06\x0e-\x19]")
_UNREAD_START = re.compile(rb"\{\\rtf|<\?xml")
_WHOLE_LINE = re.compile(rb"\{[^\n]*\}[ \t\r]*+\n\s*+\{")


class UnknownFormatError(InputError):
    """A file is of no kind that we read."""


def format_of(source: Source) -> Format:
    """Tell the format by the file's ending, or else by its first bytes."""
    name = PurePath(source.name.lower().removesuffix(".gz"))
    format, head = _BY_ENDING.get(name.suffix), source.head(_HEAD)
    start = head.replace(b"\0", b"").lstrip(_MARKS).lstrip()  # ASCII reads alike in UTF-16
    if not start and len(head) < _HEAD:
        raise source.no_text()
    if format is FORMATS["json"] and _WHOLE_LINE.match(start):
        return FORMATS["jsonl"]
    if format is None or format is FORMATS["jsonl"]:
        candidates = [FORMATS["json"]] if format else FORMATS.values()
        seen = (one for one in candidates if one.recognises(start, source))
        format = next(seen, format)
    if format is None and source.options.text_column and not isinstance(source.place, Path):
        format = FORMATS["delimited"]
    if format and format.binary:
        return format
    if _is_binary(head, source.options.encoding) or (not format and _UNREAD_START.match(start)):
        raise UnknownFormatError(
            f"{source.name}: not a text file, nor of a format that can be read "
            f"({', '.join(['.txt', *_BY_ENDING])}, DUC or TAC). Save it as one of these; "
            "if it is text in an unusual encoding, name that with --encoding."
        )
    return format or FORMATS["text"]


def _is_binary(head: bytes, encoding: str | None) -> bool:
    wide = (encoding or "").startswith(("utf-16", "utf-32"))
    if wide or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    controls = len(_CONTROL.findall(head))
    return controls > min(len(head) / 10, max(16, len(head) / 50))
