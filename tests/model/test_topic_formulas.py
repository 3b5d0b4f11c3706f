"""Each formula behind topics, against a small example or against brute force."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import v_measure_score

from contentmodels import Document
from contentmodels.evaluation.topics import by_position, v_measure
from contentmodels.learners import softmax
from contentmodels.model.emissions.centres import DOCUMENT_SHARE, StemCentres, less_document_mean
from contentmodels.model.emissions.regression import PENALTY, Regression
from contentmodels.model.emissions.spaces import StemSpace
from contentmodels.model.emissions.unknown_words import UnknownWords
from contentmodels.model.engine import HmmlearnEngine
from contentmodels.model.topics.learning import held_out_concentration
from contentmodels.model.topics.order import order_agreement, place_scores
from contentmodels.model.topics.states import apportion
from contentmodels.model.topics.table import Topics, unlabelled_sharpness
from contentmodels.model.topics.teaching import LABEL_DOUBT, Trial, fit_sharpness
from contentmodels.model.topics.view import View
from contentmodels.model.transitions import Transitions
from contentmodels.model.vocabulary import SPECIAL, Vocabulary

SPACE = StemSpace(("flood", "rain", "wind"), np.array([3.0, 4.0, 1.0]))


def test_a_share_of_each_documents_mean_is_taken_out():
    found = less_document_mean(np.array([[1.0], [3.0], [10.0]]), np.array([2, 0, 1]))
    assert found[:, 0] == pytest.approx([1, 3, 10] - DOCUMENT_SHARE * np.array([2, 2, 10]))


def test_centres_by_hand():
    # The vectors are (0.6, 0.8, 0) and (0, 0, 1). States 0 and 1 share the centre of "rain".
    centres = np.array([[0, 0], [10, 0], [0, 0]])
    emissions = StemCentres(SPACE, centres, np.array([0, 0, 1]), np.array([0, -1, 2]))
    found = emissions.log_likelihoods([Document.from_sentences(["Rain, rain, floods.", "Wind."])])
    rain = np.array([8, 0]) - DOCUMENT_SHARE * 4
    assert found == pytest.approx(np.column_stack([rain, rain - 1, [2, 2]]))


def test_unknown_words_by_hand():
    emissions = UnknownWords(Vocabulary((*SPECIAL, "rain", "the"), False, "en"), 2, 0.1, 2.0)
    text = Document.from_sentences(["the rain zzyx qwop", "the rain"])
    gain = 2 * (2 * np.log(0.7 / 0.1) + np.log(0.3 / 0.9))
    assert emissions.log_likelihoods([text]) == pytest.approx(np.array([[0, gain], [0, 0]]))


def test_held_out_closeness_lacks_the_sentences_own_article():
    texts = [["Rain.", "Wind."], ["Floods.", "Wind."], ["Floods.", "Rain."]]
    view = View(SPACE, [*map(Document.from_sentences, texts)], np.array([0, 1, 1]), Document(""))
    only_the_first_sentence = np.eye(6)[:, :1]
    centres, closeness = view.fit(only_the_first_sentence, named=0)
    assert centres[0].argmax() == 1
    assert closeness[:2, 0] == pytest.approx(0)
    assert closeness[5, 0] > 0.5


def test_vectors_that_say_nothing_get_no_weight():
    random = np.random.default_rng(0)
    by_words = random.dirichlet(np.full(4, 0.2), 2000)
    assert held_out_concentration(random.normal(0, 0.2, by_words.shape), by_words) == 0
    assert held_out_concentration(0.3 * by_words, by_words) >= 10


@given(st.lists(st.integers(0, 50), min_size=1, max_size=6), st.integers(0, 20))
def test_every_topic_gets_a_state_and_larger_ones_no_fewer(sizes, spare):
    counts = apportion(np.array(sizes), len(sizes) + spare)
    assert (counts.sum(), counts.min() >= 1) == (len(sizes) + spare, True)
    for a, b in product(range(len(sizes)), repeat=2):
        assert sizes[a] <= sizes[b] or counts[a] >= counts[b]


def test_the_share_of_texts_with_a_topic_against_all_paths():
    counts = np.random.default_rng(0).random((4, 4))
    counts[:, -1], counts[-1, -1] = 6, 0  # texts are short, so paths of up to 8 states are all
    moves, topics = Transitions(counts, 1e-6), Topics(("a", "other"), ("", ""), np.array([0, 0, 1]))
    expected = np.zeros(2)
    for path in (np.array(p) for n in range(1, 9) for p in product(range(3), repeat=n)):
        chance = (
            moves.start[path[0]] * moves.steps[path[:-1], path[1:]].prod() * moves.end[path[-1]]
        )
        expected[np.unique(topics.of_state[path])] += chance
    assert topics.share_of_texts(moves) == pytest.approx(expected, abs=1e-3)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=30))
def test_v_measure_is_scikit_learns(pairs):
    assert v_measure(np.array(pairs)) == pytest.approx(
        v_measure_score(*zip(*pairs, strict=True)), abs=1e-9
    )


def test_the_position_baseline_does_not_see_the_texts_own_labels():
    assert by_position(np.array([*"ab", *"cd"]), [2, 2]).tolist() == [*"cd", *"ab"]


def test_the_agreement_of_orders_by_hand():
    def agreement(*texts):
        return order_agreement([np.eye(3)[list(text)] for text in texts])

    assert agreement([0, 0, 1, 2], [0, 1, 1, 2]) == pytest.approx(1)
    assert agreement([0, 1, 2], [0, 2, 1]) == pytest.approx(1 / 3)  # Kendall's τ
    assert agreement([0, 1, 2], [2, 1, 0]) == agreement([0, 1, 0], [0, 1, 0]) == 0


def test_place_scores_by_hand():
    found = place_scores(np.eye(2), np.array([0.05, 0.95]))  # with one added to each count
    assert np.exp(found[0]) == pytest.approx(np.array([2 / 11, 1 / 11]) / (3 / 22))


def test_the_regression_is_scikit_learns_and_can_learn_in_two_parts():
    random = np.random.default_rng(0)
    topics = np.arange(600) % 3
    x = sparse.csr_array(np.eye(3, 6)[topics] / 2 + random.normal(0, 0.5, (600, 6)))
    blank = Regression(tuple("abcdef"), np.zeros((6, 3)), np.full((6, 3), PENALTY), np.zeros(3))
    whole = blank.fitted(x, topics).weights
    reference = LogisticRegression(C=1 / PENALTY, fit_intercept=False, tol=1e-8).fit(x, topics)
    assert whole == pytest.approx(reference.coef_.T, abs=0.01)
    in_parts = blank.fitted(x[:300], topics[:300]).fitted(x[300:], topics[300:])
    assert in_parts.weights == pytest.approx(whole, abs=0.1)


def test_the_loss_of_a_blend_against_all_paths():
    random = np.random.default_rng(0)
    moves = Transitions(random.random((4, 4)), 0.1)
    topics = Topics(("a", "other"), ("", ""), np.array([0, 0, 1]))
    others, by_regression = random.normal(size=(3, 3)), random.normal(size=(3, 2))
    labels, blend = np.array([0, -1, 1]), np.array([0.8, 0.5, 0.1, -0.2])
    trial = Trial(HmmlearnEngine(moves), topics, np.array([3]), labels, others, by_regression)
    scores = 0.8 * others + (0.5 * by_regression + [0.1, -0.2])[:, [0, 0, 1]]
    chances = {
        (i, j, k): np.prod([moves.start[i], moves.steps[i, j], moves.steps[j, k], moves.end[k]])
        * np.exp(scores[range(3), [i, j, k]].sum())
        for i, j, k in product(range(3), repeat=3)
    }
    allowed = sum(
        chance * np.exp(LABEL_DOUBT * ((i == 2) + (k < 2))) for (i, _, k), chance in chances.items()
    )
    loss, *gradient = trial.loss(blend)
    assert loss == pytest.approx(-np.log(allowed / sum(chances.values())))
    steps = [(trial.loss(blend + 1e-6 * step)[0] - loss) / 1e-6 for step in np.eye(4)]
    assert gradient == pytest.approx(steps, abs=1e-4)


def test_sharpness_makes_confidence_match_accuracy():
    """Posteriors of 16 : 1 that are right 4 : 1 need a square root."""
    posteriors = np.tile([16 / 17, 1 / 17], (1000, 1))
    assert fit_sharpness(posteriors, np.arange(1000) % 5 > 0, 1, 1) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(("lead", "say", "power"), [(4, 1, 0.39), (9, 0.5, 0.52), (0, 0.5, 1)])
def test_confidence_is_held_down_where_topics_usually_lead_by_much(lead, say, power):
    posteriors = softmax(np.array([[0, lead, -1], [0, 0, 0], [50, 0, 0]], float))
    assert unlabelled_sharpness(posteriors, say) == power
