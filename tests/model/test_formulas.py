"""Each formula of the content model against a small example worked by hand."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from contentmodels import Document
from contentmodels.copies import assign_folds, duplicate_groups
from contentmodels.model.emissions import bigrams
from contentmodels.model.emissions.bigrams import AdditiveBigrams, InterpolatedBigrams
from contentmodels.model.emissions.counts import BigramCounts
from contentmodels.model.emissions.left_out import LeftOutBigrams
from contentmodels.model.training.clustering import complete_link_tree, cut_tree, large_clusters
from contentmodels.model.transitions import Transitions, count_transitions
from contentmodels.model.vocabulary import SPECIAL, Vocabulary

VOCABULARY = Vocabulary((*SPECIAL, "x", "y", "z"), False, "en")
SIZE, START, X, Y, Z = 8, 0, 5, 6, 7


def encode(*documents):
    return VOCABULARY.encode([Document.from_sentences(sentences) for sentences in documents])


@pytest.fixture
def counts():
    """State 0 has "x y" twice and "x z" once; state 1 has "y z"; state 2 is the insertion state."""
    return BigramCounts.of(encode(["x y", "x y", "x z", "y z"]), SIZE, np.eye(3)[[0, 0, 0, 1]])


def probability(model, previous, word):
    return model.probabilities(np.array([previous]), np.array([word]))[0]


def masked(text, language="en"):
    return " ".join(Document.from_sentences([text], language=language).readings[0].masked)


def test_masking_gives_one_token_for_each_name_number_and_date():
    assert masked("A quake of 6.1 hit San Verrin on March 3, killing 12 in 1999.") == (
        "a quake of <number> hit <name> on <date> , killing <number> in <date> ."
    )


def test_the_mask_of_a_name_covers_what_the_finder_found():
    assert masked("Peru thanked the Bank of Kesh.") == "<name> thanked the <name> ."


def test_text_in_capitals_and_german_nouns_are_not_names():
    assert masked("GALE WARNING IN FORCE") == "gale warning in force"
    assert masked("Der Fluss steigt um 2 m", "de") == "der fluss steigt um <number> m"


def test_additive_smoothing(counts):
    model = AdditiveBigrams(VOCABULARY, counts, 0.5)
    assert probability(model, X, Y)[:2] == pytest.approx([(2 + 0.5) / (3 + 4), 0.5 / 4])
    assert model.of_encoded(encode(["x y"]))[0, 0] == pytest.approx(np.log(3.5 / 7 * 2.5 / 7))


def test_insertion_state_is_the_complement_of_the_best_ordinary_state(counts):
    # After x the best state gives y 2.5/7, z 1.5/7, and each of the 6 other words 0.5/4.
    total = (1 - 2.5 / 7) + (1 - 1.5 / 7) + 6 * (1 - 1 / 8)
    insertion = probability(AdditiveBigrams(VOCABULARY, counts, 0.5), X, Y)[2]
    assert insertion == pytest.approx((1 - 2.5 / 7) / total)


def test_interpolation(counts):
    alpha, beta = bigrams.UNIGRAM_PRIOR, bigrams.BIGRAM_PRIOR
    background = (3 + 0.5) / (8 + 4)
    unigram = (2 + alpha * background) / (6 + alpha)
    found = probability(InterpolatedBigrams(VOCABULARY, counts), X, Y)
    assert found[0] == pytest.approx((2 + beta * unigram) / (3 + beta))
    assert found[2] == pytest.approx((1 - bigrams.UNKNOWN_SHARE) * background)


@pytest.mark.parametrize("previous", range(SIZE))
def test_every_state_emits_a_distribution(counts, previous):
    for model in (
        AdditiveBigrams(VOCABULARY, counts, 1e-3),
        InterpolatedBigrams(VOCABULARY, counts),
    ):
        table = model.probabilities(np.full(SIZE, previous), np.arange(SIZE))
        assert table.sum(axis=0) == pytest.approx(1)


def test_left_out_scores_equal_those_of_a_model_trained_without_the_group():
    documents = [["x y z", "y y"], ["x y", "z w x"], ["z z y"], ["y x", "x"]]
    membership = np.random.default_rng(0).dirichlet(np.ones(3), 7)
    membership[:, -1] = 0
    membership /= membership.sum(axis=1, keepdims=True)
    left_out = LeftOutBigrams(encode(*documents), SIZE, np.array([0, 0, 1, 2]))
    others = InterpolatedBigrams(
        VOCABULARY, BigramCounts.of(encode(*documents[2:]), SIZE, membership[4:])
    )
    expected = others.of_encoded(encode(*documents[:2]))
    assert left_out.log_likelihoods(membership)[:4] == pytest.approx(expected, rel=1e-5)


def test_counts_of_parts_sum_to_counts_of_the_whole(counts):
    parts = [
        BigramCounts.of(encode(["x y", "y z"]), SIZE, np.eye(3)[[0, 1]]),
        BigramCounts.of(encode(["x z", "x y"]), SIZE, np.eye(3)[[0, 0]]),
    ]
    total = BigramCounts.total(parts)
    assert total.keys.tolist() == counts.keys.tolist()
    assert total.table.toarray().tolist() == counts.table.toarray().tolist()


def test_transitions_count_sentences_and_smooth():
    moves = Transitions(count_transitions([np.array([0, 0, 1]), np.array([0, 1])], 3), 0.5)
    assert moves.steps[0] == pytest.approx([1.5 / 5, 2.5 / 5, 0.5 / 5])
    assert moves.end == pytest.approx([0.5 / 5, 2.5 / 4, 0.25])  # state 2 is empty
    assert moves.start == pytest.approx([2.5 / 3.5, 0.5 / 3.5, 0.5 / 3.5])
    assert moves.onward.sum(axis=1) == pytest.approx(1)


def test_small_clusters_become_the_insertion_state():
    labels, states = large_clusters(np.array([0, 1, 1, 2, 3, 3, 3]), min_size=2)
    assert (labels.tolist(), states) == ([2, 0, 0, 2, 1, 1, 1], 3)


def test_complete_link_groups_sentences_by_their_bigrams():
    tree = complete_link_tree(encode(["x y x y", "z z z", "x y x", "z z"]), SIZE)
    assert adjusted_rand_score(cut_tree(tree, 2), [0, 1, 0, 1]) == 1


def test_cutting_a_tree_agrees_with_scipy():
    tree = linkage(np.random.default_rng(0).random((30, 3)), "complete")
    ours = cut_tree(tree[:, :2].astype(int), 7)
    assert adjusted_rand_score(ours, fcluster(tree, 7, "maxclust")) == 1


def test_an_update_of_a_story_shares_its_group_and_fold(quakes):
    update = Document(quakes[1].text + " Two more bodies were found overnight.")
    groups = duplicate_groups([*quakes[:4], update])
    assert groups.tolist() == [0, 1, 2, 3, 1]
    folds = assign_folds(groups, 4, seed=0)
    assert folds[1] == folds[4]
    assert len(set(folds)) == 4
