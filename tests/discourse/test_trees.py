import random

import numpy as np
import pytest

from contentmodels.discourse import promotion_sets
from contentmodels.discourse.graphs import link_rank, tree_links
from contentmodels.discourse.promotion import unit_scores
from contentmodels.discourse.sentence_trees import (
    NUCLEARITIES,
    Split,
    sentence_tree,
    split_by_strength,
    splits_of,
    tree_of,
)
from contentmodels.discourse.structure import Structure, Unit
from contentmodels.documents import as_document
from contentmodels.io.annotations.records import Node, SegmentLink, Tree

EXAMPLE = tree_of([Split(0, 1, 4, "SN"), Split(1, 3, 4, "NN"), Split(1, 2, 3, "NN")], 4)


def random_splits(seed):
    chance = random.Random(seed)
    strengths = np.array([chance.randrange(4) for _ in range(chance.randint(1, 12))])
    splits = split_by_strength(strengths)
    return strengths, [one._replace(nuclearity=chance.choice(NUCLEARITIES)) for one in splits]


def test_the_worked_example():
    assert str(EXAMPLE) == "(0:S ((1:N 2:N):N 3:N):N)"
    penalty, depth, promotion = unit_scores(EXAMPLE)
    assert penalty.tolist() == [1, 0, 0, 0]
    assert depth.tolist() == [3, 4, 4, 4]
    assert promotion.tolist() == [0, 3, 3, 2]
    assert promotion_sets(EXAMPLE) == [{1, 2, 3}, {0}, {1, 2, 3}, {1, 2}, {1}, {2}, {3}]


@pytest.mark.parametrize("seed", range(25))
def test_scores_follow_their_definitions(seed):
    _, splits = random_splits(seed)
    tree = tree_of(splits, len(splits) + 1)
    sets, scores = promotion_sets(tree), unit_scores(tree)

    def path(node):
        return [] if node < 0 else [node, *path(tree.nodes[node].parent)]

    paths = [path(leaf) for leaf in tree.leaves()]
    for unit, nodes in enumerate(paths):
        holding = [node for node in nodes if unit in sets[node]]
        assert scores.satellite_penalty[unit] == sum(not tree.nodes[n].nucleus for n in nodes)
        assert scores.promotion_score[unit] == len(holding) - 1
        assert scores.depth_score[unit] == max(map(len, paths)) + 1 - len(path(holding[-1]))
    assert sorted(splits_of(tree)) == sorted(splits)


@pytest.mark.parametrize("seed", range(25))
def test_each_span_is_cut_at_its_strongest_boundary(seed):
    strengths, splits = random_splits(seed)

    def top_down(start, stop):
        if stop - start < 2:
            return []
        cut = start + 1 + int(strengths[start : stop - 1].argmax())
        return [(start, cut, stop), *top_down(start, cut), *top_down(cut, stop)]

    assert sorted(one[:3] for one in splits) == sorted(top_down(0, len(strengths) + 1))


def test_a_wide_node_branches_to_the_right_beneath_its_trailing_satellites():
    leaves = [Node(0, role == "N", unit=unit) for unit, role in enumerate("SNNS")]
    splits = splits_of(Tree.assemble([Node(-1), *leaves]))
    assert splits == [Split(0, 3, 4, "NS"), Split(0, 1, 3, "SN"), Split(1, 2, 3, "NN")]


def test_a_sentence_stands_where_its_best_edu_does():
    edus = tuple(Unit("", (sentence,)) for sentence in (0, 0, 1, 2))
    tree = sentence_tree(Structure(EXAMPLE, edus), as_document(["a", "b", "c"]))
    assert str(tree) == "((0:N 1:N):N 2:N)"


def test_links_of_a_tree():
    links = [(link.source[0], link.target[0], link.directed) for link in tree_links(EXAMPLE)]
    assert links == [(0, 1, True), (1, 3, False), (1, 2, False)]


def test_pagerank_by_hand():
    # p0 = .075 + .85 p1 / 2, as unit 1 has no link out; and p0 + p1 = 1.
    rank = link_rank([SegmentLink(range(1), range(1, 2), "elab", True)], 2)
    assert rank / 2 == pytest.approx([0.5 / 1.425, 0.925 / 1.425])
    assert link_rank([SegmentLink(range(1), range(1, 2), "par", False)], 2) == pytest.approx([1, 1])
    assert link_rank([], 3) == pytest.approx([1, 1, 1])
