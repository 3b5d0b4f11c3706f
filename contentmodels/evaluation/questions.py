"""Rows with a query and its answers, and the same questions put to texts that lack the answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np

from contentmodels.copies import fingerprints
from contentmodels.documents import Cluster, Document
from contentmodels.errors import InputError
from contentmodels.io.frames import items_in
from contentmodels.summarization.requests import Items, normalized
from contentmodels.summarization.sentences.candidates import Candidates

_FORM = (
    "Give each row `documents`, a `query`, and `answers`. Each is a [document, sentence] pair, "
    'counted from 0, or a span of characters: {"document": ID, "start": 0, "end": 9}.'
)


@dataclass(frozen=True)
class Question:
    """`answers` holds (document, start, end); none if the text does not answer the query."""

    cluster: Cluster
    answers: frozenset[tuple[int, int, int]]

    def overlap(self, source: int, start: int, end: int) -> int:
        """How many characters of the answers lie in a span of document number `source`."""
        inside = (min(end, b) - max(start, a) for n, a, b in self.answers if n == source)
        return sum(max(length, 0) for length in inside)

    def shares(self, candidates: Candidates) -> np.ndarray:
        """(sentences,): the share of the answers' text that each holds."""
        spans = zip(candidates.source.tolist(), candidates.sentences, strict=True)
        held = np.array([self.overlap(source, one.start, one.end) for source, one in spans])
        return held / max(held.sum(), 1)


def questions_of(items: Items, language: str | None = None) -> list[Question]:
    """A row of one text may have its `query` among its fields, and plain sentence numbers.

    One span may stand alone, as `answer`.
    """
    items = items_in(items, language)
    if isinstance(items, str | Document | Cluster) or not isinstance(items, Iterable):
        raise InputError(f"Expected a list of rows, as from read_items(). {_FORM}")
    questions = []
    for place, given in enumerate(items):
        item = normalized(given, language, place)
        if isinstance(item, Document):
            item = Cluster((item,), item.id, query=item.fields.get("query"), fields=item.fields)
        name = item.id or f"row {place + 1}"
        one = item.fields.get("answer")
        listed = item.fields.get("answers", [one] if isinstance(one, Mapping) else None)
        if not (item.query or "").strip() or not isinstance(listed, list | tuple):
            raise InputError(f"{name}: it lacks a query or a list of answers. {_FORM}")
        answers = frozenset(_span(one, item, name) for one in listed)
        questions.append(Question(item, answers))
    if not questions:
        raise InputError(f"There are no rows. {_FORM}")
    return questions


def _span(answer: Any, cluster: Cluster, name: str) -> tuple[int, int, int]:
    documents = cluster.documents
    match (0, answer) if isinstance(answer, Integral) else answer:
        case [Integral() as source, Integral() as index] if 0 <= int(source) < len(documents):
            if 0 <= int(index) < len(sentences := documents[source].sentences):
                return int(source), sentences[index].start, sentences[index].end
        case {"start": Integral() as start, "end": Integral() as end}:
            wanted = str(answer.get("document", documents[0].id if len(documents) == 1 else ""))
            for number, document in enumerate(documents):
                if document.id == wanted and 0 <= int(start) < int(end) <= len(document.text):
                    return number, int(start), int(end)
    raise InputError(f"{name}: the answer {answer!r} is not in its text. {_FORM}")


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
        answering = {source for source, _, _ in question.answers}
        kept = tuple(one for n, one in enumerate(question.cluster.documents) if n not in answering)
        if kept and answering:
            rest.append(Question(replace(question.cluster, documents=kept), frozenset()))
    return rest
