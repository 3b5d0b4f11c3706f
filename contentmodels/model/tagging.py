"""What a model makes of each sentence of a text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from contentmodels.documents import Document
from contentmodels.model.content import ContentModel
from contentmodels.model.topics.table import sharpened


@dataclass(frozen=True)
class TaggedSentence:
    text: str
    state: int
    confidence: float
    topic: str
    topic_confidence: float


@dataclass(frozen=True)
class Tagging(Sequence[TaggedSentence]):
    """Each sentence's likeliest topic, and its state within that.

    `topic_confidences` are the chances that the topics are right, and `confidences` those of the
    states. `names` has a few words of each state, and `model_topics` all the model's topics.
    """

    id: str
    sentences: list[str]
    states: list[int]
    confidences: list[float]
    names: Mapping[int, list[str]]
    topics: list[str]
    topic_confidences: list[float]
    poor_fit: bool = False
    model: str | None = None
    warning: str | None = None
    model_topics: tuple[str, ...] = field(default=(), repr=False)

    def __len__(self) -> int:
        return len(self.sentences)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        columns = self.sentences, self.states, self.confidences, self.topics, self.topic_confidences
        return TaggedSentence(*(column[index] for column in columns))  # type: ignore[arg-type]

    def to_dict(self) -> dict[str, Any]:
        record = {key: value for key, value in vars(self).items() if value is not None}
        del record["model_topics"]
        return record | {"names": {str(state): words for state, words in self.names.items()}}

    def __str__(self) -> str:
        width = max(map(len, self.topics), default=0)
        return "\n".join(
            f"{one.topic:{width}} {one.topic_confidence:4.0%} {f'#{one.state}':>4}  {one.text}"
            for one in self
        )

    def _repr_html_(self) -> str:
        from contentmodels.report import render

        return render(self)


def tag(model: ContentModel, documents: list[Document]) -> list[Tagging]:
    """Score the documents in one batch, and decode each."""
    scored, words, topics = model.transform(documents), model.state_words(3), model.topics_
    taggings, all_posteriors = [], model.posteriors(scored)
    for document, path, posteriors in zip(
        documents, model.paths(scored, all_posteriors), all_posteriors, strict=True
    ):
        rows, of_topics = np.arange(len(path)), topics.totals(posteriors)
        own = rows, topics.of_state[path]
        sure = sharpened(of_topics, topics.sharpness or 1)[own]
        share_in_topic = posteriors[rows, path] / of_topics[own]
        taggings.append(
            Tagging(
                document.id,
                [sentence.text for sentence in document.sentences],
                path.tolist(),
                (sure * share_in_topic).round(6).tolist(),
                {state: words[state] for state in sorted(set(path.tolist()))},
                [topics.name_of_state(state) for state in path],
                sure.round(6).tolist(),
                model_topics=topics.names,
            )
        )
    return taggings
