"""Sentence, Document and Cluster: what readers produce and every method takes."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from numbers import Integral
from operator import index
from os import PathLike, path
from typing import Any, Protocol, Self, TypeAlias

from contentmodels.english.reading import SentenceReading
from contentmodels.errors import InputError, LimitError, check_count, warn
from contentmodels.text import languages
from contentmodels.text.datelines import dateline_of
from contentmodels.text.hyphens import has_broken_words, word_joiner
from contentmodels.text.layout import PARAGRAPH_BREAK
from contentmodels.text.pieces import cut_unmarked
from contentmodels.text.sentences import sentence_spans
from contentmodels.text.tokens import tokenize

MAX_SENTENCE_LENGTH = 100_000  # characters

_FILE_NAME = re.compile(r"[^\n]{1,250}\.\w{1,8}")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # left by cutting an emoji; UTF-8 cannot hold it


@dataclass(frozen=True, slots=True)
class Sentence:
    """`Document.text[start:end]`, with each run of white space made one space."""

    text: str
    start: int
    end: int

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Document:
    """One text. It is split and tokenised on first use, and only once.

    `spans` holds sentence boundaries that are already known, and `headings` the spans of the
    headings that a reader found in the markup. `fields` keeps a row's other columns.
    """

    text: str
    id: str = ""
    title: str | None = None
    date: str | None = None
    summary: tuple[str, ...] | None = None
    labels: tuple[str, ...] | None = None
    language: str = "en"
    spans: tuple[tuple[int, int], ...] | None = field(default=None, repr=False)
    headings: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    fields: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(
                f"A Document's text must be a string, not {type(self.text).__name__}. "
                "For a list of sentences, use Document.from_sentences()."
            )
        _check_optional_strings(self, "title", "date")
        _settle(
            self,
            text=self.text if self.text.isascii() else _HALF_CHARACTER.sub("\ufffd", self.text),
            id=str(self.id),
            language=languages.normalize(self.language),
            summary=None if self.summary is None else _strings("summary", self.summary),
            labels=None if self.labels is None else _strings("labels", self.labels, Integral),
            spans=None if self.spans is None else _spans("spans", self.spans, self.text),
            headings=_spans("headings", self.headings, self.text),
        )

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], **details: Any) -> Self:
        """Join sentences with one space. They are taken as given and never split again."""
        if isinstance(sentences, str) or is_table(sentences) or not isinstance(sentences, Iterable):
            raise InputError(
                f"Expected a list of sentences, not one {type(sentences).__name__}. "
                "For a whole text, use Document(text)."
            )
        given, spans, start = list(sentences), [], 0
        for sentence in given:
            if not isinstance(sentence, str):
                raise InputError(f"A sentence must be a string, not {type(sentence).__name__}.")
            spans.append((start, start + len(sentence)))
            start += len(sentence) + 1
        return cls(" ".join(given), spans=tuple(spans), **details)

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        spans = self._split() if self.spans is None else self.spans
        for number, (start, end) in enumerate(spans, 1):
            if end - start > MAX_SENTENCE_LENGTH:
                raise LimitError(
                    f"{self.id or 'The text'}: sentence {number} is past the limit of "
                    f"{MAX_SENTENCE_LENGTH:,} characters. Add full stops or empty lines, "
                    "or put each sentence on a line and use --lines."
                )
        return tuple(Sentence(" ".join(self.text[a:b].split()), a, b) for a, b in spans)

    def _split(self) -> list[tuple[int, int]]:
        spans = sentence_spans(self.text, self.language)
        pieces = cut_unmarked(self.text, spans, self.language)
        if pieces is None:
            return spans
        warn(
            f"{self.id or 'The text'}: it has no sentence marks, or very few, so it is cut into "
            "pieces of about a sentence's length. For whole sentences, add full stops, or put each "
            "on a line and use --lines."
        )
        return pieces

    @cached_property
    def tokens(self) -> list[list[str]]:
        """Each sentence's words, numbers and marks, in their own letter case.

        There is one list for each of `sentences`; do not change them, as every method shares them.
        "U.S.", "2,000" and "'s" are one token each, as is a Chinese or Japanese character. All
        double quotation marks become '"' and all dashes "-". A word that a hyphen breaks at the
        end of a line is whole.
        """
        if has_broken_words(self.text):
            joined = word_joiner(self.text, self.language)
            return [tokenize(joined(self.text[one.start : one.end])) for one in self.sentences]
        return [tokenize(sentence.text) for sentence in self.sentences]

    @cached_property
    def readings(self) -> list[SentenceReading]:
        """What each sentence says. Its findings are made on first use."""
        pairs = zip(self.sentences, self.tokens, strict=True)
        return [SentenceReading(one.text, tokens, self.language == "en") for one, tokens in pairs]

    @cached_property
    def boilerplate(self) -> frozenset[int]:
        """The sentences that are no part of the story, such as a footer. Only English has any."""
        if self.language != "en":
            return frozenset()
        from contentmodels.english.boilerplate import find_boilerplate  # it loads numpy

        return find_boilerplate(self.tokens, self.paragraph_starts)

    @cached_property
    def stems(self) -> list[list[str]]:
        """Each sentence's lower-case stems, stop words included."""
        return [languages.stems(tokens, self.language) for tokens in self.tokens]

    @cached_property
    def terms(self) -> list[list[str]]:
        """Each sentence's lower-case stems, stop words left out."""
        return [languages.terms(tokens, self.language) for tokens in self.tokens]

    @cached_property
    def paragraph_starts(self) -> list[int]:
        """The sentences that open a paragraph: from the row's field, or after an empty line."""
        given = self.fields.get("paragraph_starts")
        if isinstance(given, list) and all(isinstance(i, int) for i in given):
            return [i for i in sorted({0, *given}) if 0 <= i < len(self.sentences)]
        return [
            i
            for i, sentence in enumerate(self.sentences)
            if i == 0
            or PARAGRAPH_BREAK.search(self.text, self.sentences[i - 1].end, sentence.start)
        ]


