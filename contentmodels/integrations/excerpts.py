"""What both frameworks share: the settings, and one summary parted by the passage that it cites."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from contentmodels import api
from contentmodels.documents import Document


class Excerpt(NamedTuple):
    """What is kept of passage number `source`: a line of `text` for each of its `spans`."""

    source: int
    text: str
    spans: list[list[int]]


class Excerpter(BaseModel):
    """The fields are those of `summarize`, and the budget is for all the passages together."""

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    words: int | None = None
    sentences: int | None = None
    tokens: int | None = None
    count_tokens: Callable[[str], int] | None = None
    only_answers: bool = False
    encoder: Any = None
    reranker: Any = None
    language: str | None = None

    def excerpts(
        self, passages: Sequence[tuple[str, Mapping[str, Any]]], query: str | None
    ) -> list[Excerpt]:
        """A passage is its text and its metadata, whose `title` is read. The best comes first."""
        if not passages:
            return []
        documents = [
            Document(text, title=title if isinstance(title := metadata.get("title"), str) else None)
            for text, metadata in passages
        ]
        settings = {name: getattr(self, name) for name in Excerpter.model_fields}
        kept = api.summarize(documents, query=query, **settings).sentences
        sources = dict.fromkeys(one.source for one in kept)
        parts = [[one for one in kept if one.source == source] for source in sources]
        return [
            Excerpt(source, "\n".join(map(str, part)), [[one.start, one.end] for one in part])
            for source, part in zip(sources, parts, strict=True)
        ]
