from dataclasses import replace

import pytest

import contentmodels as cm
from contentmodels.errors import InputError, SettingError
from contentmodels.evaluation.zones import assign_folds, score_zones


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr("contentmodels.evaluation.figures.RESAMPLES", 50)


@pytest.fixture(scope="module")
def proposals(samples):
    return cm.read_documents(samples / "papers/proposals.jsonl")


def test_figures_by_hand():
    documents = [cm.Document("", labels=tuple(labels)) for labels in ("aaa", "ab")]
    result = score_zones(documents, {"zones": ["aab", "ab"]}, {})
    assert result.confusion == [[3, 1], [0, 1]]
    expected = {
        "accuracy": 0.8,
        "kappa": (0.8 - 0.56) / (1 - 0.56),
        "macro_f": (6 / 7 + 2 / 3) / 2,
        "precision:b": 0.5,
        "recall:a": 0.75,
    }
    assert {m: result.figure("zones", m).value for m in expected} == pytest.approx(expected)


def test_cross_validation_beside_its_baselines(proposals):
    result = cm.evaluate_zones(proposals, folds=2)
    assert result.figure("zones", "accuracy").value == 1
    assert result.figure("majority", "accuracy").value == pytest.approx(1 / 3)
    assert result.figure("zones", "kappa", against="majority").value == pytest.approx(1)
    assert "Confusion" in str(result)


def test_a_fold_is_never_trained_on(proposals):
    """Each fold has zones of its own, so a model that has not seen it gets nothing right."""
    marked = [
        replace(one, labels=tuple(f"{z}{i % 2}" for z in one.labels), fields={"fold": i % 2})
        for i, one in enumerate(proposals)
    ]
    result = cm.evaluate_zones(marked)
    assert (result.figure("zones", "accuracy").value, result.settings["split"]) == (0, "given")


def test_copies_share_a_fold(proposals):
    parts, _ = assign_folds(proposals * 2, 5, 0)
    assert parts[:10] == parts[10:] and len(set(parts)) == 5


def test_a_given_model(proposals):
    model = cm.train_zones(proposals[:4])
    assert "trained on 4 of these" in cm.evaluate_zones(proposals, model).notes[0]
    with pytest.raises(InputError, match="not the model's"):
        cm.evaluate_zones(proposals, "zones-papers")
    with pytest.raises(SettingError):
        cm.evaluate_zones(proposals, model, folds=2)
    with pytest.raises(InputError, match="at least 11"):
        cm.evaluate_zones(proposals, folds=11)


def test_the_shipped_model_for_abstracts_keeps_its_accuracy(shared):
    test = cm.read_documents(shared / "data/discourse/csabstruct/test.jsonl")
    assert cm.ZoneModel.load("zones-abstracts").score(test) >= 0.80


def test_a_near_copy_is_in_the_fold_of_its_original(quakes):
    texts = [*quakes[:6], cm.Document(f"{quakes[0].text} Thanks to all who read this.")]
    for seed in range(5):
        parts, _ = assign_folds(texts, 3, seed)
        assert parts[0] == parts[-1]
