import numpy as np
import pytest

import contentmodels as cm
from contentmodels.english.cues import word_order
from contentmodels.ordering.coherence import features, rating

GOOD = [
    "The town council of Harnwick approved a new bridge over the river on Monday.",
    "The bridge will cost nine million pounds and replace a ferry that has run since 1950.",
    "Mayor Ada Korrow said that work on the bridge would begin in the spring.",
    "She added that the ferry would keep running until the work is finished.",
]
BAD = {
    "gibberish": ([GOOD[0], "Blorf zzyx wug the of.", "Qwop frell nark dribnat."], "nonsense"),
    "word salad": ([GOOD[0], "Nine the and will a cost since bridge replace that."], "nonsense"),
    "three copies": (GOOD[:2] * 3, "repeat"),
    "jumps": (
        [
            GOOD[0],
            "Young players often hurt their knees.",
            "The recipe calls for two eggs and some flour.",
        ],
        "jump",
    ),
    "no antecedent": ([GOOD[3], *GOOD[1:3]], "nothing to refer to"),
    "hollow": ([GOOD[0], "It is what it is.", "So it was."], "says nothing"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_good_report_outranks_a_bad_draft_whose_fault_is_named(name):
    draft, fault = BAD[name]
    bad = cm.score(draft)
    assert cm.score(GOOD).coherence > bad.coherence + 0.25
    assert bad.weakest_join.fault == fault
    assert bad.weakest_join.sentence == draft[bad.weakest_join.index]


@pytest.mark.parametrize("text", ["", "   ", "... !!!"])
def test_an_empty_text_has_no_coherence_and_keeps_its_score(text):
    result = cm.score(text)
    assert (result.coherence, result.weakest_join) == (0, None)
    assert cm.score("") == 1


def test_a_lead_alone_or_a_shuffle_is_worse_than_the_report():
    good = cm.score(GOOD).coherence
    assert good > cm.score(GOOD[:1]).coherence
    assert good > cm.score([GOOD[i] for i in (2, 0, 3, 1)]).coherence


def test_neither_capitals_nor_the_model_matter(quake_model, paper_model):
    expected = cm.score(GOOD).coherence
    assert cm.score([text.lower() for text in GOOD]).coherence == expected
    assert cm.score(" ".join(GOOD).upper()).coherence == expected
    assert quake_model.score(GOOD).coherence == paper_model.score(GOOD).coherence == expected


def test_the_weakest_join_is_found_late_in_a_long_text(quakes):
    texts = [sentence.text for sentence in quakes[0].sentences]
    assert cm.score([*texts, "Wug the of blorf and."]).weakest_join.index == len(texts)


def test_another_language_is_not_taken_for_nonsense():
    texts = ["Der Rat beschloss eine neue Brücke.", "Die Brücke kostet den Rat neun Millionen."]
    good, repeated = (
        rating.rate(cm.Document.from_sentences(one, language="de"), range(4))[0]
        for one in (texts, texts * 2)
    )
    assert good > 0.6 > repeated


def test_the_command_names_the_weakest_join(cli, tmp_path):
    (draft := tmp_path / "draft.md").write_text("# Bridge\n\n" + " ".join([*GOOD, GOOD[1]]))
    [row] = cli("score", draft, "--json").rows
    assert (row["weakest_join"]["index"], row["weakest_join"]["fault"]) == (5, "repeat")
    assert f"coherence {row['coherence']:.2f}; weakest at sentence 6" in cli("score", draft).out


def test_coherence_by_hand():
    faults = {"a": np.array([0.1, 0.5]), "b": np.array([0, 0.8])}
    assert rating.strengths(faults) == pytest.approx([0.9, 0.1])
    assert rating.coherence(np.array([0.9, 0.1])) == pytest.approx(0.3)
    assert rating.coherence(np.array([0.9, 0.5, 0.5, 0.5, 0.5])) == pytest.approx(0.25)


def test_association_by_hand():
    # Six gaps: "the" is on the left of two, the edge on the right of two, and they meet twice.
    association = word_order.fit_association([["of", "the"]] * 2)
    assert association[word_order.class_pairs(["the"])][1] == pytest.approx(np.log(3 / (1 + 4 / 6)))


def test_repetition_by_hand():
    found = features.repetition(cm.Document.from_sentences(["dogs bark loudly", "dogs bark twice"]))
    assert found["old word pairs"].tolist() == [0, 0.5]
    assert found["terms in one earlier sentence"] == pytest.approx([0, (2 / 3) ** 2])
