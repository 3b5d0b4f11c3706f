import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import contentmodels as cm
from contentmodels import report
from contentmodels.summarization.methods import METHODS

NEWS = "A strong earthquake struck northern Velmora, killing at least 12 people, officials said."
ARTICLE = (
    "KETTERBY (AP) -- A strong earthquake struck northern\nVelmora on Sunday, killing at least "
    "12 people, officials said.\n\n"
    "Rescue teams, slowed by heavy rain, reached the town of Marlune late in the evening. "
    "More than 900 people died in the Oluwe earthquake in 1998. "
    "The main road, which runs along the river, was not damaged, the army said."
)


def letters(text):
    return "".join(text.lower().split())


def assert_spans_agree(summary):
    for sentence in summary.sentences:
        source = summary.documents[sentence.source].text
        edges = [sentence.start, *(edge for span in sentence.spans for edge in span), sentence.end]
        assert edges == sorted(edges)
        assert letters("".join(source[a:b] for a, b in sentence.spans)) == letters(sentence.text)


def test_a_main_sentence_that_does_not_fit_is_warned_of():
    tight = cm.summarize(ARTICLE, words=14)
    assert "the main sentence does not fit in 14 words" in tight.warning
    assert "Raise the budget to 15, or shorten it (--shorten)" in tight.warning
    assert cm.summarize(ARTICLE, words=15).warning is None
    too_tight = cm.summarize(ARTICLE, words=3, shorten=True)
    assert "Raise the budget to" in too_tight.warning and "--shorten" not in too_tight.warning


@pytest.mark.parametrize("method", METHODS)
def test_every_method_tells_the_news_in_a_tight_budget(method, quake_model):
    model = quake_model if method == "states" else None
    summary = cm.summarize(ARTICLE, words=13, shorten=True, method=method, model=model)
    assert summary.text == NEWS
    assert "fit" not in (summary.warning or "")
    assert_spans_agree(summary)


@given(st.sampled_from(["coverage", "classy", "fastsum", "lexrank", "lead"]), st.integers(1, 120))
def test_a_summary_stays_within_its_budget(floods, method, words):
    summary = cm.summarize(floods[words % 3], words=words, method=method, shorten=True)
    assert len(summary.text.split()) <= words
    assert summary.text or summary.warning
    assert_spans_agree(summary)


@pytest.mark.parametrize("method", ["coverage", "classy", "fastsum"])
def test_shortening_makes_room_for_more_sentences(floods, method):
    whole, short = (
        sum(
            len(cm.summarize(one, words=60, method=method, shorten=flag).sentences)
            for one in floods
        )
        for flag in (False, True)
    )
    assert short > whole


def test_the_words_of_the_query_are_kept():
    summary = cm.summarize(ARTICLE, query="Was the rescue slowed by rain?", words=15, shorten=True)
    assert re.search("slowed by (heavy )?rain", summary.text)


def test_a_budget_in_tokens():
    summary = cm.summarize(ARTICLE, tokens=65, count_tokens=len, shorten=True)
    assert summary.text.startswith("A strong earthquake struck") and len(summary.text) <= 65


def test_a_text_that_fits_stays_whole():
    summary = cm.summarize(ARTICLE, words=200, shorten=True)
    assert summary.text == cm.summarize(ARTICLE, words=200).text
    assert all(one.spans == ((one.start, one.end),) for one in summary.sentences)


def test_another_language_is_left_whole_with_a_warning():
    text = "Der Damm ist am Montag gebrochen, sagte die Polizei. Die Stadt wurde am Abend geräumt."
    summary = cm.summarize(text, language="de", sentences=1, shorten=True)
    assert summary.text in text and "only English" in summary.warning


def test_a_slot_whose_finding_was_cut_is_not_in_the_summary():
    summary = cm.summarize(ARTICLE, category="disasters", words=8, shorten=True)
    told = [
        any(part.lower() in summary.text.lower() for part in one.found) for one in summary.aspects
    ]
    assert summary.aspects and not all(told)
    assert all(
        is_told for one, is_told in zip(summary.aspects, told, strict=True) if one.in_summary
    )


def test_spans_come_only_with_the_flag(cli, tmp_path):
    (path := tmp_path / "quake.txt").write_text(ARTICLE)
    (row,) = cli("summarize", path, "--words", "13", "--shorten", "--json").rows
    assert row["summary"] == NEWS and len(row["sentences"][0]["spans"]) == 2
    assert "spans" not in cli("summarize", path, "--json").rows[0]["sentences"][0]


def test_a_page_marks_only_what_was_kept():
    page = report.render(cm.summarize(ARTICLE, words=13, shorten=True))
    marked = re.findall(r"<mark>(?:<span.*?</span> )?(.*?)</mark>([^<]*)", page)
    assert marked == [
        ("A strong earthquake struck northern Velmora", " on Sunday"),
        (", killing at least 12 people, officials said.", ""),
    ]


def test_rouge_scores_the_text_as_printed():
    result = cm.evaluate_summaries([ARTICLE], [NEWS], methods=["lead"], words=13, shorten=True)
    assert result.figure("lead", "rouge2_recall").value == 1
    assert result.settings["shorten"] == "yes"


def test_nothing_of_it_is_imported_without_the_flag():
    script = (
        f"import sys, contentmodels as cm; cm.summarize({ARTICLE!r}, words=15);"
        "print([name for name in sys.modules if 'shortening' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
