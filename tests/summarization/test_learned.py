from dataclasses import replace

import pytest

import contentmodels as cm
from contentmodels.summarization.learning.examples import examples_of
from contentmodels.summarization.learning.prior import _say_of
from contentmodels.summarization.task import Task

NEWS = [
    "A storm broke the harbour wall of Harnwick on Monday and flooded the town, officials said.",
    '"We have never seen anything like it.',
    'It all went so fast," a cook said.',
    "The storm flooded 300 homes in Harnwick and sank 14 boats in the harbour.",
    "Repairs to the wall and the homes will cost 9 million pounds, officials said.",
    "He declined to say more.",
]


def test_facts_are_taken_before_half_a_quotation():
    assert [one.index for one in cm.summarize([NEWS]).sentences] == [0, 3, 4]


def test_reasons_print_as_words_and_keep_their_values():
    sentence = cm.summarize([NEWS]).sentences[1]
    assert "adds a figure" in sentence.explanation().split("\n")[1].split("; ")
    assert {"name", "value"} == sentence.to_dict()["reasons"][0].keys()


@pytest.mark.parametrize("words", [17, 30, 45, 60])
def test_any_budget_in_words_is_kept_and_holds_the_opening(words):
    summary = cm.summarize([NEWS], words=words)
    assert len(summary.text.split()) <= words and summary.sentences[0].index == 0


def test_the_plain_present_is_no_caption_outside_dated_news():
    text = [
        "Bees live in hives of many thousands.",
        "Workers gather nectar from flowers in summer.",
    ]
    assert not Task.of(cm.Document.from_sentences(text)).form(1)


@pytest.mark.parametrize(("source", "say"), [(0, 0.25), (5, 1)])
def test_summaries_of_news_overrule_the_editor_if_they_disagree(source, say):
    document = replace(cm.Document.from_sentences(NEWS), summary=(NEWS[source],))
    assert _say_of(examples_of([document])) == say


def test_parallel_reports_are_told_from_one_of_them():
    other = [
        "Harnwick was flooded on Monday when a storm tore down the wall of its harbour.",
        "Hundreds of houses stood under water, and fourteen vessels went down at their moorings.",
        "Officials expect a bill of millions for mending the damage.",
    ]
    summary = cm.summarize([NEWS, other], words=45)
    assert len({one.document for one in summary.sentences}) == 1


def test_a_long_tale_gets_most_of_its_budget_in_words(shared):
    tale = cm.read_items(shared / "data/summarization/squality/clusters.jsonl")[0].documents[0]
    assert 188 <= len(cm.summarize(tale, words=250).text.split()) <= 250


@pytest.mark.parametrize(
    ("second", "adds"),
    [("Twelve people were hurt on board.", True), ("The crew of Flight 447 was unhurt.", False)],
)
def test_only_a_quantity_counts_as_an_added_figure(second, adds):
    sentence = cm.summarize([["A jet left the runway on Monday.", second]]).sentences[1]
    assert ("adds a figure" in [reason.name for reason in sentence.reasons]) == adds
