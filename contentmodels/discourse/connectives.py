"""Explicit connectives: where a listed phrase joins two clauses, and in which sense.

Three linear classifiers decide whether a candidate is a connective, its sense, and whether its
first argument is the sentence before (Pitler and Nenkova 2009). They see only function words
and the classes of other words, so they hold no vocabulary from their training texts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from contentmodels.discourse.alignment import Alignment
from contentmodels.discourse.structure import SentenceRelation
from contentmodels.discourse.surface import cues_of
from contentmodels.documents import Document
from contentmodels.io.annotations.records import Annotation
from contentmodels.io.modelfile import State, require
from contentmodels.learners import Linear
from contentmodels.text.vectors import count_matrix


@dataclass(frozen=True)
class Connective:
    """`start` and `end` point into the text of sentence `sentence`, which holds the second
    argument. The first is in sentence `arg1`: the same, or the one before."""

    text: str
    sense: str
    sentence: int
    start: int
    end: int
    arg1: int

    def relation(self) -> SentenceRelation:
        return SentenceRelation("explicit", (self.sense,), (self.arg1,), (self.sentence,))


class _Candidate(NamedTuple):
    sentence: int
    start: int
    end: int
    features: list[str]


class _Answer(NamedTuple):
    sense: str
    across: bool


@dataclass(frozen=True)
class ConnectiveFinder:
    vocabulary: dict[str, int]
    senses: list[str]
    usage: Linear
    sense: Linear
    across: Linear

    @classmethod
    def fit(cls, examples: Sequence[tuple[Document, Annotation]]) -> Self | None:
        """Return None if the examples do not show both sides of each question."""
        rows: list[list[str]] = []
        answers: list[_Answer | None] = []
        for document, annotation in examples:
            known = annotated_connectives(document, annotation)
            for candidate in candidates(document):
                place = place_of(document, candidate.sentence, candidate.start)
                rows.append(candidate.features)
                answers.append(known.get(place))
        x, vocabulary = count_matrix(rows)
        used = np.flatnonzero([answer is not None for answer in answers])
        senses, across = zip(*filter(None, answers), strict=True) if len(used) else ((), ())
        if len(set(senses)) < 3 or len(set(across)) < 2 or len(used) == len(rows):
            return None
        usage = _logistic(x, [answer is not None for answer in answers])
        sense, reach = _logistic(x[used], senses), _logistic(x[used], across)
        return cls(dict(vocabulary), sorted(set(senses)), usage, sense, reach)

    def find(self, document: Document, is_frozen: bool = False) -> list[Connective]:
        listed = list(candidates(document, is_frozen))
        x, _ = count_matrix([one.features for one in listed], self.vocabulary)
        senses, across = self.sense.predict(x).argmax(axis=1), self.across.predict(x) > 0
        found = []
        for row in np.flatnonzero(self.usage.predict(x) > 0):
            index, start, end, _ = listed[row]
            text, arg1 = document.sentences[index].text[start:end], max(0, index - int(across[row]))
            found.append(Connective(text, self.senses[senses[row]], index, start, end, arg1))
        return found

    def to_state(self) -> State:
        learners = {name: getattr(self, name).to_state() for name in ("usage", "sense", "across")}
        return {"features": list(self.vocabulary), "senses": self.senses, **learners}

    @classmethod
    def from_state(cls, state: State) -> Self:
        vocabulary = {name: column for column, name in enumerate(state["features"])}
        usage, sense, across = (
            Linear.from_state(state[name], len(vocabulary)) for name in ("usage", "sense", "across")
        )
        require(sense.weights.shape[1:] == (len(state["senses"]),), "senses")
        require(usage.weights.ndim == across.weights.ndim == 1, "connective weights")
        return cls(vocabulary, list(map(str, state["senses"])), usage, sense, across)


def annotated_connectives(
    document: Document, annotation: Annotation
) -> dict[tuple[int, int], _Answer]:
    """Map the place of each annotated explicit connective to its second-level sense."""
    alignment, known = Alignment(annotation, document), {}
    text = annotation.text or document.text
    for relation in reversed(annotation.relations or ()):
        inside = alignment.sentences(relation.connective[:1])
        if relation.kind == "explicit" and relation.senses and inside:
            before = text[alignment.start(inside[0]) : relation.connective[0][0]]
            sense = ".".join(relation.senses[0].split(".")[:2])
            across = inside[0] not in alignment.sentences(relation.arg1)
            known[inside[0], _count_letters(before)] = _Answer(sense, across)
    return known


def place_of(document: Document, sentence: int, start: int) -> tuple[int, int]:
    """A place that does not depend on spacing: the sentence, and the letters before it there."""
    return sentence, _count_letters(document.sentences[sentence].text[:start])


def _count_letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _logistic(x: object, y: Sequence[object]) -> Linear:
    from sklearn.linear_model import LogisticRegression

    weights = np.full(len(y), 0.5)  # as C=0.5 would, which scikit-learn has since renamed
    fitted = Linear.from_sklearn(LogisticRegression(max_iter=300).fit(x, y, weights))
    return Linear(fitted.weights.astype(np.float32), fitted.bias)


def candidates(document: Document, is_frozen: bool = False) -> Iterator[_Candidate]:
    for index, reading in enumerate(document.readings):
        yield from (_Candidate(index, *one) for one in cues_of(is_frozen).candidates(reading))