@dataclass(frozen=True)
class Cluster:
    """Documents on one subject, to be summarised as one. `known` are those already read."""

    documents: tuple[Document, ...]
    id: str = ""
    title: str | None = None
    query: str | None = None
    category: str | None = None
    word_limit: int | None = None
    references: tuple[str, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)
    known: tuple[Document, ...] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        _check_several(self.documents)
        _check_optional_strings(self, "title", "query", "category")
        if self.word_limit is not None:
            check_count("word_limit", self.word_limit)
        _settle(
            self,
            documents=tuple(map(as_document, self.documents)),
            id=str(self.id),
            references=_strings("references", self.references or ()),
            known=None if self.known is None else tuple(iter_documents(self.known)),
        )


def _settle(frozen: object, **values: object) -> None:
    for name, value in values.items():
        object.__setattr__(frozen, name, value)


def is_table(value: object) -> bool:
    """A data frame of any library. To iterate over one would give its columns, or their names."""
    marks = ("columns", "column_names", "read_next_batch")
    return any(hasattr(type(value), name) for name in marks)


def _check_several(sources: object) -> None:
    if is_table(sources):
        raise InputError("Expected a list of documents, not a table. Pass read_documents(table).")
    single = str | bytes | Document | PathLike | Mapping
    if isinstance(sources, single) or not isinstance(sources, Iterable):
        raise InputError(
            f"Expected a list of documents, not one {type(sources).__name__}. "
            "Put a single document in a list; read files with read_documents()."
        )


def _check_optional_strings(holder: object, *names: str) -> None:
    for name in names:
        if not isinstance(value := getattr(holder, name), str | None):
            raise InputError(f"{name} must be a string or None, not {type(value).__name__}.")


def _strings(name: str, given: Any, also: type = str) -> tuple[str, ...]:
    alone = isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable)
    values = [given] if alone or is_table(given) else list(given)
    for value in values:
        if not isinstance(value, (str, Sentence, also)):
            raise InputError(f"{name} must hold strings, not {type(value).__name__}.")
    return tuple(map(str, values))


def _spans(name: str, given: Any, text: str) -> tuple[tuple[int, int], ...]:
    spans, reached = [], 0
    try:
        for start, end in given:
            if not reached <= index(start) <= index(end) <= len(text):
                raise ValueError
            spans.append((index(start), reached := index(end)))
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{name} must be (start, end) pairs inside the text, in order and not overlapping."
        ) from error
    return tuple(spans)


DocumentLike: TypeAlias = Document | str | Sequence[str]


class TableLike(Protocol):
    """A pandas, Polars or Arrow table, with a row for each document."""

    @property
    def columns(self) -> Any: ...


Documents: TypeAlias = Iterable[DocumentLike] | TableLike


