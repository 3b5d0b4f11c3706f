import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

import contentmodels as cm
from contentmodels.model.training import paper, training_set


@pytest.fixture(params=["quake_model", "paper_model"])
def model(request):
    return request.getfixturevalue(request.param).content_model_


def test_rows_sum_to_one(model):
    assert model.transmat_.sum(axis=1) == pytest.approx(1)
    assert model.startprob_.sum() == pytest.approx(1)
    assert model.insertion_state_ == model.n_states_ - 1 == len(model.transmat_) - 1


def test_unseen_words_and_empty_texts_are_scored(model):
    assert np.isfinite(model.score([["zzyx qwop " * 2000, "blorf"], [], [""]]))
    assert [len(path) for path in model.predict([[], ["blorf"], ""])] == [0, 1, 0]
    assert model.predict_proba([["blorf", "zzyx"]])[0].sum(axis=1) == pytest.approx(1)
    assert model.predict([]) == []


def test_a_report_is_likelier_than_its_reverse(model, new_quake):
    assert model.score([new_quake]) > model.score([new_quake[::-1]])


def test_the_opening_state_is_about_the_event(quake_model):
    model = quake_model.content_model_
    assert model.startprob_.argmax() == 0
    assert "earthquake" in model.state_words(3)[0]


RECIPE = "Whisk softened butter with caster sugar, fold in sifted cocoa, then bake it gently."


def test_a_digression_goes_to_the_insertion_state():
    report = [
        "The pilot reported that the engine lost power shortly after takeoff.",
        RECIPE,
        "He made a forced landing in a field, and the airplane nosed over.",
    ]
    model = cm.load("aviation").content_model_
    assert (model.predict([report])[0] == model.insertion_state_).tolist() == [False, True, False]


def test_a_small_model_at_least_leans_to_it(quake_model, new_quake):
    """Thirty articles leave so many words unknown that every state expects some."""
    model = quake_model.content_model_
    [posteriors] = model.predict_proba([[*new_quake[:3], RECIPE, *new_quake[3:]]])
    chances = posteriors[:, model.insertion_state_]
    assert chances[3] > 10 * np.delete(chances, 3).max()


def test_copies_and_the_order_of_documents_change_nothing(quakes, quake_model):
    again = cm.ContentModel().fit([document.text for document in quakes[::-1]] * 3)
    assert np.array_equal(again.transmat_, quake_model.content_model_.transmat_)


def test_clone_and_grid_search(quakes):
    assert clone(cm.ContentModel("paper", 7)).get_params()["states"] == 7
    assert clone(cm.DomainModel(examples=False)).examples is False
    search = GridSearchCV(cm.ContentModel(), {"states": [2, 8]}, cv=2, error_score="raise")
    assert search.fit(quakes).best_params_ == {"states": 8}


def test_the_paper_preset_is_tuned_on_dev(quakes):
    model = cm.ContentModel("paper", states=20).fit(quakes[:22], dev=quakes[22:])
    assert set(model.tuned_) == {"clusters", "min_size", "emission_delta", "transition_delta"}
    assert model.tuned_["clusters"] == 20
    assert np.bincount(np.concatenate(model.predict(quakes[:22]))).tolist() == [
        size for size in model.hmm_.sizes if size
    ]


def test_the_paper_preset_refuses_a_large_corpus(quakes, monkeypatch):
    monkeypatch.setattr(paper, "MAX_SENTENCES", 100)
    with pytest.raises(cm.ContentModelsError, match="--preset default"):
        cm.ContentModel("paper").fit(quakes)


def test_documents_beyond_the_sample_are_counted(quakes, monkeypatch):
    monkeypatch.setattr(training_set, "SAMPLE_DOCUMENTS", 12)
    hmm = cm.ContentModel().fit(quakes).hmm_
    assert hmm.transitions.counts[-1].sum() == pytest.approx(30, abs=0.3)
    tokens = sum(len(sentence) for document in quakes for sentence in document.tokens)
    assert hmm.word_counts.sum() == pytest.approx(tokens, rel=0.02)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"preset": "best"}, "Unknown preset"),
        ({"states": 1}, "number of states"),
        ({"random_state": -1}, "seed"),
        ({"language": "elvish"}, "elvish"),
    ],
)
def test_bad_settings(quakes, settings, message):
    with pytest.raises(cm.ContentModelsError, match=message):
        cm.ContentModel(**settings).fit(quakes)


def test_misuse_is_named(quakes):
    with pytest.raises(cm.ContentModelsError, match="Too few documents"):
        cm.ContentModel().fit(quakes[:2] * 10)
    with pytest.raises(cm.ContentModelsError, match="list of documents"):
        cm.ContentModel().fit("One text. Not a list.")
    with pytest.raises(cm.ContentModelsError, match="not been trained"):
        cm.ContentModel().predict(quakes)
