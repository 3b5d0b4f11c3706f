"""An order that the sentences state themselves."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import contentmodels as cm
from contentmodels.ordering.evidence.stated import stated_order

ACTS = ["serve it", "wash the rice", "he adds salt", "stir", "a pot is needed", "it boils"] * 3
ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Finally"]


def labelled(labels):
    return [f"{label} {act}." for label, act in zip(labels, ACTS, strict=False)]


def stated(texts):
    readings, n = cm.Document.from_sentences(texts).readings, len(texts)
    return stated_order(readings, np.zeros((n, n)), np.zeros(n, bool))


@pytest.mark.parametrize(
    "labels",
    [
        [f"Step {n}:" for n in range(1, 9)],
        [f"STEP {n} -" for n in range(1, 19)],
        ["Step one,", "Step two,", "Step three,", "Finally,"],
        ["1.", "2.", "2.1.", "2.10.", "3)", "(10)"],
        ["(a)", "(b)", "c)"],
        ["(i)", "(ii)", "(iv)", "(ix)"],
        ["Schritt 1:", "Schritt 2:", "Schritt 11:"],
        ["Day 1:", "Day 2:", "Day 10:"],
        [f"{word}," for word in ORDINALS],
        ORDINALS,
        ["Firstly,", "Secondly,", "Lastly,"],
        ["First,", "Then", "Finally,"],
        ["The first step:", "The second step:", "The final step:"],
        ["In the ninth minute", "In the 38th minute", "In the 61st minute", "On 90 minutes"],
        ["At 9 a.m.", "At 11:30am", "At noon", "At 12:15 p.m.", "By 14:05", "At about 6 PM"],
        ["At 10:40 p.m.", "At 11:50 p.m.", "At 12:10 a.m.", "At 2 a.m."],
        ["In 1987", "In March 1999", "On 2 May 1999", "On May 30, 1999,", "2004-01-15:"],
        ["On December 30", "On Jan. 2", "On January 11"],
        ["On Monday at 4 p.m.", "On Tuesday at 8 a.m.", "On Tuesday at 9 a.m.", "On Friday"],
    ],
    ids=lambda labels: labels[1],
)
def test_a_stated_order_is_obeyed(labels):
    texts = labelled(labels)
    assert (stated(texts) == np.triu(np.ones((len(texts),) * 2, bool), 1)).all()
    result = cm.order(texts[1::2] + texts[::2])
    assert (result.sentences, result.warning) == (texts, None)
    assert min(result.confidences) > 0.95


@pytest.mark.parametrize(
    "texts",
    [
        ["First Bank rose.", "Third baseman Ed Oru fell."],
        ["First Bank rose.", "Second Street was shut.", "Third Avenue flooded."],
        ["First quarter sales rose.", "Second baseman Ed Oru fell.", "Third party claims grew."],
        ["3.5 million people fled.", "2,000 stayed.", "10 died."],
        ["A quake struck on Monday.", "It was the worst in 1987.", "Aid came.", "Roads shut."],
        ["Day 1: we left.", "Rule 2: be kind."],
    ],
)
def test_other_numbers_and_dates_state_no_order(texts):
    assert not stated(texts).any()


def test_a_month_keeps_its_year_wherever_it_stands():
    for padding in range(1, 12):
        texts = [f"{'x' * padding} closed in June 1998.", "It opened again in March 2001."]
        assert stated(texts).tolist() == [[False, True], [False, False]]


def test_a_year_of_birth_puts_ages_among_years():
    life = ["Ada Lin was born in 1931.", "She wrote a novel at the age of 60.", "She wed in 1960."]
    assert np.argwhere(stated(life)).tolist() == [[0, 1], [0, 2], [2, 1]]
    assert not stated(life[1:]).any()
    assert not stated([*life, "Her son was born in 1962."])[:, 1].any()


def test_what_is_to_come_is_not_put_before_what_has_happened():
    assert not stated(["A man was held on Friday.", "A judge will rule on Monday."]).any()
    assert stated(["A man was held on Friday.", "A judge ruled on Monday."])[1, 0]


def test_a_news_lead_comes_before_the_minutes():
    report = [
        "Ana Oru scored in the 89th minute to give Harnwick a 2-1 win over Port Ellis on Saturday.",
        "Lee Tam put Port Ellis ahead in the 12th minute.",
        "Kit Voss hit the post in the 38th minute.",
        "Jo Marsh levelled in the 61st minute.",
    ]
    assert cm.order(report[::-1]).sentences == report


def test_pins_outrank_a_stated_order_and_stacked_has_no_rules():
    steps = labelled([f"Step {n}:" for n in range(1, 6)])
    assert cm.order(steps, first=3).order == [3, 0, 1, 2, 4]
    stacked = cm.order(steps, method="stacked", explain=True).explanations[0]
    assert "stated order" not in [reason["name"] for reason in stacked.reasons]
    names = [one["name"] for one in cm.order(steps, explain=True).explanations[0].reasons]
    assert names[0] == "dates"
    assert "stated order" in names


def test_insert_and_score_know_a_stated_order():
    steps = labelled([f"Step {n}:" for n in range(1, 7)])
    assert cm.insert(steps[:4] + steps[5:], steps[4]).sentences == steps
    assert cm.score(steps) > 0.95 > 0.05 > cm.score(steps[::-1])


PARTS = ["First,", "Then", "Finally", "Step 2:", "1.", "At 9 pm", "In 1990", "on May 3", "Monday"]
PARTS += [
    "in the 5th minute",
    "minute 70",
    "At 1 am",
    "2020-19-39",
    "Sept. 0",
    "İ",
    "ſixth minute",
    "٣.",
]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=3).map(" ".join), min_size=2, max_size=6))
def test_what_is_stated_never_contradicts_itself(texts):
    found = stated(texts)
    assert not (found & found.T).any()
    assert not (found @ found & ~found).any()
