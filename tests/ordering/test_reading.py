"""What makes an ordered text read well: neighbours, headings, paragraphs and honest confidence."""

from itertools import chain, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import contentmodels as cm
from contentmodels.metrics.order import neighbours_kept
from contentmodels.ordering import paragraphs
from contentmodels.ordering.evidence.links import link_probabilities
from contentmodels.ordering.orderer import METHODS

CHANGELOG = [
    "Added a dark theme for the settings page.",
    "Fixed a crash when the export folder is missing.",
    "Removed the old XML importer.",
    "Updated the Spanish translation.",
    "Improved start-up time on large projects.",
    "Fixed a typo in the help text.",
    "Deprecated the legacy login flag.",
    "Added keyboard shortcuts for zooming.",
]


def test_link_probabilities_give_each_sentence_one_successor_and_one_predecessor():
    before = np.triu(np.full((4, 4), 0.9), 1) + np.tril(np.full((4, 4), 0.1), -1)
    links = link_probabilities(before, 3 * np.eye(4, k=1))
    assert links.sum(axis=0) == pytest.approx(np.ones(5))
    assert links.sum(axis=1) == pytest.approx(np.ones(5), abs=0.01)
    assert links.argmax(axis=1).tolist() == [1, 2, 3, 4, 0]
    assert not links.diagonal().any()


def test_linked_keeps_more_true_neighbours_than_stacked(shared):
    documents = cm.read_documents(shared / "data/ordering/reuters_crude/dev.jsonl")
    linked, stacked = (
        np.mean([neighbours_kept(cm.order(one, method=method).order) for one in documents])
        for method in (None, "stacked")
    )
    assert linked > stacked + 0.02


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [7, 20])
def test_next_and_negative_indices(quake_model, quakes, method, size):
    texts = [sentence.text for one in quakes for sentence in one.sentences][:size]
    result = quake_model.order(texts, method=method, next=[(-1, 0), (0, 3)], last=-2, top=3)
    assert len(result.alternatives) == 3
    for one in result.alternatives:
        assert one.order[one.order.index(size - 1) :][:3] == [size - 1, 0, 3]
        assert one.order[-1] == size - 2
    assert any({size - 1, 0, 3} <= set(paragraph) for paragraph in result.paragraphs)


def markdown(tmp_path, blocks):
    (tmp_path / "draft.md").write_text("\n\n".join(blocks), encoding="utf-8")
    return cm.read_documents(tmp_path / "draft.md")[0]


def test_a_heading_stays_before_its_sentence(quake_model, new_quake, tmp_path):
    a, b, c, d = new_quake[:4]
    blocks = ["# Quake", a, "## Damage", "### In town", d, b, "## Depth", c, "## Notes"]
    result = quake_model.order(markdown(tmp_path, blocks), explain=True)
    assert result.order == [0, 1, 5, 6, 7, 2, 3, 4, 8]
    assert len(result.confidences) == len(result.explanations) == 9
    assert [one for one in result.paragraphs if one[0] in (0, 2, 3, 6, 8)] == [
        [0],
        [6],
        [2],
        [3],
        [8],
    ]


def test_a_title_stays_on_top_of_sentences_that_move(quake_model, new_quake, tmp_path):
    draft = markdown(tmp_path, ["# Quake", *new_quake[2::-1]])
    assert quake_model.order(draft).order == [0, 3, 2, 1]
    assert quake_model.order(draft, last=2).order == [0, 3, 1, 2]


def test_pins_outrank_headings(quake_model, new_quake, tmp_path):
    draft = markdown(tmp_path, ["# Quake", new_quake[0], "## More", *new_quake[1:3], "## Notes"])
    for first, last in product(range(6), repeat=2):
        if first != last:
            order = quake_model.order(draft, first=first, last=last).order
            assert (order[0], order[-1], sorted(order)) == (first, last, [*range(6)])
    assert (4, 3) in pairwise(quake_model.order(draft, next=[(4, 3)]).order)


@given(st.lists(st.floats(-1, 1), min_size=1, max_size=6))
def test_the_breaks_are_the_best_of_all(gains):
    def value(starts):
        lengths = np.diff([*starts, len(gains) + 1])
        return sum(gains[t - 1] for t in starts[1:]) - sum(map(paragraphs.length_cost, lengths))

    choices = product([0, 1], repeat=len(gains))
    best = max(value([0, *np.flatnonzero(breaks) + 1]) for breaks in choices)
    assert value(paragraphs.best_breaks(np.array(gains))) == pytest.approx(best)


def test_paragraphs_break_where_the_topic_changes():
    texts = [
        "The council approved a new bridge over the Harn.",
        "The bridge will cost the council nine million.",
        "Work on the bridge starts in spring.",
        "A school in Port Ellis won a prize for its choir.",
        "The choir has sung at the school since 1990.",
    ]
    result = cm.order(texts, before=pairwise(range(5)))
    assert result.paragraphs == [[0, 1, 2], [3, 4]]
    assert result.paragraph_text == " ".join(texts[:3]) + "\n\n" + " ".join(texts[3:])


def test_the_command_prints_lines_or_paragraphs(cli, quake_file, samples):
    command = "order", samples / "quakes_new.txt", "-m", quake_file, "--next", "-1:2"
    [row] = cli(*command, "--json").rows
    assert list(chain(*row["paragraphs"])) == row["order"]
    assert (6, 2) in pairwise(row["order"])
    assert cli(*command).out.splitlines() == row["sentences"]
    assert cli(*command, "--paragraphs").out.count("\n\n") == len(row["paragraphs"]) - 1 > 0


def test_a_list_with_no_order_gets_low_confidence_and_a_warning(quake_model, new_quake):
    for order in (cm.order, quake_model.order):
        result = order(CHANGELOG)
        assert max(result.confidences) < 0.62
        assert "little sign of their order" in result.warning
        assert order(new_quake).warning is None


def test_a_summary_keeps_neighbours_of_one_document_together(quake_model, new_quake):
    documents = [[new_quake[0], new_quake[6]], [new_quake[1]], [new_quake[4]]]
    summary = quake_model.summarize(documents, sentences=4, method="lexrank")
    assert [sentence.text for sentence in summary.sentences] == [new_quake[i] for i in (0, 6, 1, 4)]
