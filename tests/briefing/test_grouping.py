from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import contentmodels as cm
from contentmodels.briefing import grouping
from contentmodels.briefing.grouping import find_stories
from contentmodels.briefing.profiles import Profiles
from contentmodels.copies import find_originals
from contentmodels.metrics.clustering import b_cubed, b_cubed_f
from contentmodels.summarization.sentences.readability import prose_of

QUAKE = (
    "A strong earthquake struck the city of {0} on Tuesday, killing {1} people, officials said. "
    "Rescuers searched collapsed houses in {0} through the night. Power lines were down."
)


@pytest.fixture(scope="module")
def news(samples):
    return cm.read_documents(samples / "news")


def subjects(articles):
    names = [Path(one.id).stem.split("-")[0] for one in articles]
    return sorted(sorted(names[i] for i in story) for story in find_stories(articles))


def test_b_cubed_by_hand():
    scores = b_cubed("aaab", [1, 1, 2, 2])
    assert scores == pytest.approx(np.array([[1, 2 / 3], [1, 2 / 3], [0.5, 1 / 3], [0.5, 1]]))
    assert b_cubed_f(scores) == pytest.approx(2 * 0.75 * (2 / 3) / (0.75 + 2 / 3))


@given(st.randoms())
def test_each_event_is_one_story_in_any_order(news, random):
    expected = [["dunvale"] * 2, ["ferry"] * 2, ["kesmara"] * 5, ["museum"] * 2, ["rates"]]
    assert subjects(random.sample(news, len(news))) == expected


def test_a_story_that_fills_the_input_stays_whole(news):
    assert subjects([one for one in news if "kesmara" in one.id]) == [["kesmara"] * 5]


def test_thirty_earthquakes_stay_apart(quakes):
    assert len(find_stories(quakes)) == len(quakes)


def test_names_part_two_reports_in_the_same_words():
    texts = [QUAKE.format(*one) for one in [("Orlec", 9), ("Tavira", 9), ("Orlec", 12)]]
    assert find_stories([cm.Document(text) for text in texts]) == [[0, 2], [1]]


def test_a_shared_source_is_no_shared_name():
    text = QUAKE.replace("officials said", "the National Seismic Survey said")
    assert find_stories([cm.Document(text.format(city, 9)) for city in ("Orlec", "Tavira")]) == [
        [0],
        [1],
    ]


def test_dates_part_two_earthquakes_in_one_place():
    dated = [(9, "2029-01-02"), (40, "2031-03-04"), (12, "2029-01-03"), (44, "2031-03-04")]
    articles = [cm.Document(QUAKE.format("Orlec", toll), date=date) for toll, date in dated]
    assert find_stories(articles) == [[0, 2], [1, 3]]
    assert find_stories([replace(one, date=None) for one in articles]) == [[0, 1, 2, 3]]


def test_text_without_capitals_is_grouped_by_its_words(news):
    lower = [replace(one, text=one.text.lower()) for one in news if "dunvale" not in one.id]
    assert subjects(lower) == [["ferry"] * 2, ["kesmara"] * 5, ["museum"] * 2, ["rates"]]


def test_the_odds_come_from_the_mean_cosines_over_all_pairs(news):
    """Against brute force, for groups of two and three undated articles."""
    profiles = Profiles.of([replace(one, date=None) for one in news if "kesmara" in one.id])
    words, phrases = (
        (one @ one.T).toarray()[:2, 2:].mean() for one in (profiles.words, profiles.phrases)
    )
    weights = grouping.WEIGHTS
    expected = weights["words"] * np.log(words) + weights["phrases"] * np.sqrt(phrases)
    expected += weights["size ratio"] * np.log(3 / 2) + weights["bias"]
    groups = grouping.GroupMeans(profiles, np.array([0, 0, 2, 2, 2]))
    [(_, other, odds)] = groups.links(np.array([0]), -100)
    assert (other.tolist(), odds.tolist()) == ([2], [pytest.approx(expected)])


def test_phrases_by_hand():
    """Two of three pairs are shared, and no pair runs from one article into the next."""
    texts = ["Dam bursts, floods village.", "Dam bursts, floods farm."]
    phrases = Profiles.of([cm.Document(text) for text in texts]).phrases
    assert phrases.shape == (2, 4)
    assert (phrases @ phrases.T)[0, 1] == pytest.approx(2 / 3)


def test_blocks_change_nothing(news, monkeypatch):
    whole = find_stories(news)
    monkeypatch.setattr(grouping, "_BLOCK_PAIRS", 1)
    assert find_stories(news) == whole


def test_a_copy_may_be_cut_or_signed_but_adds_nothing():
    text = QUAKE.format("Orlec", 9) + " The harbour stayed open for relief ships."
    versions = [
        text,
        f"By Ana Reyes\n\nORLEC (Northwire) -- {text}\n\nCopyright 2031 The Daily Post",
        text.rpartition(" The harbour")[0],
        text.replace("9 people", "12 people"),
        text.replace("Power lines were down.", "The mayor resigned over the disaster."),
    ]
    assert find_originals([cm.Document(one) for one in versions], prose_of) == [0, 0, 0, 3, 4]


def test_the_earliest_of_equal_articles_is_the_original():
    dates = ["2031-03-06", "2031-03-04", None]
    assert find_originals([cm.Document(QUAKE, date=date) for date in dates], prose_of) == [1, 1, 1]


def test_a_copy_under_another_caption_is_a_copy():
    captions = [
        "Residents walk through a flooded street in Harnwick, March 3, 2021.",
        "A firefighter carries a dog near the old bridge in Harnwick, March 3, 2021.",
    ]
    versions = [cm.Document(f"{caption} {QUAKE}") for caption in captions]
    assert find_originals(versions, prose_of) == [0, 0]
