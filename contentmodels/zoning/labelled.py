"""Documents with a zone for each sentence: what a zone model is trained and measured on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from contentmodels.documents import Document, Documents
from contentmodels.errors import InputError, LimitError, warn
from contentmodels.io.frames import documents_in, values_in

MAX_ZONES = 50


def labelled_documents(
    documents: Documents,
    labels: Iterable[Sequence[str]] | None = None,
    language: str | None = None,
) -> list[Document]:
    """Return the documents that have text, each with its own checked labels."""
    found = list(documents_in(documents, language))
    given = [one.labels for one in found] if labels is None else list(values_in(labels))
    if len(given) != len(found):
        raise InputError(
            f"Got {len(given)} lists of labels for {len(found)} documents. Give one for each."
        )
    kept = [_with_labels(*pair) for pair in zip(found, given, strict=True) if pair[0].sentences]
    if not kept:
        raise InputError("There is no text. Give rows that have `sentences` and `labels`.")
    if len(kept) < len(found):
        warn(f"{len(found) - len(kept)} of {len(found)} documents have no text and are left out.")
    if len(zones := zones_in(kept)) > MAX_ZONES:
        raise LimitError(
            f"The labels name {len(zones):,} zones, past the limit of {MAX_ZONES}. "
            "Check that `labels` holds the zones, and merge the rare ones."
        )
    return kept


def zones_in(documents: Iterable[Document]) -> list[str]:
    return sorted({label for document in documents for label in document.labels or ()})


def _with_labels(document: Document, labels: object) -> Document:
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise InputError(
            f"{document.id}: it has no list of labels. Give it `labels`, one for each sentence."
        )
    names = tuple("" if label is None else str(label).strip() for label in labels)
    if len(names) != len(document.sentences):
        hint = (
            "" if document.spans else ", and give the text as `sentences` so that it is not split"
        )
        raise InputError(
            f"{document.id}: {len(names)} labels for {len(document.sentences)} sentences. "
            f"Give one for each{hint}."
        )
    if not all(names):
        raise InputError(
            f"{document.id}: sentence {names.index('')} has an empty label. Fill it in."
        )
    return document if names == document.labels else replace(document, labels=names)
