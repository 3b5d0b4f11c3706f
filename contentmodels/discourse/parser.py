"""A light discourse parser for English: a tree over sentences, and explicit connectives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar, Self

import numpy as np

from contentmodels.discourse import sentence_trees, surface
from contentmodels.discourse.connectives import Connective, ConnectiveFinder
from contentmodels.discourse.sentence_trees import NUCLEARITIES, Split
from contentmodels.discourse.structure import (
    Annotations,
    Structure,
    Unit,
    annotated_structure,
    find_annotations,
    open_annotations,
)
from contentmodels.discourse.surface import Surface
from contentmodels.documents import Document, DocumentLike, Documents, as_document
from contentmodels.errors import InputError, check_count, warn
from contentmodels.io.annotations.records import Tree
from contentmodels.io.frames import documents_in
from contentmodels.io.modelfile import PRETRAINED, State, StoredModel, require
from contentmodels.learners import Trees
from contentmodels.progress import track

SHIPPED = "discourse-parser"

_BOOSTING = {"depth": 4, "learning_rate": 0.07, "feature_fraction": 0.3, "max_bin": 31}
_ROUNDS = 200


@dataclass(frozen=True, eq=False)
class DiscourseParser(StoredModel):
    """Scores every boundary between sentences once, and cuts each span at its strongest.

    A boundary's strength is the predicted logarithm of the size of the span that it splits.
    A second learner then tells which side of each split is the nucleus, or that both are.
    """

    kind: ClassVar[str] = "discourse"

    strength: Trees = field(repr=False)
    nuclearity: tuple[Trees, ...] = field(repr=False)  # one for each of NUCLEARITIES
    finder: ConnectiveFinder | None = field(repr=False)
    n_documents: int = 0
    random_state: int = 0
    _is_frozen: bool = field(default=False, repr=False)

    @classmethod
    def train(
        cls, documents: Documents, annotations: Annotations, *, random_state: int = 0
    ) -> Self:
        """Learn from a folder of RST trees, and of PDTB-style relations if it has them.

        With no relations, the parser finds no connectives.
        """
        check_count("random_state", random_state, least=0, most=2**32 - 1)
        files, trees, related = open_annotations(annotations), [], []
        for document in track(list(documents_in(documents)), "Reading annotations"):
            found = find_annotations(files, document)
            related += [(document, one) for one in found if one.relations is not None][:1]
            tree = sentence_trees.sentence_tree(annotated_structure(document, found), document)
            if splits := sentence_trees.splits_of(tree):
                trees.append((document, splits))
        if not trees:
            raise InputError("Training needs annotated documents of two sentences or more.")
        finder = ConnectiveFinder.fit(related) if related else None
        if related and finder is None:
            warn("Too few explicit relations to learn from, so this parser finds no connectives.")
        return cls(*_learn_trees(trees, random_state % 2**31), finder, len(trees), random_state)

    def tree(self, document: DocumentLike) -> Tree:
        """Return a binary tree whose units are the document's sentences."""
        document = as_document(document)
        size = len(document.sentences)
        if size < 2:
            return sentence_trees.tree_of([], size)
        seen = Surface(document, is_frozen=self._is_frozen)
        splits = sentence_trees.split_by_strength(self.strength.predict(seen.boundaries()))
        x = seen.splits(splits)
        best = np.argmax([trees.predict(x) for trees in self.nuclearity], axis=0)
        marked = [Split(*one[:3], NUCLEARITIES[k]) for one, k in zip(splits, best, strict=True)]
        return sentence_trees.tree_of(marked, size)

    def connectives(self, document: DocumentLike) -> list[Connective]:
        """Return the explicit connectives, with their senses, in text order."""
        return self.finder.find(as_document(document), self._is_frozen) if self.finder else []

    def _structure(self, document: Document, given: Structure | None = None) -> Structure:
        """Predict the layers that are not given."""
        given = given or Structure()
        tree, edus, relations = given.tree, given.edus, given.relations
        if tree is None and document.sentences:
            tree = self.tree(document)
            edus = tuple(Unit(one.text, (i,)) for i, one in enumerate(document.sentences))
        if relations is None:
            english = document.language == "en"
            relations = tuple(c.relation() for c in self.connectives(document)) if english else ()
        return Structure(tree, edus, relations, given.links, given.segments)

    def to_state(self) -> State:
        return {
            "settings": {"random_state": self.random_state},
            "tokenisation": {"language": "en", "frozen": self._is_frozen},
            "trained_on": {"documents": self.n_documents},
            "features": surface.widths(self._is_frozen),
            "strength": self.strength.to_state(),
            "nuclearity": [trees.to_state() for trees in self.nuclearity],
            "connectives": self.finder.to_state() if self.finder else None,
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        sizes = surface.widths(is_frozen := bool(state["tokenisation"]["frozen"]))
        require(state["features"] == sizes, "features")
        require(len(state["nuclearity"]) == len(NUCLEARITIES), "nuclearity")
        return cls(
            Trees.from_state(state["strength"], sizes[0]),
            tuple(Trees.from_state(one, sizes[1]) for one in state["nuclearity"]),
            ConnectiveFinder.from_state(state["connectives"]) if state["connectives"] else None,
            state["trained_on"]["documents"],
            state["settings"]["random_state"],
            is_frozen,
        )


def _learn_trees(
    examples: Sequence[tuple[Document, list[Split]]], seed: int
) -> tuple[Trees, tuple[Trees, ...]]:
    """Each text is seen with its paragraphs and without, since many reach us without."""
    boundaries, described, splits = [], [], []
    for document, gold in examples:
        in_order = sorted(gold, key=lambda split: split.cut)
        for seen in (Surface(document), Surface(document, paragraph_starts=[0])):
            boundaries.append(seen.boundaries())
            described.append(seen.splits(in_order))
            splits += in_order
    sizes = np.log([split.stop - split.start for split in splits])
    settings = _BOOSTING | {"rounds": _ROUNDS, "seed": seed, "feature_pre_filter": False}
    x, marks = np.vstack(described), np.array([split.nuclearity for split in splits])
    return (
        Trees.fit(np.vstack(boundaries), sizes, **settings),  # type: ignore[arg-type]
        tuple(
            Trees.fit(x, marks == one, objective="binary", **settings)  # type: ignore[arg-type]
            for one in NUCLEARITIES
        ),
    )


@cache
def shipped_parser() -> DiscourseParser:
    return DiscourseParser.load(PRETRAINED / f"{SHIPPED}.cm")


def parse(document: DocumentLike) -> Tree:
    """Return the shipped parser's tree over the sentences of a text."""
    return shipped_parser().tree(document)


def find_connectives(document: DocumentLike) -> list[Connective]:
    """Return the explicit connectives of an English text, with their senses."""
    return shipped_parser().connectives(document)
