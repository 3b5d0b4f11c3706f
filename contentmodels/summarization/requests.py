"""From what a caller hands to `summarize` and `summarize_each` to items, and on to summaries."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import replace
from typing import Any, TypeAlias

from contentmodels.documents import (
    Cluster,
    Document,
    DocumentLike,
    Documents,
    TableLike,
    as_document,
    iter_documents,
)
from contentmodels.errors import InputError
from contentmodels.io.frames import items_in
from contentmodels.io.groups import group_by
from contentmodels.parallel import batches, map_items
from contentmodels.summarization.summary import Summary

Texts: TypeAlias = str | Document | Cluster | Documents
Items: TypeAlias = Iterable[DocumentLike | Cluster] | TableLike


def normalized(
    item: DocumentLike | Cluster, language: str | None, place: int = 0
) -> Document | Cluster:
    """Give an item's documents their language and, if they have none, their place as id.

    This is done once, as texts come in from a caller. All that follows relies on it.
    """
    if isinstance(item, Cluster):
        return replace(item, documents=tuple(iter_documents(item.documents, language)))
    return as_document(item, language, str(place))


def as_item(texts: Texts, language: str | None, query: str | None = None) -> Document | Cluster:
    """A string is one document, and a list is several, to be summarised as one.

    A search may find nothing, so with a query the list may be empty.
    """
    if isinstance(texts, Cluster):
        return normalized(texts, language)
    several = [texts] if isinstance(texts, str | Document) else items_in(texts, language)
    documents = tuple(iter_documents(several, language))
    if not documents and not query:
        raise InputError("There is nothing to summarise: the list of documents is empty.")
    return documents[0] if len(documents) == 1 else Cluster(documents)


def as_items(texts: Texts, language: str | None) -> list[Document | Cluster]:
    """Take one text or a list, and keep each cluster whole."""
    texts = items_in(texts, language)
    alone = isinstance(texts, str | Mapping) or not isinstance(texts, Iterable)
    given: Iterable[Any] = [texts] if alone else texts  # type: ignore[assignment]
    return [normalized(text, language, place) for place, text in enumerate(given)]


def summarize_all(
    work: Callable[[Any], Summary],
    texts: Items,
    language: str | None,
    n_jobs: int | None,
    scheduler: str | None,
    by: str | None = None,
    ahead: Callable[[Iterable[Any]], Iterable[Any]] = iter,
) -> Iterator[Summary]:
    """`ahead` may work on each shard first. But a stream's next text may wait for a result."""
    ahead = ahead if isinstance(texts, Sized) else iter
    texts = items_in(texts, language)
    if isinstance(texts, str | Document | Mapping) or not isinstance(texts, Iterable):
        raise InputError(
            "summarize_each takes a list of documents or a table. For one, use summarize."
        )
    if by is not None:
        texts = group_by(iter_documents(texts, language), by).clusters()
    items = (normalized(text, language, place) for place, text in enumerate(texts))
    shards = [items] if n_jobs in (1, None) and scheduler is None else batches(items)
    return map_items(work, ahead(shards), n_jobs=n_jobs, scheduler=scheduler)  # type: ignore[return-value]
