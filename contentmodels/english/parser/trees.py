"""A sentence's dependency tree, and the search for the best one."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from contentmodels.english.parser.marks import separator
from contentmodels.english.parser.words import Word

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_CLAUSES = ("acl", "advcl", "ccomp", "csubj", "csubjpass", "parataxis", "pcomp", "relcl", "xcomp")


@dataclass(frozen=True, eq=False)
class Parse:
    """Word i depends on `heads[i]` by `relations[i]`, and the root on itself.

    Relations are ClearNLP's. The `tags` are the Penn Treebank's, and serve only to teach the
    finder of verbs. `arcs` is (dependents, heads) of probabilities.
    `certainty` is the chance that each relation is right, and `keep` the chance that
    a short form keeps each word.
    """

    words: Sequence[Word]
    heads: Sequence[int]
    relations: Sequence[str]
    tags: Sequence[str]
    arcs: np.ndarray
    certainty: np.ndarray
    keep: np.ndarray

    @cached_property
    def root(self) -> int:
        return next(i for i, head in enumerate(self.heads) if head == i)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.words]
        for i, head in enumerate(self.heads):
            if head != i:
                children[head].append(i)
        return children

    @cached_property
    def phrases(self) -> list[range]:
        """Each word with all that depends on it. No arcs cross, so those words are adjacent."""

        def edge(i: int, side: int) -> int:
            while self.children[i] and (self.children[i][side] < i) == (side == 0):
                i = self.children[i][side]
            return i

        return [range(edge(i, 0), edge(i, -1) + 1) for i in range(len(self.words))]

    def dependents(self, head: int, *relations: str) -> list[int]:
        return [i for i in self.children[head] if self.relations[i] in relations]

    @cached_property
    def plain(self) -> list[str]:
        return [word.plain for word in self.words]

    def has(self, places: Iterable[int], words: Container[str]) -> bool:
        return any(self.plain[i] in words for i in places)

    def is_set_off(self, i: int) -> bool:
        """Tell whether a comma, a dash or a colon parts word i's phrase from its head."""
        first, last = self.words[self.phrases[i][0]], self.words[self.phrases[i][-1]]
        return separator(first.before if i > self.heads[i] else last.after) is not None

    def heads_clause(self, i: int) -> bool:
        """By its place in the tree. The clause may lack a finite verb: "..., killing twelve"."""
        while self.relations[i] == "conj" and i != self.root:
            i = self.heads[i]
        return i == self.root or self.relations[i] in _CLAUSES

    def doubt(self, i: int) -> float:
        """The chance that word i has another relation, or that its phrase has other bounds."""
        phrase = slice(self.phrases[i].start, self.phrases[i].stop)
        inward = self.arcs[:, phrase].sum() - self.arcs[phrase, phrase].sum()
        is_root = self.arcs.diagonal()[phrase].sum()
        return round(float(inward + is_root + 1 - self.certainty[i]), 2)


def best_tree(arcs: np.ndarray) -> list[int]:
    """The heads of the best tree in which no arcs cross, by Eisner's (1996) algorithm.

    `arcs` is (dependents, heads) of scores, and its diagonal scores each word as the root.
    """
    n = len(arcs)
    # [h, e] is the best span from a head h to its far end e, on either side. A complete span takes
    # no more dependents. An incomplete one ends in the arc from h to e.
    complete, incomplete = np.zeros((n, n)), np.zeros((n, n))
    complete_split, incomplete_split = np.zeros((n, n), int), np.zeros((n, n), int)
    for width in range(1, n):
        left = np.arange(n - width)
        right, inner = left + width, left[:, None] + np.arange(width)
        joined = complete[left[:, None], inner] + complete[right[:, None], inner + 1]
        incomplete_split[left, right] = left + joined.argmax(axis=1)
        for head, end, middle in ((left, right, inner + 1), (right, left, inner)):
            incomplete[head, end] = joined.max(axis=1) + arcs[end, head]
            spans = incomplete[head[:, None], middle] + complete[middle, end[:, None]]
            complete[head, end] = spans.max(axis=1)
            complete_split[head, end] = middle[:, 0] + spans.argmax(axis=1)
    root = int(np.argmax(complete[:, 0] + complete[:, -1] + arcs.diagonal()))
    heads, open_spans = [root] * n, [(root, 0), (root, n - 1)]
    while open_spans:
        top, edge = open_spans.pop()
        if top != edge:
            dependent = int(complete_split[top, edge])
            heads[dependent] = top
            first, last = sorted((top, dependent))
            split = int(incomplete_split[first, last])
            open_spans += [(dependent, edge), (first, split), (last, split + 1)]
    return heads
