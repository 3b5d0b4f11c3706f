import re
from dataclasses import replace

import numpy as np
import pytest

import contentmodels as cm
from contentmodels.errors import SettingError
from contentmodels.model import ContentModel
from contentmodels.model.topics.table import Topics
from contentmodels.summarization import (
    ContentPrior,
    DomainKnowledge,
    SummarySettings,
    summarize_item,
)
from contentmodels.summarization.learning.joint_prior import JointPrior
from contentmodels.summarization.learning.prior import counted_probabilities, fitted_probabilities
from contentmodels.summarization.methods import METHODS
from contentmodels.summarization.query.matching import WordMatches
from contentmodels.summarization.query.parsing import Query
from contentmodels.summarization.query.ranking import AnswerRanking
from contentmodels.summarization.query.topics import AskedTopic
from contentmodels.summarization.requests import as_item
from contentmodels.summarization.task import Task

TEXT = cm.Document.from_sentences(
    ["The harbour festival opened with loud music.", "Nine sailors drowned outside the harbour."]
)


class TwoStates:
    """A sentence is in state 1 if somebody drowns in it."""

    preset, n_states_, encoder_ = "default", 2, None
    topics_ = Topics(("losses", "other"), ("harm to people", ""), np.array([1, 0]))

    def transform(self, documents):
        return [[int("drowned" in s.text) for s in d.sentences] for d in documents]

    def paths(self, scores):
        return scores

    def posteriors(self, scores):
        return [np.eye(2)[path] for path in scores]


PRIOR = DomainKnowledge(ContentPrior(TwoStates(), np.array([0.1, 0.9])))


def texts(*paths):
    return [np.eye(3)[list(path)] for path in paths]


def test_the_papers_probabilities_by_hand():
    sources = texts([0, 1], [0, 1, 1], [0, 1, 2], [0, 2])
    summaries = texts([0], [0, 1], [2], [0, 1])
    # The last summary's state 1 is not in its source; state 2 is in too few sources.
    assert counted_probabilities(sources, summaries) == pytest.approx([3 / 4, 1 / 3, 0])


def test_fitted_probabilities_tend_to_the_labelled_shares():
    labels = [np.array(marks, float) for marks in ([1, 0], [1, 0], [1, 0], [0, 1])] * 100
    assert fitted_probabilities(texts([0, 1]) * 400, labels) == pytest.approx(
        [0.75, 0.25, 0], abs=0.01
    )


@pytest.mark.parametrize("flags", [{"method": "states"}, {"method": "lexrank", "query": "harbour"}])
def test_at_equal_relevance_a_summary_state_beats_an_earlier_sentence(flags):
    summary = summarize_item(TEXT, SummarySettings(sentences=1, **flags), PRIOR)
    assert summary.sentences[0].index == 1
    assert cm.summarization.Reason("content prior", 0.9) in summary.sentences[0].reasons
    assert (
        cm.summarize(TEXT, method="lexrank", query="harbour", sentences=1).sentences[0].index == 0
    )


@pytest.mark.parametrize("method", ["lexrank", "coverage", "learned"])
def test_a_prior_weight_of_zero_equals_having_no_model(method, floods):
    # The later articles give a higher toll, which would rule the sentence on drowning out.
    first, *later = floods[0].documents
    without_tolls = [re.sub(r"[^.]*(?:toll|died)[^.]*\.", "", one.text).strip() for one in later]
    flood = replace(floods[0], documents=(first, *map(cm.Document, without_tolls)))

    def scores(**flags):
        return summarize_item(as_item(flood, None), SummarySettings(method, **flags), PRIOR)

    assert scores(prior_weight=0) == cm.summarize(flood, method=method)
    assert "drowned" in scores(prior_weight=1).text


@pytest.mark.parametrize("query", ["losses", "Were people harmed?"])
def test_a_query_that_names_or_describes_a_topic_draws_on_its_sentences(query):
    summary = summarize_item(TEXT, SummarySettings(query=query, only_answers=True), PRIOR)
    [sentence] = summary.sentences
    assert (sentence.index, summary.answered) == (1, True)
    assert cm.summarization.Reason("matched the topic: losses", 1) in sentence.reasons
    assert not cm.summarize(TEXT, query=query).answered


