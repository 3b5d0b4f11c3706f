from math import inf

import pytest

from contentmodels.english.figures.times import compare
from contentmodels.english.reading import SentenceReading
from contentmodels.text.tokens import tokenize


def times(text):
    return SentenceReading(text, tokenize(text)).times


@pytest.mark.parametrize(
    ("text", "kind", "values"),
    [
        ("It opened on Sept. 5, 2020.", "date", {"year": 2020, "month": 9, "day": 5}),
        ("It opened on the 5th of May.", "date", {"month": 5, "day": 5}),
        ("It opened on 2020-03-04.", "date", {"year": 2020, "month": 3, "day": 4}),
        ("It opened on 3/4/2020.", "date", {"year": 2020}),
        ("It opened in the 1990s.", "date", {"year": 1990}),
        ("It opened in the 19th century.", "date", {"year": 1800}),
        ("It opened on Tuesday night.", "weekday", {"weekday": 1, "part of day": 3}),
        ("It opened at 2:30 p.m. sharp.", "clock", {"hour": 14.5, "part of day": 1}),
        ("It opened two weeks ago.", "relative", {"days from now": -14}),
        ("It opened a day earlier.", "relative", {"days later": -1}),
        ("She died at the age of 78.", "age", {"age": 78}),
        ("He scored in the 87th minute.", "counted", {"minutes elapsed": 87}),
        ("She led on lap 3.", "counted", {"lap": 3}),
        ("(b) Drain the tank.", "step", {"step": 2}),
        ("2.1. Drain the tank.", "step", {"step": 2.01}),
        ("The final step: drain it.", "step", {"step": inf}),
        ("He left for France at 19.", "age", {"age": 19}),
        ("Finally, drain the tank.", "step", {"step": inf}),
    ],
)
def test_scales(text, kind, values):
    (one,) = times(text)
    assert (one.kind, one.values) == (kind, values)


@pytest.mark.parametrize(
    "text",
    [
        "Theresa May said that 12 may leave.",
        "They march for 2000 homes and $1999.",
        "It is the second largest, with a 30-second delay.",
        "10 people won 2-1.",
    ],
)
def test_what_is_no_time(text):
    assert times(text) == ()


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Ruiz scored after 9 minutes.", "Kubo levelled in the 87th minute."),
        ("Ten minutes in, Ruiz scored.", "Kubo levelled at the 30-minute mark."),
        ("12' Ruiz scores.", "Kubo levelled an hour into the game."),
        ("She stopped after twelve laps.", "She led on the thirtieth lap."),
        ("Day 2: we rested.", "On the third day we climbed."),
        ("It shut in March 2019.", "It opened in 2020."),
        ("It shut on 30 December.", "It opened on January 2."),
        ("It shut in January.", "It opened in October."),
        ("Ruiz scored twelve minutes from the end.", "Kubo levelled with two minutes left."),
        ("It shut on Sunday.", "It opened on Monday."),
        ("It shut at 11 p.m.", "It opened at 1am."),
        ("It shut at 09:15.", "It opened that evening."),
        ("Sales fell last year.", "Sales rose this year."),
        ("At 19, she left.", "She retired aged sixty."),
        ("Step 1: drain it.", "Secondly, fill it."),
        ("Sales fell in Q1.", "Sales rose in the third quarter."),
    ],
)
def test_times_compare_however_they_are_worded(earlier, later):
    assert compare(times(earlier), times(later)) == -1
    assert compare(times(later), times(earlier)) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("It broke on Saturday night.", "It was mended the next morning."),
        ("Ruiz scored on 58 minutes.", "Kubo replied within five minutes."),
    ],
)
def test_times_that_may_stand_either_way_round_do_not_differ(one, other):
    assert compare(times(one), times(other)) == 0


def test_times_on_different_scales_or_the_same_do_not_differ():
    assert compare(times("It was 1960."), times("She was aged 78.")) == 0
    assert compare(times("It was in 1960."), times("It was in May 1960.")) == 0
    assert compare(times("Finally, go."), times("Lastly, stop.")) == 0
