import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contentmodels.english.figures.tolls import SIGNS
from contentmodels.english.reading import SentenceReading
from contentmodels.text.tokens import tokenize


def figures_of(text):
    reading = SentenceReading(text, tokenize(text))
    return [one for kind in SIGNS for one in reading.figures(kind)]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("The flood killed at least 40 people and injured 7.", {"deaths": 40, "injured": 7}),
        ("The slide left five dead and 12 missing.", {"deaths": 5, "missing": 12}),
        ("Nine people, including two nurses, were killed.", {"deaths": 9}),
        ("Some 310 villagers are now known to have died.", {"deaths": 310}),
        ("The storm has claimed 14 lives.", {"deaths": 14}),
        ("The new wall has saved 14 lives.", {}),
        ("The toll of the 6.1 quake rose from 8 to 16.", {"magnitude": 6.1, "deaths": 16}),
        ("The toll rose to 30 people with another 4 missing.", {"deaths": 30, "missing": 4}),
        ("The number of injured has reached 90.", {"injured": 90}),
        ("The blast killed three soldiers and two cooks.", {"deaths": 5}),
        ("Two sailors and a pilot were killed.", {"deaths": 3}),
        ("The raid killed three people and two guards fled.", {"deaths": 3}),
        ("A 60-year-old woman was crushed to death.", {"deaths": 1}),
        ("The crash killed the pilot and two children's nurses.", {"deaths": 3}),
        ("All 12 people on the boat, a ketch, were killed.", {"deaths": 12}),
        ("AT LEAST 12 PEOPLE WERE KILLED.", {"deaths": 12}),
        ("The M6.5 shock killed 1 200 people.", {"magnitude": 6.5, "deaths": 1200}),
        ("It measured 5.2.", {"magnitude": 5.2}),
        ("The count of confirmed deaths grew to 15 Friday afternoon.", {"deaths": 15}),
        ("Two men held in the death of a cook face the death penalty.", {}),
        ("No one was hurt.", {"injured": 0}),
        ("The two killers drove 30 miles.", {}),
        ("The frost killed 3,000 sheep.", {}),
        ("Two bombs killed 11 shoppers.", {"deaths": 11}),
        ("Deaths were few, but losses hit $10 billion.", {}),
        ("It made 2 million people homeless.", {"homeless": 2_000_000}),
        ("The merger killed 500 jobs.", {}),
        ("A quake measuring 5.4 struck at a depth of 9 km.", {"magnitude": 5.4, "depth": 9}),
        ("The ferry was carrying 80 passengers and six crew.", {"aboard": 86}),
    ],
)  # fmt: skip
def test_what_a_number_counts(text, figures):
    assert {one.kind: one.value for one in figures_of(text)} == figures


def test_a_rounded_figure_agrees_and_an_earlier_count_does_not():
    rounded, exact, early = figures_of("Over 200 died, 208 died, or at least 70 died.")
    assert rounded.agrees_with(exact) and not early.agrees_with(exact)


WORDS = (
    "toll rose to killed 3 1,200 6.5 magnitude and , -- ( ) a man dead $ million of # ſix mİllion"
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=12))
def test_a_figure_is_a_span_of_its_sentence(words):
    text = " ".join(words)
    assert all(0 <= one.start < one.end <= len(tokenize(text)) for one in figures_of(text))
