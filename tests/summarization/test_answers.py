from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import contentmodels as cm
from contentmodels.errors import SettingError
from contentmodels.summarization.methods import METHODS
from contentmodels.summarization.query.matching import WordMatches
from contentmodels.summarization.query.parsing import Query
from contentmodels.summarization.query.ranking import MAX_RERANKED
from contentmodels.summarization.task import Task

TAKE_A_QUERY = [name for name, method in METHODS.items() if method.uses_query]
REVIEW = [
    "The Aurel Q7 headphones went on sale in March.",
    "They weigh 250 grams.",
    "The battery lasts thirty hours on one charge.",
    "Noise cancelling is the best that we have tested so far.",
    "The ear cups of the headphones are covered in soft foam.",
    "A two-year warranty covers faults but not accidents.",
]
CRASH = [
    "A bus overturned on the coast road near Selwick on Monday.",
    "The road stayed shut until late in the evening.",
    "Twelve passengers were injured and taken to hospital.",
    "The operator has promised refunds to all ticket holders.",
]


def chosen(text, **settings):
    return [one.index for one in cm.summarize([text], **settings).sentences]


@pytest.mark.parametrize("method", TAKE_A_QUERY)
def test_every_method_finds_a_word_by_its_meaning(method):
    summary = cm.summarize([CRASH], query="wounded", sentences=1, method=method)
    [sentence] = summary.sentences
    assert (sentence.index, summary.answered) == (2, True)
    assert "matched: wounded ~ injured" in [reason.name for reason in sentence.reasons]


@pytest.mark.parametrize("method", TAKE_A_QUERY)
def test_a_short_dangling_answer_is_kept_among_many_passages(method, samples):
    passages = [*cm.read_documents(samples / "markets"), REVIEW]
    asked = {"query": "How much do the headphones weigh?", "method": method}
    assert cm.summarize(passages, words=200, **asked).text.startswith(" ".join(REVIEW[:2]))
    assert cm.summarize(passages, words=5, **asked).text == REVIEW[1]


@pytest.mark.parametrize("method", ["coverage", "lexrank"])
def test_a_sentence_used_as_the_query_is_in_the_summary(method, floods):
    for document in floods[0].documents:
        for sentence in document.sentences:
            summary = cm.summarize(floods[0], query=sentence.text, words=60, method=method)
            assert any(sentence.text.endswith(one.text) for one in summary.sentences)


def test_an_answer_that_does_not_fit_is_reported():
    summary = cm.summarize([REVIEW], query="How long does the battery last?", words=6)
    assert "Raise the budget to 8" in summary.warning


def test_a_pronoun_a_title_and_a_heading_lend_their_words():
    query = "How much does the kettle weigh?"
    toaster, kettle = (
        cm.Document("Buyers seem to like the design. Its weight is two kilos.", name, name)
        for name in ("Toaster", "Kettle")
    )
    [by_title] = cm.summarize([toaster, kettle], query=query, sentences=1).sentences
    assert (by_title.document, by_title.index) == ("Kettle", 1)
    assert "matched in its context: kettle" in [reason.name for reason in by_title.reasons]
    parts = [
        "The toaster is red.",
        "It weighs 3 kilos.",
        "The kettle is red.",
        "It weighs 2 kilos.",
    ]
    assert chosen(parts, query=query, sentences=1) == [3]
    parts = ["Toaster", "The unit weighs 3 kilos.", "Kettle", "The unit weighs 2 kilos."]
    spans = cm.Document.from_sentences(parts).spans
    headed = cm.Document(" ".join(parts), spans=spans, headings=spans[::2])
    assert cm.summarize(headed, query=query, sentences=1).text == parts[3]


@pytest.mark.parametrize("query", ["zeppelin", "Who composed the national anthem of Peru?"])
def test_no_answer_gives_a_general_summary_or_nothing(query):
    summary = cm.summarize([CRASH], query=query, sentences=2)
    assert summary.to_dict()["answered"] is False and "general summary" in summary.warning
    assert summary.text == cm.summarize([CRASH], sentences=2).text
    empty = cm.summarize([CRASH], query=query, only_answers=True)
    assert (empty.text, empty.answered) == ("", False) and "nothing answers" in empty.warning