@pytest.mark.parametrize("method", [one for one in METHODS if one != "discourse"])
def test_a_summary_of_one_topic(method):
    summary = summarize_item(TEXT, SummarySettings(method, topic="Losses"), PRIOR)
    assert [(one["index"], one["topic"]) for one in summary.to_dict()["sentences"]] == [
        (1, "losses")
    ]


def test_a_topic_that_is_absent_unknown_or_without_a_model():
    calm = cm.Document(TEXT.sentences[0].text)
    summary = summarize_item(calm, SummarySettings(topic="losses"), PRIOR)
    assert not summary.sentences and summary.warning.startswith("no sentence is about")
    with pytest.raises(SettingError, match="Did you mean 'losses'"):
        summarize_item(TEXT, SummarySettings(topic="loses"), PRIOR)
    with pytest.raises(SettingError, match="needs a domain's model"):
        cm.summarize(TEXT, topic="losses")


def test_a_sentence_has_the_topic_that_tag_gives_it(samples):
    model = cm.train(samples / "quakes", topics=samples / "quake_topics.txt")
    [article] = cm.read_documents(samples / "quakes_new.txt")
    summary = model.summarize(article, all_sentences=True)
    assert [one.topic for one in summary.all_sentences] == list(model.tag(article).topics)


def test_states_needs_a_model():
    with pytest.raises(SettingError, match="needs a domain model"):
        cm.summarize(TEXT, method="states")


def fitted(documents, **settings):
    model = ContentModel(**settings)
    return ContentPrior.fit(model, documents, model.fit_predict_proba(documents))


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_with_no_summaries_the_leads_teach(samples, preset):
    prior = fitted(cm.read_documents(samples / "quakes"), preset=preset)
    (new,) = cm.read_documents(samples / "quakes_new.txt")
    scores = prior.of_sentences(prior.model.predict_proba([new])[0])
    assert prior.scorer is None
    assert scores[0] > scores[-3:].max()


def test_a_domain_scorer_survives_storage(summarized):
    prior = fitted(summarized * 2)
    restored = ContentPrior.from_state(prior.to_state(), prior.model)
    assert prior.scorer.uses_prior
    assert summarize_item(TEXT, SummarySettings(), DomainKnowledge(restored)) == summarize_item(
        TEXT, SummarySettings(), DomainKnowledge(prior)
    )


def test_the_joint_prior_by_hand():
    prior = JointPrior(2.0, np.log([1.0, 0.5]))
    assert prior.of_sentences(np.eye(2)[[1, 0]], np.arange(2)) == pytest.approx([0.5, 0.25])


def test_states_get_only_what_position_does_not_explain():
    paths = [np.random.default_rng(seed).permutation(3) for seed in range(300)]
    states, positions = [np.eye(3)[path] for path in paths], [np.arange(3)] * 300
    by_position = JointPrior.fit(states, positions, [np.array([6, 3, 2]) / 11] * 300)
    assert (by_position.decay, *by_position.effects) == pytest.approx((1, 0, 0, 0), abs=1e-3)
    by_state = JointPrior.fit(states, positions, [np.array([0.6, 0.2, 0.2])[p] for p in paths])
    assert by_state.decay < 0.1
    assert by_state.effects[0] - by_state.effects[1] == pytest.approx(np.log(3), abs=0.05)


def test_the_joint_prior_survives_storage(summarized):
    prior = fitted(summarized)
    restored = ContentPrior.from_state(prior.to_state(), prior.model)
    lexrank = SummarySettings("lexrank")
    kept, again, without = (
        summarize_item(summarized[0], lexrank, DomainKnowledge(one))
        for one in (prior, restored, replace(prior, joint=None))
    )
    assert kept == again != without


@pytest.mark.parametrize(("query", "gain"), [("harbour", 3), ("harbour, music, sailors", 1)])
def test_a_topic_counts_as_one_item_of_a_list_of_search_words(query, gain):
    task = Task.of(TEXT)
    words = WordMatches(Query.parse(query, "en"), task.candidates, task.terms)
    plain, asked = (
        AnswerRanking(words, task.position, topic=topic).scores
        for topic in (None, AskedTopic("losses", np.array([0.0, 1.0])))
    )
    assert asked - plain == pytest.approx([0, gain])
