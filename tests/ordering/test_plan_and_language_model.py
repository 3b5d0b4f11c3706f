"""Topics as evidence, a writer's plan, a language model, and the calls for many texts."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import contentmodels as cm
from contentmodels.meaning.language_model import LanguageModel
from contentmodels.ordering.evidence import prediction
from contentmodels.ordering.plan import planned_pairs

ITEMS = ["Added a dark theme.", "Removed an old importer.", "Fixed a crash.", "Updated a font."]


@pytest.fixture(scope="module")
def named(quakes, samples):
    return cm.DomainModel(topics=samples / "quake_topics.txt").fit(quakes)


def topics_of(result):
    return [one.topic for one in result.explanations]


def test_topics_are_evidence_that_favours_the_usual_order(named, new_quake, tmp_path):
    named.save(tmp_path / "named.cm")
    result = cm.order(new_quake, model=tmp_path / "named.cm", explain=True)
    assert result == named.order(new_quake, explain=True)
    gains = [
        r["value"] for one in result.explanations for r in one.reasons if r["name"] == "topics"
    ]
    assert len(gains) == len(new_quake)
    assert np.mean(gains) > 0.02


def test_every_plan_is_followed_and_paragraphs_hold_one_topic(named, new_quake):
    usual = topics_of(named.order(new_quake, plan=["other"], explain=True))
    for plan in permutations(list(dict.fromkeys(usual))[1:4]):
        result = named.order(new_quake, plan=plan, explain=True)
        planned = [topic for topic in topics_of(result) if topic in plan]
        assert planned == sorted(planned, key=plan.index)
        assert set(planned) == set(plan)
        assert len(result.paragraphs) >= len(plan)


def test_a_plan_combines_with_pins_which_outrank_it(named, new_quake, cli, samples, tmp_path):
    usual = named.order(new_quake, plan=["other"], explain=True)
    plan = list(dict.fromkeys(topics_of(usual)))[::-1]
    result = named.order(new_quake, plan=plan, first=usual.order[0], explain=True)
    assert result.order[0] == usual.order[0]
    assert topics_of(result)[1:] == sorted(topics_of(result)[1:], key=plan.index)
    named.save(tmp_path / "named.cm")
    flags = "-m", tmp_path / "named.cm", "--plan", ", ".join(plan).upper(), "--json"
    [row] = cli("order", samples / "quakes_new.txt", "--first", usual.order[0], *flags).rows
    assert row["order"] == result.order


def test_planned_pairs_by_hand():
    assert np.argwhere(planned_pairs([5, 2], np.array([2, 9, 5, 2]))).tolist() == [[2, 0], [2, 3]]


@pytest.mark.parametrize(
    ("plan", "message"), [("damagee", "Did you mean"), ("damage,damage", "twice"), (3, "list")]
)
def test_bad_plans(named, new_quake, plan, message):
    with pytest.raises(cm.ContentModelsError, match=message):
        named.order(new_quake, plan=plan)


def test_the_general_model_takes_no_plan():
    with pytest.raises(cm.ContentModelsError, match="knows no topics"):
        cm.order(ITEMS, plan="damage")


def knowing(texts):
    """A language model that is sure of this order."""
    following = dict(zip(["", *texts], texts, strict=False))
    return lambda context, sequels: [-20 * (one != following.get(context)) for one in sequels]


@pytest.mark.parametrize("texts", [ITEMS, ITEMS[::-1]])
def test_a_language_model_counts_in_order_insert_and_score(texts, monkeypatch):
    for name in prediction.PREDICTION_WEIGHTS:
        monkeypatch.setitem(prediction.PREDICTION_WEIGHTS, name, 3.0)
    model = knowing(texts)
    result = cm.order(ITEMS, language_model=model, explain=True)
    assert result.sentences == texts
    assert result.explanations[0].reasons[0]["name"] == "language model"
    assert cm.insert(texts[:2] + texts[3:], texts[2], language_model=model).position == 2
    assert cm.score(texts, language_model=model) > cm.score(texts)


def test_predictions_by_hand():
    logs = {"": [-5, -4, -9], "a": [-1, -6], "b": [-4, -2], "c": [-2, -5]}
    model = LanguageModel(lambda context, _: logs[context])
    text, nothing = cm.Document.from_sentences(list("abc")), np.zeros((3, 3))
    found = prediction.predictions(model, text, nothing, nothing)
    # The means over predecessors are -3, -3 and -4, and then those over sequels 0, 0.5 and -0.5.
    spread = np.std([2, -2, -1.5, 1.5, 1.5, -1.5]) + 0.6
    assert found["link"][[0, 1, 1], [1, 0, 2]] * spread == pytest.approx([2, -1.5, 1.5])
    assert found["one way"][0] * spread == pytest.approx([0, 3, -3])
    assert found["opening"][0] * spread == pytest.approx([0, -1, 3])


def test_the_work_of_a_language_model_is_linear_in_the_length():
    asked = []

    def model(context, sequels):
        asked.extend(sequels)
        return [-len(one) for one in sequels]

    cm.score([f"The report has {n} pages." for n in range(30)], language_model=model)
    assert len(asked) == 30 * (prediction.PREDECESSORS + 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language_model": lambda context, sequels: [0]}, "one finite log-probability"),
        ({"language_model": 3}, "must be a name"),
        ({"language_model": "./nowhere"}, "no such folder"),
        ({"language_model": knowing(ITEMS), "method": "position"}, "no use for"),
    ],
)
def test_bad_language_models(options, message):
    with pytest.raises(cm.ContentModelsError, match=message):
        cm.order(ITEMS, **options)


@pytest.mark.slow
def test_a_real_language_model_scores_each_sequel_as_it_would_alone():
    torch, hub = pytest.importorskip("torch"), pytest.importorskip("huggingface_hub")
    if not hub.try_to_load_from_cache("distilbert/distilgpt2", "config.json"):
        pytest.skip("distilgpt2 is not on this machine")
    model, sequels = LanguageModel.of("distilbert/distilgpt2"), ["Go", "Then he ate.", "So do I."]
    tokenizer, network = model.network
    for sequel, found in zip(sequels, model.log_probabilities("He ran.", sequels), strict=True):
        ids = torch.tensor(tokenizer(f"{tokenizer.bos_token}He ran. {sequel}")["input_ids"])
        logs = network(ids[None]).logits[0].log_softmax(-1)[range(len(ids) - 1), ids[1:]]
        assert found == pytest.approx(logs[3:].sum().item(), abs=0.02)


def test_the_calls_for_many_texts_take_a_table(quake_model, new_quake):
    table = pd.DataFrame({"id": ["a", "b"], "text": [" ".join(new_quake[i:]) for i in (0, 2)]})
    documents = cm.read_documents(table)
    ordered = cm.order_each(table, model=quake_model, before=iter([(2, 0)]))
    assert list(ordered) == [quake_model.order(one, before=[(2, 0)]) for one in documents]
    for each, one in ((cm.score_each, cm.score), (cm.check_each, cm.check)):
        expected = [one(document, model=quake_model).to_dict() for document in documents]
        assert [result.to_dict() for result in each(table, model=quake_model)] == expected
    with pytest.raises(cm.ContentModelsError, match="list of documents"):
        list(cm.order_each("One text."))
