"""What the annotation readers produce."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

Span: TypeAlias = tuple[int, int]

NO_PARENT = -1


class Node(NamedTuple):
    """A node of an RST tree. Only a leaf has a `unit`, the number of its EDU."""

    parent: int
    nucleus: bool = True
    relation: str = "span"
    unit: int | None = None


@dataclass(frozen=True)
class Tree:
    """An RST tree as a flat list, so that no depth needs recursion.

    Nodes are in preorder: the root is node 0, a parent comes before its children, and siblings
    are in text order. Every inner node has at least two children, and a nucleus among them.
    """

    nodes: tuple[Node, ...]

    @classmethod
    def assemble(cls, nodes: Sequence[Node]) -> Self:
        """Build a tree from nodes in any order.

        Nodes with no unit beneath them are dropped, and a node with one child is merged with it.
        Several roots are joined under a new one. A root that is a lone unit beside real trees,
        such as an unattached headline, becomes a satellite.
        """
        children = _ordered_children(nodes)

        def merged(index: int) -> int:
            while len(children[index]) == 1:
                index = children[index][0]
            return index

        def role(index: int) -> tuple[bool, str]:
            if nodes[index].parent == NO_PARENT:
                return nodes[merged(index)].unit is None, "unattached"
            return nodes[index].nucleus, nodes[index].relation

        built: list[Node] = []
        waiting = [(NO_PARENT, NO_PARENT, True, "span")] if children[NO_PARENT] else []
        while waiting:
            index, parent, nucleus, relation = waiting.pop()
            below = children[index := merged(index)]
            roles = [role(child) for child in below]
            headless = not any(is_nucleus for is_nucleus, _ in roles)
            for child, (is_nucleus, name) in zip(below[::-1], roles[::-1], strict=True):
                waiting.append((child, len(built), is_nucleus or headless, name))
            built.append(Node(parent, nucleus, relation, None if below else nodes[index].unit))
        return cls(tuple(built))

    def children(self) -> list[list[int]]:
        below: list[list[int]] = [[] for _ in self.nodes]
        for index, node in enumerate(self.nodes[1:], 1):
            below[node.parent].append(index)
        return below

    def leaves(self) -> list[int]:
        """The node of each unit, in the order of the units."""
        found = ((node.unit, i) for i, node in enumerate(self.nodes) if node.unit is not None)
        return [index for _, index in sorted(found)]

    def __str__(self) -> str:
        """Brackets such as `(0:S (1:N 2:N):N)`, with N for a nucleus and S for a satellite."""
        parts: list[str] = []
        unclosed: list[int] = []
        marks = ["", *(":N" if node.nucleus else ":S" for node in self.nodes[1:])]
        for index, node in enumerate(self.nodes):
            while unclosed and unclosed[-1] != node.parent:
                parts.append(f"){marks[unclosed.pop()]}")
            parts.append("" if node.parent == index - 1 else " ")
            if node.unit is None:
                unclosed.append(index)
            parts.append("(" if node.unit is None else f"{node.unit}{marks[index]}")
        return "".join(parts + [f"){marks[index]}" for index in reversed(unclosed)])


def _ordered_children(nodes: Sequence[Node]) -> list[list[int]]:
    """Each node's children that have units beneath them, in text order; the roots come last."""
    children: list[list[int]] = [[] for _ in range(len(nodes) + 1)]
    seen = {NO_PARENT}
    for _, index in sorted((n.unit, i) for i, n in enumerate(nodes) if n.unit is not None):
        while index not in seen:
            seen.add(index)
            children[nodes[index].parent].append(index)
            index = nodes[index].parent
    return children


@dataclass(frozen=True)
class Relation:
    """A PDTB-style relation. Each part is a tuple of character spans, the end excluded.

    `kind` is in lower case: explicit, implicit, altlex, entrel, norel and so on.
    """

    kind: str
    senses: tuple[str, ...]
    arg1: tuple[Span, ...]
    arg2: tuple[Span, ...]
    connective: tuple[Span, ...] = ()


@dataclass(frozen=True)
class SegmentLink:
    """A GraphBank relation between two runs of units."""

    source: range
    target: range
    relation: str
    directed: bool


@dataclass(frozen=True)
class Annotation:
    """One annotation file. It has one of `tree`, `relations` and `links`.

    `units` (EDUs or segments) and the spans of relations point into `text`. A relation file
    that was found without its text has None there, and points into the document's own text.
    """

    path: str
    text: str | None
    units: tuple[Span, ...] = ()
    tree: Tree | None = None
    relations: tuple[Relation, ...] | None = None
    links: tuple[SegmentLink, ...] | None = None


def join_pieces(pieces: Iterable[str]) -> tuple[str, tuple[Span, ...]]:
    """Join pieces of text with one space. Return the text and the span of each piece."""
    cleaned, spans, start = [" ".join(piece.split()) for piece in pieces], [], 0
    for piece in cleaned:
        spans.append((start, start + len(piece)))
        start += len(piece) + 1
    return " ".join(cleaned), tuple(spans)
