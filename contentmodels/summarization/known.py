"""What the reader has been told already: documents, or earlier summaries and briefings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from os import PathLike
from typing import Any, TypeAlias

from scipy import sparse

from contentmodels.copies import sentence_fingerprint
from contentmodels.documents import Cluster, Document, as_document, is_table
from contentmodels.io.frames import holds_rows, items_in
from contentmodels.io.inputs import ReadOptions, read_documents
from contentmodels.io.rows import Row
from contentmodels.summarization.sentences.flaws import without_dateline
from contentmodels.text import languages
from contentmodels.text.vectors import count_matrix

# One of these, or a list: a text, a Document, a Cluster, a Path, a table, or an earlier result
# or its dict.
KnownLike: TypeAlias = Any


def fingerprints(document: Document) -> list[str]:
    """The fingerprint of each of a document's sentences, less any dateline."""
    return [
        sentence_fingerprint(without_dateline(sentence, document.text, index).text)
        for index, sentence in enumerate(document.sentences)
    ]


def is_earlier_summary(document: Document) -> bool:
    """Tell whether it was read from a line that `brief` or `summarize` printed."""
    return "fingerprints" in document.fields


def told_fingerprints(document: Document) -> list[str]:
    """A story of an earlier briefing also stands for all the sentences of its articles."""
    return fingerprints(document) + str(document.fields.get("fingerprints", "")).split()


def known_documents(given: KnownLike) -> Iterator[Document]:
    """Take `known` in any of its forms."""
    given = items_in(given) if holds_rows(given) else given
    alone = isinstance(given, str | Mapping) or not isinstance(given, Iterable)
    for place, one in enumerate([given] if alone else given):
        if is_table(one):
            yield from read_documents(one)
            continue
        row = one.to_dict() if hasattr(one, "to_dict") else one
        if isinstance(row, Mapping):
            where = f"known, item {place}"
            one = Row(dict(row), "known", where, str(place)).to_item(ReadOptions())
        if isinstance(one, PathLike):
            yield from read_documents(one)
        else:
            yield from one.documents if isinstance(one, Cluster) else [as_document(one)]


class Known:
    """The known documents, indexed once for any number of summaries."""

    def __init__(self, documents: Sequence[Document], language: str) -> None:
        self.documents = [as_document(one, language) for one in documents]
        self._language = language

    @cached_property
    def fingerprints(self) -> frozenset[str]:
        return frozenset(chain.from_iterable(map(told_fingerprints, self.documents)))

    @cached_property
    def index(self) -> tuple[sparse.csr_array, Mapping[str, int]]:
        """(terms, documents), 1 where a document or its title has a term; and each term's row."""
        rows = [
            [*languages.terms_in(one.title, self._language), *chain(*one.terms)]
            for one in self.documents
        ]
        counts, vocabulary = count_matrix(rows)
        return counts.sign().T.tocsr(), vocabulary