@pytest.mark.parametrize("method", TAKE_A_QUERY)
def test_only_answers_adds_no_padding(method):
    asked = {"query": "How long does the battery last?", "method": method, "words": 200}
    assert chosen(REVIEW, only_answers=True, **asked) == [2]


def test_answered_needs_a_query_and_a_general_question_has_its_answer():
    assert "answered" not in cm.summarize([CRASH]).to_dict()
    summary = cm.summarize([CRASH], query="What happened?")
    assert (summary.answered, summary.warning) == (True, None)
    assert summary.text == cm.summarize([CRASH]).text
    with pytest.raises(SettingError, match="no query"):
        cm.summarize([CRASH], only_answers=True)


def test_a_list_is_answered_by_any_of_its_items():
    assert chosen(CRASH, query="volcanoes, refunds, penguins, opera", only_answers=True) == [3]


@pytest.mark.parametrize(
    ("text", "is_question", "asks_for", "parts"),
    [
        ("how many stripes on the flag", True, {"figure"}, 1),
        ("In which year did the U.S. Navy leave?", True, {"date"}, 1),
        ("Describe the floods. Include aid, and damage.", False, set(), 3),
        ("Who were the rebels? What did the rebels want?", False, set(), 2),
    ],
)
def test_kinds_of_query(text, is_question, asks_for, parts):
    query = Query.parse(text, "en")
    assert (query.is_question, query.asks_for, len(query.parts)) == (is_question, asks_for, parts)


def test_strengths_and_weights_by_hand():
    text = cm.Document.from_sentences(["Regen und Sturm.", "Regen.", "Sonne."], language="de")
    task = Task.of(text)
    matches = WordMatches(Query.parse("Regen Sturm", "de"), task.candidates, task.terms)
    idf = np.array([log(4 / 2.5), log(4 / 1.5)])
    assert matches.own.tolist() == [[1, 1], [1, 0], [0, 0]]
    assert matches.nearby.tolist() == [[0.5, 0], [1, 1], [1, 0]]
    assert matches.weights == pytest.approx(idf / idf.sum())


def test_one_day_or_city_does_not_stand_for_another():
    text = ["The fair opened in London on Monday."]
    assert not any(cm.summarize([text], query=one).answered for one in ("Tuesday", "in Paris"))


def by_subject(sentences):
    """An encoder that knows one thing that no word list does: a zork is a refund."""
    rows = np.zeros((len(sentences), 1000))
    for row, text in zip(rows, sentences, strict=True):
        row[0 if "zork" in text or "refund" in text else 1 + sum(map(ord, text)) % 999] = 1
    return rows


def test_an_encoder_finds_answers_repeats_and_links():
    assert not cm.summarize([CRASH], query="zork").answered
    assert chosen(CRASH, query="zork", encoder=by_subject, only_answers=True) == [3]
    text = [*CRASH, "Travellers on the coast will get a zork."]
    plain, encoded = (
        Task.of(cm.Document.from_sentences(text), encoder=one).similarity
        for one in (None, cm.summarization.SummarySettings(encoder=by_subject).opened_encoder)
    )
    assert plain.redundancy_with(3)[4] == 0 and encoded.redundancy_with(3)[4] > 0.5
    asked = {"method": "lexrank", "all_sentences": True}
    ranks = [cm.summarize([text], encoder=one, **asked).all_sentences for one in (None, by_subject)]
    assert ranks[1][4].score > ranks[0][4].score


def test_a_reranker_decides_among_a_bounded_number():
    shown = []

    def prefers_the_fifth(query, sentences):
        shown.append(len(sentences))
        return [0.01 * ("Ferry 5 " in one) for one in sentences]

    text = [f"Ferry {n} left the harbour at dawn." for n in range(100)]
    assert chosen(text, query="Which ferry left?", sentences=1, reranker=prefers_the_fifth) == [5]
    assert shown == [4, MAX_RERANKED]  # passages, then sentences
    with pytest.raises(SettingError, match="one finite number"):
        cm.summarize([text], query="ferry", reranker=lambda query, sentences: [1.0])
    with pytest.raises(SettingError, match="reranker must be a name"):
        cm.summarize([text], query="ferry", reranker=3)


