"""Model selection, seeds, the transformer and logging, as a user of scikit-learn expects them."""

import logging
from itertools import product

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import contentmodels as cm
from contentmodels import progress
from contentmodels.metrics import kendall_tau

pd = pytest.importorskip("pandas", reason="needs pandas, from the dev extra")


@pytest.fixture(scope="module")
def texts(quakes):
    return [one.text for one in quakes]


def test_several_texts_in_any_form_score_the_pairs_that_order_gets_right(quake_model, samples):
    documents = cm.read_documents(samples / "markets")[:4]
    taus = [kendall_tau(quake_model.order(one).order) for one in documents]
    texts = [one.text for one in documents]
    forms = [
        documents,
        iter(documents),
        texts,
        np.array(texts),
        np.array(documents),
        pd.Series([None, *texts]),
        pd.Series(documents),
        pd.DataFrame({"body": texts}),
        [[sentence.text for sentence in one.sentences] for one in documents],
    ]
    assert 0 < np.mean(taus) < 1
    expected = [(1 + np.mean(taus)) / 2] * len(forms)
    assert [quake_model.score(form) for form in forms] == pytest.approx(expected)
    assert quake_model.score(texts[:1]) == pytest.approx((1 + taus[0]) / 2)


@pytest.mark.parametrize("summaries", [None, [None, None]])
def test_strings_taken_for_several_texts_give_a_score_and_a_warning(quake_model, texts, summaries):
    with pytest.warns(cm.ContentModelsWarning, match="taken for several texts"):
        both = quake_model.score(texts[:2], summaries)
    each = [quake_model.score(text) for text in texts[:2]]
    assert type(both) is type(each[0])
    assert both.to_dict().keys() == each[0].to_dict().keys()
    assert both.coherence == pytest.approx(np.mean([one.coherence for one in each]))
    assert both.log_probability == pytest.approx(np.mean([one.log_probability for one in each]))


def test_one_texts_sentences_are_scored_as_before(quake_model, new_quake):
    expected = quake_model.score(" ".join(new_quake)).to_dict()
    sentences = cm.Document.from_sentences(new_quake).sentences
    for form in (new_quake, sentences, iter(new_quake), np.array(new_quake), pd.Series(new_quake)):
        assert quake_model.score(form).to_dict() == expected
    assert quake_model.score([" ".join(new_quake[:2]), *new_quake[2:]]).coherence > 0
    with pytest.warns(cm.ContentModelsWarning, match="parts of one text"):
        assert quake_model.score([" ".join(new_quake[i : i + 2]) for i in (0, 2)]).coherence > 0
    assert cm.score([" ".join(new_quake)] * 2, model=quake_model).coherence > 0


def test_texts_that_cannot_be_ordered_are_an_error(quake_model):
    with pytest.raises(cm.ContentModelsError, match="No document has from 2"):
        quake_model.score([cm.Document("It rained.")])


def test_a_search_over_strings_finds_the_preset_that_orders_better(texts):
    grid = {"preset": ["paper", "default"]}
    split = [(np.arange(12), np.arange(12, len(texts)))]
    search = GridSearchCV(cm.DomainModel(states=6), grid, cv=split, refit=False)
    paper, default = search.fit(pd.Series(texts), [None] * len(texts)).cv_results_[
        "mean_test_score"
    ]
    assert search.best_params_ == {"preset": "default"}
    assert default > max(paper, 0.75)


def test_the_hmms_score_is_the_probability_of_the_words(quake_model):
    model = quake_model.content_model_
    words = model.hmm_.emissions[0]
    [text] = documents = [cm.Document.from_sentences(["An earthquake struck.", "Ten died."])]
    first, second = np.exp(words.log_likelihoods(documents))
    moves = model.hmm_.transitions
    total = sum(
        moves.start[i] * first[i] * moves.steps[i, j] * second[j] * moves.end[j]
        for i, j in product(range(model.n_states_), repeat=2)
    )
    assert model.score([text]) == pytest.approx(np.log(total))


def test_the_hmm_and_zones_are_cross_validated_alike_in_any_form(quakes, texts, samples):
    hmm = cm.ContentModel(states=3)
    scores = [
        cross_val_score(hmm, one, cv=2) for one in (quakes, np.array(texts), pd.Series(texts))
    ]
    assert scores[0].tolist() == scores[1].tolist() == scores[2].tolist()
    rows = pd.read_json(samples / "papers/proposals.jsonl", lines=True)
    for given in ((rows,), (rows.sentences, rows.labels)):
        assert cross_val_score(cm.ZoneModel(), *given, cv=2).min() > 0.8


