"""What the reader has been told already: documents, or earlier summaries and briefings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from scipy import sparse

from contentmodels.copies import sentence_fingerprint, sentence_fingerprints, stored_fingerprints
from contentmodels.documents import Cluster, Document, as_document, is_table, iter_documents
from contentmodels.errors import warn
from contentmodels.io.atomic import is_same_file
from contentmodels.io.columns import ColumnError
from contentmodels.io.frames import holds_rows, is_text, items_in
from contentmodels.io.inputs import ReadOptions, iter_items, read_documents
from contentmodels.io.items import Failure, NoTextError
from contentmodels.io.rows import Row
from contentmodels.text import languages
from contentmodels.text.marks import is_finished
from contentmodels.text.vectors import count_matrix

# One of these, or a list: a text, a Document, a Cluster, a Path, a table, or an earlier result
# or its dict.
KnownLike: TypeAlias = Any


def is_earlier_summary(document: Document) -> bool:
    """Tell whether it was read from a line that `brief` or `summarize` printed."""
    return "fingerprints" in document.fields


def told_fingerprints(document: Document) -> list[str]:
    return sentence_fingerprints(document) + stored_fingerprints(document)


def read_known(
    names: Iterable[str | PathLike[str]], options: ReadOptions, written: Path | None = None
) -> list[Document]:
    """Read the files and folders that hold what is known. On the first day they may be empty.

    A bad item is never passed over, as it would be retold. `written` is a table that this run
    will replace: to read it would leave nothing new to write there.
    """
    options, items = replace(options, keep_going=False, results_too=True), []
    for name in names:
        try:
            try:
                items += list(iter_items(name, options))
            except ColumnError:  # the column of text was named for today's articles
                items += iter_items(name, replace(options, text_column=None))
        except NoTextError:
            warn(f"{name}: it holds no text, so nothing is known from it.")
    return [
        one
        for one in iter_documents(item for item in items if not isinstance(item, Failure))
        if not (written and is_same_file(one.fields.get("source_path", ""), written))
    ]


def known_documents(given: KnownLike) -> Iterator[Document]:
    """Take `known` in any of its forms."""
    given = items_in(given) if holds_rows(given) else given
    alone = isinstance(given, str | Mapping) or not isinstance(given, Iterable)
    for place, one in enumerate([given] if alone else given):
        if is_table(one):
            yield from read_documents(one)
        elif isinstance(one, PathLike):
            yield from read_known([one], ReadOptions())
        elif isinstance(one, str):
            if not (is_text(one) or is_finished(one) or not one.strip()):
                warn(f"known={one!r} is taken as the text itself. For a file, give Path({one!r}).")
            yield Document(one)
        else:
            row = one.to_dict() if hasattr(one, "to_dict") else one
            if isinstance(row, Mapping):
                where = f"known, item {place}"
                one = Row(dict(row), "known", where, str(place)).to_item(ReadOptions())
            yield from one.documents if isinstance(one, Cluster) else [as_document(one)]


class Known:
    """The known documents, indexed once for any number of summaries."""

    def __init__(self, documents: Sequence[Document], language: str) -> None:
        self.documents = [as_document(one, language) for one in documents]
        self._language = language

    @cached_property
    def _fingerprints(self) -> frozenset[str]:
        return frozenset(chain.from_iterable(map(told_fingerprints, self.documents)))

    def has(self, sentence: str) -> bool:
        """Tell whether it is known word for word, if perhaps with a phrase moved."""
        return any(
            sentence_fingerprint(sentence, way) in self._fingerprints for way in (False, True)
        )

    @cached_property
    def index(self) -> tuple[sparse.csr_array, Mapping[str, int]]:
        """(terms, documents), 1 where a document or its title has a term; and each term's row."""
        rows = [
            [*languages.terms_in(one.title, self._language), *chain(*one.terms)]
            for one in self.documents
        ]
        counts, vocabulary = count_matrix(rows)
        return counts.sign().T.tocsr(), vocabulary