def as_document(source: DocumentLike, language: str | None = None, id: str = "") -> Document:
    """Accept a Document, a string or a list of sentences. `id` is for one that has none."""
    if isinstance(source, Document):
        if language and languages.normalize(language) != source.language:
            source = replace(source, language=language)
        if id and not source.id:
            source = copy(source)  # unlike `replace`, it keeps the sentences and tokens
            _settle(source, id=id)
        return source
    if isinstance(source, str):
        if _FILE_NAME.fullmatch(source) and path.isfile(source):  # noqa: PTH113, never raises
            warn(f"{source!r} is taken as the text itself. Read files with read_documents().")
        return Document(source, id=id, language=language or "en")
    if is_table(source):
        raise InputError(
            "Expected one document, not a table. Pass each of read_documents(table) in turn."
        )
    if isinstance(source, Iterable) and not isinstance(source, bytes | Mapping):
        texts = [part.text if isinstance(part, Sentence) else part for part in source]
        if any(isinstance(part, Document) for part in texts):
            raise InputError("Expected one document, not a list of them. Pass each in turn.")
        return Document.from_sentences(texts, id=id, language=language or "en")
    hint = " Read files with read_documents()." if isinstance(source, PathLike) else ""
    raise InputError(
        f"A document is a Document, a string or a list of sentences, "
        f"not {type(source).__name__}.{hint}"
    )


def without_dateline(sentence: Sentence, source: str, index: int) -> Sentence:
    """Cut a dateline off the front of sentence `index` of `source`, keeping the offsets true."""
    if not (dateline := dateline_of(sentence.text, index)):
        return sentence
    start = sentence.start
    for word in dateline.split():
        start = source.index(word, start) + len(word)
    rest = sentence.text[len(dateline) :]
    return Sentence(rest, source.index(rest[0], start), sentence.end)


def comparable_date(date: str | None) -> str:
    """An ISO 8601 date in UTC, so that the later of two sorts last. No date sorts first.

    A time without an offset is taken to be in UTC.
    """
    with suppress(ValueError, OverflowError):
        if date and (moment := datetime.fromisoformat(date)).tzinfo:
            return moment.astimezone(UTC).replace(tzinfo=None).isoformat()
    return date or ""


def day_of(date: str | None) -> str:
    """The local day of a date, as "2031-03-04"; "" for no date, or only a month or a year."""
    try:
        return datetime.fromisoformat((date or "")[:10]).date().isoformat()
    except ValueError:
        return ""


def body_indices(document: Document) -> list[int]:
    """The sentences that are no part of a marked-up heading."""
    starts, ends = zip(*document.headings, strict=True) if document.headings else ((), ())
    return [
        i
        for i, sentence in enumerate(document.sentences)
        if bisect_right(starts, sentence.start) == bisect_right(ends, sentence.start)
    ]


def without_headings(document: Document) -> Document:
    """The same text, with only its running sentences, which are not tokenised again."""
    if not document.headings:
        return document
    kept = body_indices(document)
    spans = tuple((document.sentences[i].start, document.sentences[i].end) for i in kept)
    labels = document.labels and tuple(document.labels[i] for i in kept if i < len(document.labels))
    body = replace(document, spans=spans, headings=(), labels=labels)
    return _sharing(body, document, kept)


def with_boilerplate(document: Document, indices: Iterable[int]) -> Document:
    """The same document, in which these sentences too are no part of the story."""
    marked = copy(document)  # unlike `replace`, it keeps the sentences and tokens
    _settle(marked, boilerplate=document.boilerplate.union(indices))
    return marked


def reordered(document: Document, indices: Iterable[int]) -> Document:
    """A document of the given sentences, which are not tokenised again."""
    chosen = list(indices)
    texts = [document.sentences[i].text for i in chosen]
    result = Document.from_sentences(texts, id=document.id, language=document.language)
    return _sharing(result, document, chosen)


def _sharing(part: Document, whole: Document, indices: Sequence[int]) -> Document:
    """Give `part` what was read of those sentences of `whole`, and all that is yet to be."""
    readings = [whole.readings[i] for i in indices]
    _settle(part, tokens=[one.tokens for one in readings], readings=readings)
    if "terms" in vars(whole):
        _settle(part, terms=[whole.terms[i] for i in indices])
    return part


def iter_documents(
    sources: Iterable[DocumentLike | Cluster], language: str | None = None
) -> Iterator[Document]:
    """Yield each as a Document, clusters opened up. One with no id gets its place as id."""
    _check_several(sources)
    for place, source in enumerate(sources):
        for member in source.documents if isinstance(source, Cluster) else [source]:
            yield as_document(member, language, str(place))
