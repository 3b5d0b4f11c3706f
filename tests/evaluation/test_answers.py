import json
from math import log

import pytest

import contentmodels as cm
from contentmodels.cli import main
from contentmodels.errors import InputError, SettingError
from contentmodels.evaluation.plain_answers import bm25


@pytest.fixture(scope="module")
def rows(samples):
    return cm.read_items(samples / "questions.jsonl")


def test_bm25_by_hand():
    text = ["Rain, rain and wind.", "Sun."]
    damping = 1.2 * (0.25 + 0.75 * 3 / 2)
    assert bm25("rain", text) == pytest.approx([log(2) * 2 * 2.2 / (2 + damping), 0])


def test_figures_by_hand():
    ferry = cm.Document("The ferry left at dawn on Monday. Its cargo was mostly timber.")
    school = cm.Document("The school choir won a silver medal. Parents cheered in the hall.")
    asked = [("What was the cargo?", ferry, [[0, 1]]), ("Who won a medal?", school, [[0, 0]])]
    asked += [("Who discovered radium?", ferry, [])]
    rows = [cm.Cluster((text,), query=q, fields={"answers": given}) for q, text, given in asked]
    found = {
        (one.method, one.metric): one.value for one in cm.evaluate_answers(rows) if not one.against
    }
    assert found == {
        ("chance", "precision_at_1"): 0.5,
        ("lead", "precision_at_1"): 0.5,
        ("bm25", "precision_at_1"): 1,
        ("bm25_passages", "precision_at_1"): 0.5,
        ("default", "precision_at_1"): 1,
        ("default", "answered"): 1,
        ("default", "unanswered"): 1,
        ("default", "unanswered_on_another_text"): 1,
    }


def test_the_command_sweeps_lexrank(samples, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["evaluate", "answers", str(samples / "questions.jsonl"), "--sweep", "bias", "--json"])
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    curve = [line["value"] for line in lines if "at" in line]
    assert len(curve) == 6 and len(set(curve)) > 1
    assert {"bm25", "lead", "default"} <= {line["method"] for line in lines}


@pytest.mark.parametrize(
    "fields",
    [{}, {"answers": [[0, 5]]}, {"answers": ["Monday"]}, {"answer": {"start": 0, "end": 99}}],
)
def test_bad_rows_are_named(fields):
    row = cm.Cluster((cm.Document("It left."),), "row7", query="When?", fields=fields)
    with pytest.raises(InputError, match=r"row7: .*\[document, sentence\]"):
        cm.evaluate_answers([row])


def test_a_method_must_take_a_query(rows):
    with pytest.raises(SettingError, match="Unknown method"):
        cm.evaluate_answers(rows, methods=["states"])


def test_the_default_beats_bm25_on_real_questions(shared):
    rows = cm.read_items(shared / "data" / "questions" / "wikiqa" / "dev.jsonl")
    evaluation = cm.evaluate_answers(rows)
    assert evaluation.figure("default", "precision_at_1", against="bm25").low > 0
    assert evaluation.figure("default", "answered").value > 0.9


def test_the_answer_kept_by_hand(toy_encoder):
    fares = cm.Document("Tickets are sold at the pier.", "fares")
    dogs = cm.Document("Guide dogs travel free. Other animals cost two pounds.", "dogs")
    span = {"document": "dogs", "start": 18, "end": 39}  # 5 characters, a space, and 15 more
    row = cm.Cluster((fares, dogs), query="Do guide dogs travel?", fields={"answer": span})
    evaluation = cm.evaluate_answers([row], words=6, encoder=toy_encoder)
    kept = {one.method: one.value for one in evaluation if not one.against and "kept" in one.metric}
    by_the_query = ("bm25", "bm25_passages", "encoder", "encoder_passages", "default")
    assert kept == {"lead": 0, **dict.fromkeys(by_the_query, 0.25)}
    assert cm.evaluate_answers([row], words=9).figure("default", "answer_kept").value == 1
