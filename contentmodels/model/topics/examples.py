"""The labelled sentences that a model is to learn from: from rows with labels, and from a sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.errors import InputError, SettingError, warn
from contentmodels.io.review_sheet import Correction
from contentmodels.model.emissions.taught import sentence_keys
from contentmodels.model.hmm import by_document
from contentmodels.model.topics.table import topic_index
from contentmodels.model.training.training_set import TrainingSet
from contentmodels.model.vocabulary import positions_in

UNLABELLED = -1
_FAULTS_SHOWN = 5


@dataclass(frozen=True)
class Examples:
    """`documents` are the articles that have labels, and then the excerpts.

    An excerpt is a corrected sentence with its neighbours, for one whose article is not at hand.
    """

    documents: list[Document]
    topics: np.ndarray  # (their sentences,): a topic, or UNLABELLED
    groups: np.ndarray  # (their sentences,): labels of one group are held out together
    positions: np.ndarray  # (their sentences,): in the article, from 0 to 1; NaN if unknown
    in_articles: np.ndarray  # (sentences of all the articles,): whether `documents` has it
    confirms: bool | None  # whether a sheet confirms any of the model's tags; None with no sheet

    @classmethod
    def of(
        cls,
        given: TrainingSet,
        labels: np.ndarray,
        corrections: Sequence[Correction],
        names: Sequence[str],
        language: str,
    ) -> Self:
        """`labels` has one for each sentence that is `given`. Corrections overrule those."""
        articles = given.documents
        labels, excerpts, excerpt_labels = labels.copy(), [], []
        lengths = np.array([len(one.sentences) for one in articles], int)
        group_of_article: dict[str, int] = {}
        excerpt_groups, excerpt_positions = [], []
        keys = sentence_keys(articles) if corrections else []
        places = {key: place for place, key in enumerate(keys)}
        for correction, topic in zip(corrections, _topics_of(corrections, names), strict=True):
            excerpt, middle = correction.excerpt(language), int(bool(correction.before))
            if (place := places.get(sentence_keys([excerpt])[middle])) is not None:
                labels[place] = topic
                continue
            size = len(excerpt.sentences)
            excerpts.append(excerpt)
            excerpt_labels += [topic if i == middle else UNLABELLED for i in range(size)]
            group = group_of_article.setdefault(correction.article, len(group_of_article))
            excerpt_groups += [len(articles) + group] * size
            number, total = correction.place
            excerpt_positions += [(number - middle + i - 0.5) / total for i in range(size)]
        is_labelled = [(rows != UNLABELLED).any() for rows in by_document(labels, articles)]
        kept = np.repeat(np.array(is_labelled, bool), lengths)
        return cls(
            [*compress(articles, is_labelled), *excerpts],
            np.append(labels[kept], excerpt_labels).astype(int),
            np.append(np.repeat(given.groups, lengths)[kept], excerpt_groups).astype(int),
            np.append(positions_in(lengths)[kept], excerpt_positions),
            kept,
            any(one.confirms for one in corrections) if corrections else None,
        )

    @cached_property
    def rows(self) -> np.ndarray:
        """The sentences that have a label."""
        return np.flatnonzero(self.topics != UNLABELLED)

    @cached_property
    def by_key(self) -> dict[int, int]:
        """Each label by its sentence's hash. A sentence that has several topics is left out."""
        pairs = set(zip(np.array(self._keys)[self.rows], self.topics[self.rows], strict=True))
        keys, times = np.unique([key for key, _ in pairs], return_counts=True)
        unclear = set(keys[times > 1])
        return {int(key): int(topic) for key, topic in pairs if key not in unclear}

    @cached_property
    def _keys(self) -> list[int]:
        return sentence_keys(self.documents)

    def are_among(self, known: Mapping[int, int]) -> np.ndarray:
        """(their sentences,): whether a sentence has this very label in `known`."""
        return self.topics == [known.get(key, UNLABELLED) for key in self._keys]

    @property
    def excerpts(self) -> list[Document]:
        starts = np.cumsum([0, *(len(one.sentences) for one in self.documents)])
        return self.documents[np.searchsorted(starts, self.in_articles.sum()) :]

    def spread(self, own: np.ndarray, others: np.ndarray) -> np.ndarray:
        """`others` has a row for each sentence of the articles. Put in the rows of `own`."""
        merged = others.copy()
        merged[self.in_articles] = own[: self.in_articles.sum()]
        return merged


def _topics_of(corrections: Sequence[Correction], names: Sequence[str]) -> list[int]:
    """Name several faulty rows at once, so that one round of mending will do."""
    topics, faults = [], []
    for correction in corrections:
        try:
            topics.append(topic_index(correction.topic, names))
        except SettingError as error:
            faults.append(f"{correction.where}: {error}")
    lines = faults[:_FAULTS_SHOWN]
    if len(faults) > _FAULTS_SHOWN:
        lines.append(f"Further rows with such a fault: {len(faults) - _FAULTS_SHOWN:,}.")
    if faults and len(models := sorted({one.model for one in corrections} - {""})) > 1:
        lines[1:] = [
            f"The sheet is for {', '.join(models)}. Update their folder, or keep one's rows."
        ]
    if faults:
        raise InputError("\n".join(lines))
    return topics


def labelled_topics(documents: Sequence[Document], names: Sequence[str]) -> np.ndarray:
    """(sentences,): the index of the name that each sentence's label gives, or UNLABELLED."""
    numbers = {name.casefold(): number for number, name in enumerate(names)}
    labels: list[str] = []
    for document in documents:
        given = document.labels or [""] * len(document.sentences)
        if len(given) != len(document.sentences):
            raise InputError(
                f"{document.id}: {len(given)} labels for {len(document.sentences)} sentences. "
                'Give the text as `sentences`, with a label for each, and "" where there is none.'
            )
        labels += [label.strip().casefold() for label in given]
    if unknown := sorted(set(labels) - {"", *numbers}):
        warn(f"These labels name no topic, and are passed over: {', '.join(unknown[:10])}.")
    return np.array([numbers.get(label, UNLABELLED) for label in labels], int)