def test_a_random_state_gives_a_seed_that_is_stored_and_repeats_the_model(texts, tmp_path):
    generator = np.random.RandomState(1)
    model = cm.DomainModel(states=np.int64(3), random_state=generator).fit(texts[:8], n_jobs=None)
    assert model.random_state is generator
    model.save(tmp_path / "model.cm")
    loaded = cm.load(tmp_path / "model.cm")
    assert loaded.random_state == int.from_bytes(np.random.RandomState(1).bytes(4))
    again = clone(loaded.content_model_).fit(texts[:8])
    assert np.array_equal(again.transmat_, model.content_model_.transmat_)


def test_no_number_of_jobs_means_one(quake_model, texts):
    assert len(list(quake_model.tag_each(texts[:2], n_jobs=None))) == 2
    assert len(list(cm.summarize_each(texts[:2], n_jobs=None))) == 2
    assert cm.brief(texts[:2], n_jobs=None)


def test_topic_shares_are_a_trained_models_mean_posteriors(quake_model, quake_file, new_quake):
    content = quake_model.content_model_
    [posteriors] = content.predict_proba([new_quake])
    expected = np.bincount(content.topics_.of_state, posteriors.mean(axis=0))
    for model in (quake_model, quake_file):
        shares = clone(cm.TopicShares(model=model)).fit_transform(iter([new_quake, ""]))
        assert shares == pytest.approx(np.array([expected, 0 * expected]))
        assert shares[0].sum() == pytest.approx(1)


def test_topic_shares_keep_names_and_index_in_a_table(texts, samples):
    table = pd.DataFrame({"story": texts, "size": 1}, index=range(100, 100 + len(texts)))
    step = cm.TopicShares(samples / "quake_topics.txt").set_output(transform="pandas")
    shares = clone(step).fit_transform(table.story)
    assert list(shares.index) == list(table.index)
    assert {"casualties", "other"} <= set(shares.columns)
    both = make_column_transformer((step, ["story"]), remainder="passthrough")
    assert both.fit_transform(table)[:, :-1] == pytest.approx(shares.to_numpy())


def test_topic_shares_tell_two_kinds_of_text_apart_in_a_pipeline(quakes, quake_model, samples):
    markets = cm.read_documents(samples / "markets")
    documents, kinds = [*quakes, *markets], [0] * len(quakes) + [1] * len(markets)
    pipeline = make_pipeline(cm.TopicShares(model=quake_model), LogisticRegression(C=100))
    assert cross_val_score(pipeline, documents, kinds, cv=2, error_score="raise").min() > 0.9


def test_topic_shares_name_what_is_amiss(quake_model):
    with pytest.raises(cm.ContentModelsError, match="Call fit"):
        cm.TopicShares().transform(["It rained."])
    with pytest.raises(cm.ContentModelsError, match="its topics already"):
        cm.TopicShares({"rain": "wet"}, model=quake_model).fit([])


def test_our_progress_is_logged_and_gensim_is_heard_only_outside_our_work(caplog, texts):
    caplog.set_level(logging.INFO)
    cm.DomainModel(states=3).fit(texts[:8])
    assert {record.name for record in caplog.records} == {"contentmodels"}
    assert "Learning from 8 documents" in caplog.text
    assert len(caplog.records) < 20
    logging.getLogger("gensim.models.lsimodel").info("the user's own model")
    assert caplog.messages[-1] == "the user's own model"


def test_long_work_logs_how_far_it_is(caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    assert list(progress.track("ab", "Reading")) == ["a", "b"]
    assert caplog.messages == ["Reading", "Reading: 0 of 2 done", "Reading: 1 of 2 done"]


def test_an_untrained_model_raises_the_error_that_scikit_learn_expects():
    import pickle

    from sklearn.exceptions import NotFittedError

    from contentmodels.errors import NotTrainedError

    with pytest.raises(NotFittedError, match="not been trained") as caught:
        cm.ContentModel().predict(["The quay is shut."])
    assert isinstance(caught.value, cm.ContentModelsError)
    assert type(pickle.loads(pickle.dumps(caught.value))) is NotTrainedError  # as a worker sends it
