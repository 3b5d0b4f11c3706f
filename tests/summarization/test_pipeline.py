import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import contentmodels as cm
from contentmodels.errors import SettingError
from contentmodels.summarization import SummarySettings, summarize_item
from contentmodels.summarization.methods import METHODS
from contentmodels.summarization.model import SentenceStates

NEED_NO_MODEL = [name for name in METHODS if name not in ("states", "discourse")]
WORDS = [
    "The",
    "dam",
    "burst",
    "He",
    "said",
    "OSLO (AP) --",
    "9",
    "killed",
    "学校",
    '"',
    "...",
    " ",
    "of",
]
sentences = st.lists(st.sampled_from(WORDS), max_size=12).map(lambda words: " ".join(words) + ".")
documents = st.lists(sentences | st.just(""), max_size=6).map(cm.Document.from_sentences)
budgets = st.fixed_dictionaries({"words": st.integers(1, 40)}) | st.fixed_dictionaries(
    {"sentences": st.integers(1, 9)}
)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("method", NEED_NO_MODEL)
@given(st.lists(documents, min_size=1, max_size=3), budgets, st.sampled_from([None, "dam", "of"]))
def test_any_text_keeps_the_contract(method, texts, budget, query):
    summary = cm.summarize(texts, method=method, query=query, **budget)
    json.dumps(summary.to_dict(), allow_nan=False)
    assert len(summary.text.split()) <= budget.get("words", 1000)
    assert len(summary.sentences) <= budget.get("sentences", 1000)
    assert summary.sentences or summary.warning
    assert len({one.text for one in summary.sentences}) == len(summary.sentences)
    for one in summary.sentences:
        assert one.text == " ".join(texts[one.source].text[one.start : one.end].split()) != ""
    if len(texts) == 1:
        assert [one.index for one in summary.sentences] == sorted(
            one.index for one in summary.sentences
        )


@pytest.mark.parametrize("method", NEED_NO_MODEL)
def test_a_large_budget_returns_every_sentence_with_reasons(method, floods):
    summary = cm.summarize(floods[0], method=method, sentences=100)
    assert len(summary.sentences) == sum(len(one.sentences) for one in floods[0].documents)
    assert all(one.reasons for one in summary.sentences)


def test_defaults_and_overrides(floods):
    cluster = replace(floods[0], word_limit=None)
    one, several = cm.summarize(cluster.documents[0]), cm.summarize(cluster)
    assert (one.method, len(one.sentences)) == ("learned", 3)
    assert several.method == "coverage" and 80 < len(several.text.split()) <= 100
    short = replace(cluster, word_limit=30)
    assert (
        len(cm.summarize(short).text.split())
        <= 30
        < len(cm.summarize(short, words=90).text.split())
    )
    assert cm.summarize(cluster, query="bridge").query == "bridge"


def test_the_lead_is_the_opening_of_the_latest_document(floods):
    latest = max(floods[0].documents, key=lambda one: one.date)
    summary = cm.summarize(floods[0].documents[::-1], method="lead", words=50)
    assert summary.text and latest.text.replace("\n\n", " ").startswith(summary.text)


def test_mead_by_hand():
    long = "Dam burst near the old mill town on a Monday."
    summary = cm.summarize([["Dam burst, dam burst, dam burst.", long]], method="mead", sentences=1)
    reasons = {one.name: one.value for one in summary.sentences[0].reasons}
    assert summary.text == long
    assert reasons["position"] == pytest.approx(0.5**0.5)
    assert summary.sentences[0].score == pytest.approx(sum(reasons.values()))


def test_several_documents_are_arranged_by_date_or_by_the_model():
    texts = [
        cm.Document("Divers reached the sunken ferry at first light.", "b", date="2021-03-09"),
        cm.Document("A storm closed every harbour along the coast.", "a", date="2021-03-08"),
    ]
    assert [one.document for one in cm.summarize(texts).sentences] == ["a", "b"]
    model = SimpleNamespace(
        encoder=None,
        states=lambda documents: SentenceStates(np.ones((2, 1))),
        content_prior=lambda *_: np.ones(2),
        arrange=lambda *_: [0, 1],
    )
    as_given = summarize_item(cm.Cluster(tuple(texts)), SummarySettings(), model)
    assert [one.document for one in as_given.sentences] == ["b", "a"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"words": 5, "sentences": 1}, "not both"),
        ({"sentences": 0}, "at least 1"),
        ({"method": "best"}, "Unknown method"),
        ({"bias": float("nan")}, "from 0 to 1"),
        ({"method": "lead", "bias": 0.5}, "no use for bias"),
        ({"query": ["dam"]}, "must be a string"),
    ],
)
def test_bad_settings(flags, message):
    with pytest.raises(SettingError, match=message):
        SummarySettings(**flags)


def test_an_answer_that_comes_first_keeps_the_sentence_after_it():
    earlier = "The harbour board meets on Friday to discuss the long dispute over ferry services."
    later = (
        "Ferry crews were offered a bonus of 300 pounds by the company. "
        "Unions will advise members to reject a deal that freezes wages."
    )
    summary = cm.summarize([earlier, later], query="What bonus were crews offered?", sentences=3)
    assert summary.text == f"{later} {earlier}"


def test_the_summary_of_an_empty_text_keeps_its_query():
    [summary] = cm.summarize_each([""], query="Who won?")
    assert (summary.query, summary.answered) == ("Who won?", False)


@pytest.mark.parametrize("query", ["damage", "damage to buildings"])
def test_faint_matches_do_not_drown_a_subject_that_few_sentences_have(quakes, query):
    assert "collapsed" in cm.summarize(quakes[:5], query=query, words=60).text


@pytest.mark.parametrize("unit", ["sentences", "words"])
def test_an_enormous_budget_gives_the_whole_text(unit):
    text = "The ferry left at dawn. Heavy rain closed the port on Monday."
    assert cm.summarize(text, **{unit: 10**30}).text == text


def test_the_same_words_with_other_marks_are_not_printed_twice():
    text = ["The mill, he said, has closed for good.", "The mill he said has closed for good."]
    assert len(cm.summarize([[*text, "Forty people worked there until May."]]).sentences) == 2