def test_the_real_encoder_and_reranker(real_encoder):
    for meaning in ({"encoder": real_encoder}, {"reranker": "cross-encoder/ms-marco-MiniLM-L6-v2"}):
        assert chosen(CRASH, query="How many people got hurt?", sentences=1, **meaning) == [2]
        assert not cm.summarize([CRASH], query="Who wrote Hamlet?", **meaning).answered


@given(st.integers(1, 300), st.sampled_from(["learned", "coverage", "lexrank"]))
def test_a_budget_in_tokens_holds_for_the_joined_text(limit, method):
    summary = cm.summarize([REVIEW], query="battery", tokens=limit, count_tokens=len, method=method)
    assert len(summary.text) <= limit
    assert (REVIEW[2] in summary.text) == (limit >= len(REVIEW[2]))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tokens": 9}, "needs both"),
        ({"count_tokens": len}, "needs both"),
        ({"tokens": 9, "count_tokens": len, "words": 9}, "one budget"),
        ({"tokens": 9, "count_tokens": str.split}, "whole number"),
        ({"only_answers": True, "method": "lead"}, "does not use the query"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(SettingError, match=message):
        cm.summarize([CRASH], **settings)


def test_every_sentence_has_its_score_and_offsets():
    summary = cm.summarize([REVIEW], query="battery", sentences=1, all_sentences=True)
    text = summary.documents[0].text
    assert [text[one.start : one.end] for one in summary.all_sentences] == REVIEW
    assert max(summary.all_sentences, key=lambda one: one.score) == summary.sentences[0]


def test_a_name_does_not_outweigh_the_words_asked_for():
    text = [
        "A fire that began in a paint store at the Dunmarrow docks spread to three warehouses.",
        "Sixty firefighters fought the fire until dawn.",
    ]
    assert chosen(text, query="Who fought the fire?", sentences=1, only_answers=True) == [1]


@pytest.mark.parametrize(
    ("query", "answered"), [("Give me the main points", True), ("of", False), ("???", False)]
)
def test_a_query_with_no_content_word(query, answered):
    assert cm.summarize([CRASH], query=query).answered is answered


def test_faint_likenesses_do_not_displace_the_general_summary(samples):
    [report] = cm.read_documents(samples / "quakes_new.txt")
    summary = cm.summarize(report, query="Who won the cup final?", sentences=1)
    assert summary.text == cm.summarize(report, sentences=1).text
    assert "closest" not in summary.warning


def test_a_question_that_many_sentences_answer_alike_is_broad():
    clinics = [
        cm.Document(f"Clinic {n} treats malaria with drug {n + 50}.", id=str(n)) for n in range(40)
    ]

    def best(query, documents):
        return Task.of(cm.Cluster(tuple(documents)), query=query).relevance.best

    assert best("How is malaria treated?", clinics) is None
    assert best("How is malaria treated?", clinics[:3]) == 0
    assert best("Who treats malaria?", clinics) == 0


@pytest.mark.parametrize("model", [None, "aviation"])
def test_a_search_that_found_nothing_is_unanswered(model):
    summary = cm.summarize([], query="Where is my parcel?", words=50, model=model)
    assert (summary.text, summary.sentences, summary.answered) == ("", (), False)


def test_a_quoted_sentence_of_stop_words_is_found():
    assert chosen([*CRASH, "So it was."], query="So it was.", sentences=1) == [4]


@pytest.mark.parametrize("i", [0, 1])
def test_a_quoted_sentence_is_told_from_its_denial(i):
    pair = ["The crews can reach the valley by road.", "The crews can't reach the valley by road."]
    assert chosen([*CRASH, *pair], query=pair[i].lower(), sentences=1) == [len(CRASH) + i]


def reasons_for(text, query, index):
    summary = cm.summarize(text, query=query, all_sentences=True)
    return [one.name for one in summary.all_sentences[index].reasons]


def test_a_pronoun_brings_in_what_it_stands_for_and_not_just_the_sentence_before():
    text = "Mary Jones runs the bakery. The harbour froze in January. She was born in Leeds."
    assert "matched in its context: jones" in reasons_for(text, "Mary Jones", 2)
    assert "matched in its context: harbour" not in reasons_for(text, "harbour", 2)


def test_a_heading_in_plain_text_counts_for_what_stands_under_it():
    text = "The shop opens at nine.\n\nRefund policy\n\nBring the receipt within thirty days."
    assert "matched in its context: refund" in reasons_for(text, "refund policy", 2)
