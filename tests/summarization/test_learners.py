from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy import stats

import contentmodels as cm
from contentmodels.errors import InputError, ModelError, SettingError
from contentmodels.io.modelfile import write_state
from contentmodels.model import summary_chain
from contentmodels.summarization.learning.examples import examples_of
from contentmodels.summarization.learning.weights import shipped
from contentmodels.summarization.learning.word_rates import expected_hits
from contentmodels.summarization.methods import classy

LEARNERS = ["learned", "coverage", "classy", "fastsum", "classifier"]


def report(seed):
    """Six sentences of random words, of which the last is the summary."""
    words = np.random.default_rng(seed).integers(2000, size=(6, 8))
    sentences = [f"Crew w{' w'.join(map(str, row))}." for row in words]
    return cm.Document.from_sentences(sentences, summary=(sentences[-1],))


@pytest.mark.parametrize("method", ["learned", "coverage", "fastsum", "classifier"])
def test_training_learns_where_a_user_keeps_the_point(method):
    weights = cm.train_summarizer(map(report, range(80)), method=method)
    chosen = [cm.summarize(report(seed), weights=weights, sentences=1) for seed in range(90, 95)]
    assert [summary.sentences[0].index for summary in chosen] == [5] * 5


@pytest.mark.parametrize("method", LEARNERS)
def test_saved_weights_give_the_same_summary(method, floods, tmp_path):
    weights = cm.train_summarizer(floods, method=method)
    weights.save(tmp_path / "own.cm")
    summary = cm.summarize(floods[0], weights=tmp_path / "own.cm")
    assert summary == cm.summarize(floods[0], weights=weights)
    assert summary.method == method and summary.sentences


def test_summaries_may_be_given_beside_plain_texts():
    reports = [report(seed) for seed in range(5)]
    texts, summaries = [one.text for one in reports], [one.summary[0] for one in reports]
    apart = cm.train_summarizer(texts, summaries, method="fastsum").learned
    assert apart.weights == pytest.approx(
        cm.train_summarizer(reports, method="fastsum").learned.weights
    )
    with pytest.raises(InputError, match="4 summaries for 5 texts"):
        cm.train_summarizer(texts, summaries[1:], method="fastsum")


@pytest.mark.parametrize("method", LEARNERS)
def test_summaries_of_something_else_are_refused(method):
    unrelated = [replace(report(seed), summary=("Zeppelin.",)) for seed in range(4)]
    with pytest.raises(InputError, match="Nothing can be learned"):
        cm.train_summarizer(unrelated, method=method)


def test_training_needs_summaries_and_a_learner():
    with pytest.raises(InputError, match="human summary"):
        cm.train_summarizer(["One text.", "Another text."], method="coverage")
    with pytest.raises(SettingError, match="learning method"):
        cm.train_summarizer([], method="lead")


def test_wrong_or_damaged_weights_are_refused(tmp_path):
    with pytest.raises(SettingError, match="trained for fastsum, not for classy"):
        cm.summarize("Some text.", method="classy", weights=shipped("fastsum"))
    state = shipped("classy").to_state()
    state["learned"]["start"] = np.zeros(summary_chain.STATES)
    write_state(tmp_path / "bad.cm", "summarizer", state)
    with pytest.raises(ModelError, match="damaged"):
        cm.Summarizer.load(tmp_path / "bad.cm")


def test_shipped_weights_hold_no_vocabulary():
    assert not shipped("classifier").learned.words
    assert not shipped("learned").learned.usage.rows


def test_labels_of_one_and_zero_stand_for_a_summary():
    document = cm.Document.from_sentences(["A dam burst.", "Rain fell."], labels=("0", "1"))
    (example,) = examples_of([document])
    assert example.labels.tolist() == [False, True]
    assert example.references[0].text == "Rain fell."


def test_classy_states_alternate_and_the_last_pair_repeats():
    assert summary_chain.state_path(np.array([0, 1, 1, 0, 1], bool)).tolist() == [0, 1, 3, 4, 5]
    assert summary_chain.state_path(np.ones(8, bool))[-3:].tolist() == [11, 11, 11]


def test_classy_posteriors_against_every_path():
    chain, x = shipped("classy").learned, np.array([[1.0, 0.5], [-1, 0], [0.3, 2]])
    emit = np.array(
        [stats.multivariate_normal.pdf(x, mean, chain.covariance) for mean in chain.means]
    )
    mass, total = np.zeros(3), 0
    for labels in map(np.array, product([0, 1], repeat=3)):
        path = summary_chain.state_path(labels)
        p = chain.start[path[0]] * chain.transitions[path[:-1], path[1:]].prod()
        p *= emit[path, range(3)].prod()
        mass, total = mass + p * labels, total + p
    assert chain.summary_probability(x, np.array([3, 0])) == pytest.approx(mass / total)


def test_pivoted_qr_passes_over_what_has_been_said():
    columns = np.array([[1, 1, 0], [1, 1, 0], [0, 0, 1]])
    assert classy.pivots(columns, np.array([0.9, 0.8, 0.1])) == [0, 2]


def test_expected_hits_by_hand():
    """A word used once gains P(uses > 0), and used twice also P(uses > 1)."""
    once, twice = expected_hits(np.array([1.0, 1.0]), np.array([1, 2]))
    assert (once, twice) == pytest.approx((1 - 1 / np.e, 2 - 3 / np.e))
