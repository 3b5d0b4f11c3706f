"""A document's discourse structure, tied to its sentences: from annotations or from the parser."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from contentmodels.discourse.alignment import Alignment
from contentmodels.documents import Document
from contentmodels.errors import SettingError
from contentmodels.io.annotations.files import AnnotationFiles
from contentmodels.io.annotations.records import Annotation, SegmentLink, Tree

Annotations: TypeAlias = (
    str | os.PathLike[str] | AnnotationFiles | Annotation | Iterable[Annotation]
)


class Unit(NamedTuple):
    """An EDU or a segment, and the sentences that it stands in: nearly always one."""

    text: str
    sentences: tuple[int, ...]


class SentenceRelation(NamedTuple):
    """A PDTB-style relation, and the sentences that its arguments stand in."""

    kind: str
    senses: tuple[str, ...]
    arg1: tuple[int, ...]
    arg2: tuple[int, ...]


@dataclass(frozen=True)
class Structure:
    """Up to three layers: an RST `tree` over `edus`, `relations`, and `links` over `segments`."""

    tree: Tree | None = None
    edus: tuple[Unit, ...] = ()
    relations: tuple[SentenceRelation, ...] | None = None
    links: tuple[SegmentLink, ...] | None = None
    segments: tuple[Unit, ...] = ()

    @property
    def layers(self) -> list[str]:
        return [name for name in ("tree", "relations", "links") if getattr(self, name) is not None]


def open_annotations(annotations: Annotations) -> Annotations:
    """List a folder once, ahead of work on many documents."""
    is_path = isinstance(annotations, str | os.PathLike)
    return AnnotationFiles(annotations) if is_path else annotations  # type: ignore[arg-type]


def find_annotations(annotations: Annotations, document: Document) -> list[Annotation]:
    annotations = open_annotations(annotations)
    if isinstance(annotations, AnnotationFiles):
        return annotations.read(document.id)
    found = list(annotations) if isinstance(annotations, Iterable) else [annotations]
    if not all(isinstance(one, Annotation) for one in found):
        raise SettingError(
            "annotations must be a file, a folder, or what read_annotation() returns."
        )
    return found  # type: ignore[return-value]


def annotated_structure(document: Document, annotations: Annotations) -> Structure:
    """Tie a document's annotations to its sentences. The first file of each layer counts."""
    structure = Structure()
    for annotation in find_annotations(annotations, document):
        structure = _with_layer(structure, annotation, Alignment(annotation, document))
    return structure


def _with_layer(structure: Structure, annotation: Annotation, alignment: Alignment) -> Structure:
    text = annotation.text or ""
    units = tuple(Unit(text[a:b], alignment.sentences([(a, b)])) for a, b in annotation.units)
    if annotation.tree is not None and structure.tree is None:
        return replace(structure, tree=annotation.tree, edus=units)
    if annotation.links is not None and structure.links is None:
        return replace(structure, links=annotation.links, segments=units)
    if annotation.relations is not None and structure.relations is None:
        relations = tuple(
            SentenceRelation(
                one.kind, one.senses, alignment.sentences(one.arg1), alignment.sentences(one.arg2)
            )
            for one in annotation.relations
        )
        return replace(structure, relations=relations)
    return structure
