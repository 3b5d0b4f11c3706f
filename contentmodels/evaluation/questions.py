"""Rows with a query and its answers, and the same questions put to texts that lack the answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np

from contentmodels.copies import fingerprints
from contentmodels.documents import Cluster, Document
from contentmodels.errors import InputError
from contentmodels.io.frames import items_in
from contentmodels.summarization.requests import Items, normalized

_FORM = (
    "Give each row `documents`, a `query`, and `answers` as [document, sentence] pairs, "
    "counted from 0."
)


@dataclass(frozen=True)
class Question:
    """`answers` holds (document, sentence) pairs; none if the text does not answer the query."""

    cluster: Cluster
    answers: frozenset[tuple[int, int]]


def questions_of(items: Items, language: str | None = None) -> list[Question]:
    """A row of one text may have its `query` among its fields, and plain sentence numbers."""
    items = items_in(items, language)
    if isinstance(items, str | Document | Cluster) or not isinstance(items, Iterable):
        raise InputError(f"Expected a list of rows, as from read_items(). {_FORM}")
    questions = []
    for place, given in enumerate(items):
        item = normalized(given, language, place)
        if isinstance(item, Document):
            item = Cluster((item,), item.id, query=item.fields.get("query"), fields=item.fields)
        name = item.id or f"row {place + 1}"
        if not (item.query or "").strip() or not isinstance(
            item.fields.get("answers"), list | tuple
        ):
            raise InputError(f"{name}: it lacks a query or a list of answers. {_FORM}")
        answers = frozenset(_place(one, item, name) for one in item.fields["answers"])
        questions.append(Question(item, answers))
    if not questions:
        raise InputError(f"There are no rows. {_FORM}")
    return questions


def _place(answer: Any, cluster: Cluster, name: str) -> tuple[int, int]:
    pair = (0, answer) if isinstance(answer, Integral) else answer
    is_pair = isinstance(pair, list | tuple) and len(pair) == 2
    if is_pair and all(isinstance(number, Integral) and int(number) >= 0 for number in pair):
        source, index = map(int, pair)
        if source < len(cluster.documents) and index < len(cluster.documents[source].sentences):
            return source, index
    raise InputError(f"{name}: the answer {answer!r} is not one of its sentences. {_FORM}")


def text_groups(questions: Sequence[Question]) -> list[int]:
    """A number for each question, which is the same for those on the same text."""
    return fingerprints(question.cluster for question in questions).tolist()


def put_to_other_texts(questions: Sequence[Question], seed: int = 0) -> list[Question]:
    """Each query with the documents of another row, drawn at random. Empty if all share a text."""
    groups, random = text_groups(questions), np.random.default_rng(seed)
    texts = dict(zip(groups, (question.cluster.documents for question in questions), strict=True))
    if len(texts) < 2:
        return []
    numbers, documents = {group: n for n, group in enumerate(texts)}, list(texts.values())
    steps = random.integers(1, len(texts), len(questions))
    return [
        Question(
            replace(one.cluster, documents=documents[(numbers[group] + step) % len(texts)]),
            frozenset(),
        )
        for one, group, step in zip(questions, groups, steps, strict=True)
    ]


def without_their_answers(questions: Sequence[Question]) -> list[Question]:
    """Each row less the documents that hold its answers, where any other is left."""
    rest = []
    for question in questions:
        answering = {source for source, _ in question.answers}
        kept = tuple(one for n, one in enumerate(question.cluster.documents) if n not in answering)
        if kept and answering:
            rest.append(Question(replace(question.cluster, documents=kept), frozenset()))
    return rest
