from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import contentmodels as cm
from contentmodels.summarization.query.passages import NONE, Passages
from contentmodels.summarization.query.whole_answer import WholeAnswer
from contentmodels.summarization.task import Task

ROWS = {
    row.id: row for row in cm.read_items(Path(__file__).parents[1] / "inputs/help_centre.jsonl")
}
PAGE = """# Fleet

The fleet has three boats.

| Boat | Seats | Cars |
| --- | --- | --- |
| Heron | 120 | none |
| Petrel | 340 | 28 |

## Lost property

To claim an item:

1. Note the time. Be exact.
2. Fill in the blue form

## Dogs

Dogs are welcome on the outer deck.
"""


def passages_of(document):
    return Passages(Task.of(document).candidates)


@pytest.mark.parametrize("only_answers", [False, True])
@pytest.mark.parametrize("method", ["coverage", "learned", "lexrank"])
@pytest.mark.parametrize(
    ("id", "parts"),
    [
        ("list", ["do the following. 1. Note the time", "2. Fill in", "3. Bring proof"]),
        ("next", ["stays reserved. It starts at 6."]),
        ("table", ["| Boat | Seats | Cars |", "| Petrel | 340 | 28 |"]),
    ],
)
def test_an_answer_comes_with_its_list_its_sequel_or_its_header(id, parts, method, only_answers):
    text = cm.summarize(ROWS[id], words=45, method=method, only_answers=only_answers).text
    assert [part for part in parts if part not in text] == []


def test_the_layout_of_a_page_by_hand(tmp_path):
    (tmp_path / "page.md").write_text(PAGE)
    [page] = cm.read_documents(tmp_path / "page.md")
    passages = passages_of(page)
    assert passages.of.tolist() == [0] * 5 + [1] * 5 + [2] * 2
    assert passages.head.tolist() == [NONE] * 3 + [2, 2] + [NONE] * 2 + [6, 6, 6] + [NONE] * 2
    assert passages.labelled(4) == "Fleet: Boat; Seats; Cars: Petrel; 340; 28"
    assert passages.texts[2] == "Fleet: Dogs: Dogs are welcome on the outer deck."
    summary = cm.summarize(page, query="How many cars does the Petrel take?", sentences=2)
    assert summary.text == "Boat; Seats; Cars Petrel; 340; 28"


def test_a_question_on_its_own_line_heads_its_answer():
    page = (
        "Can I bring a dog?\n\nYes, on the outer deck.\n\nIs there a shop?\n\nNo, bring your lunch."
    )
    assert cm.summarize(page, query="Is there a shop?", sentences=1).text == "No, bring your lunch."


def test_odds_spread_within_a_passage_by_hand():
    task = Task.of(cm.Cluster((["It rained.", "Roads shut.", "Shops shut."], ["Snow fell."])))
    whole = WholeAnswer(np.array([0, 1, 0.1, 0.3]), Passages(task.candidates), None, True)
    assert whole.odds_of_belonging() == pytest.approx([0.2 + 0.1 * 0.04, 1 + 0.02, 0.1 + 0.4, 0.3])


def test_the_next_likeliest_answer_comes_before_any_filling():
    summary = cm.summarize(ROWS["list"], query="Can children or dogs travel?", words=30)
    assert {one.document for one in summary.sentences} == {"fares", "dogs"}


LINES = ["", "Do this:", "- one", "2. Two. Three.", "| a | b |", "c; d", "Why?", "It is so. " * 30]


@given(st.lists(st.lists(st.sampled_from(LINES), max_size=8), min_size=1, max_size=3))
def test_any_layout_is_parted_into_passages_and_keeps_the_budget(pages):
    cluster = cm.Cluster(tuple("\n".join(lines) for lines in pages))
    candidates = Task.of(cluster).candidates
    passages, places = Passages(candidates), np.arange(len(candidates))
    for above in (passages.head, passages.starts[passages.of]):
        has = above != NONE
        assert (above <= places).all()
        assert (candidates.source[above[has]] == candidates.source[has]).all()
    assert len(cm.summarize(cluster, query="Why two?", words=9).text.split()) <= 9


@pytest.mark.parametrize("words", range(20, 110, 6))
def test_an_unlikely_list_comes_whole_or_not_at_all(words):
    kept = [one.document for one in cm.summarize(ROWS["next"], words=words).sentences]
    assert kept[:3] == ["lockers"] * 3 and kept.count("lost") in (0, 4)


def test_words_that_most_documents_have_name_their_subject():
    reports = [f"The Harnwick flood closed road {n}. Crews came at {n}." for n in range(8)]
    task = Task.of(cm.Cluster((*reports, "Ferries are late.")), query="Harnwick flood")
    assert task.relevance.answered and task.relevance.best is None
    assert Task.of(ROWS["list"], query="guide dogs").relevance.whole_answer.is_local
