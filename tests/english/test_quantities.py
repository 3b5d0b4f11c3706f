import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contentmodels.english.reading import SentenceReading
from contentmodels.text.tokens import tokenize


def read(text, is_english=True):
    return SentenceReading(text, tokenize(text), is_english)


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("1,250", 1250),
        ("1,20,000", 120_000),
        ("1.200", 1200),
        ("1.200.000", 1_200_000),
        ("10 000", 10_000),
        ("2.5 lakh", 250_000),
        ("three lakh", 300_000),
        ("2 lakh crore", 2 * 10**12),
        ("2.5 million", 2_500_000),
        ("1.250 million", 1_250_000),
        ("twenty-one", 21),
        ("two hundred and six", 206),
        ("two hundred and fifty thousand", 250_000),
        ("two thousand three hundred", 2300),
        ("a dozen", 12),
        ("two dozen", 24),
        ("half a dozen", 6),
        ("half a million", 500_000),
        ("a quarter of a million", 250_000),
        ("three-quarters of a million", 750_000),
        ("one and a half million", 1_500_000),
        ("a million and a half", 1_500_000),
        ("40k", 40_000),
        ("tens of thousands of", None),
        ("several hundred", None),
        ("10-15", None),
        ("two or three", None),
        ("2 to 3 million", None),
    ],
)
def test_a_number_is_read_whole(phrase, value):
    reading = read(f"They moved {phrase} people away.")
    (one,) = reading.quantities
    assert (one.value, one.unit, reading.text_of(one)) == (value, "person", f"{phrase} people")


@pytest.mark.parametrize(
    ("phrase", "value", "kind", "unit"),
    [
        ("$3bn", 3 * 10**9, "money", "$"),
        ("about US$4.5m", 4_500_000, "money", "$"),
        ("Rs. 450 crore", 4_500_000_000, "money", "rs"),
        ("12.5 mln dlrs", 12_500_000, "money", "dlr"),
        ("1.375 Canadian dollars", 1.375, "money", "dollar"),
        ("6 per cent", 6, "percent", "%"),
        ("3m", 3, "measure", "m"),
        ("-4 degrees", -4, "measure", "degree"),
        ("1 1/2 miles", 1.5, "measure", "mile"),
        ("2½ miles", 2.5, "measure", "mile"),
        ("1 234,56 euros", 1234.56, "money", "euro"),
        ("half an hour", 0.5, "measure", "hour"),
        ("at least 12 Afghan police officers", 12, "count", "officer"),
        ("magnitude-7.1", 7.1, "measure", "magnitude"),
        ("M6.5", 6.5, "measure", "magnitude"),
        ("one nurse", 1, "count", "nurse"),
        ("no one", 0, "count", "person"),
        ("2000 homes", 2000, "count", "home"),
    ],
)
def test_units(phrase, value, kind, unit):
    reading = read(f"It was {phrase} in all.")
    (one,) = reading.quantities
    assert (one.value, one.kind, one.unit, reading.text_of(one)) == (value, kind, unit, phrase)


@pytest.mark.parametrize(
    "text",
    [
        "On March 3, 1998, at 4:15 or 6 p.m., Flight 88 left.",
        "In 2004 the 71-year-old mayor met Ilsa Korrowin, 40, on 5 May.",
        "COVID-19 was the one that spread in the 1990s, on 2020-03-04 and in the third week.",
    ],
)
def test_dates_ages_and_labels_are_no_quantities(text):
    assert read(text).quantities == ()


def test_a_change_is_no_range():
    assert [one.value for one in read("It rose from 8 to 16.").quantities] == [8, 16]


def test_another_language_has_no_findings():
    reading = read("Am 5 May 2020 starben 12 Menschen.", is_english=False)
    assert reading.quantities == reading.times == ()


WORDS = """3 1,200 6.5 0 ² ٣ 9am 10:30 2020 87th million trillion dozen half a of and - / . , $ ' (
) May monday last year years ago after age old first twenty one no step ii quarter bc ſix 1e999"""


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=10))
def test_findings_are_spans_of_their_sentence_in_order(words):
    reading = read(" ".join(words))
    for found in (reading.quantities, reading.times):
        edges = [edge for one in found for edge in (one.start, one.end)]
        assert all(one.start < one.end for one in found)
        assert edges == sorted(edges) and set(edges) <= set(range(len(reading.tokens) + 1))
