"""An order keeps time and reference, or says that it does not."""

import numpy as np
import pytest

import contentmodels as cm
from contentmodels.english.spans import Span
from contentmodels.ordering.evidence.dependence import Dependence, obeying
from contentmodels.ordering.search.constraints import Constraints

NOTE = ["Hardware sales, by contrast, fell 6%.", "Software sales rose 14%.", "Costs were flat."]


@pytest.mark.parametrize(
    "texts",
    [
        ["Romero put Sevilla ahead after 9 minutes.", "Kubo levelled after 87 minutes."],
        ["Oru stalled on lap 3.", "Tam spun off on the 20th lap.", "Voss pitted on lap 41."],
        ["Ada Korrow built a dam in 1950.", "A flood broke it in 1961.", "Work ended in May 1970."],
        ["Mayor Ada Korrow opened a bridge.", "Korrow said that it was late."],
        ["A fuse blew in the cellar.", "As a result, no lift could run."],
    ],
    ids=["minutes", "laps", "years", "surname", "connective"],
)
def test_times_and_references_are_kept(texts):
    assert cm.order(texts[::-1]).sentences == texts


def test_a_sentence_that_leans_never_opens_unless_it_is_pinned_there():
    for pins in ({}, {"last": 1}, {"last": 2}, {"before": [(0, 1)]}):
        assert all(one.order[0] for one in cm.order(NOTE, top=6, **pins).alternatives)
    assert "“by contrast” has nothing before it" in cm.order(NOTE, first=0).warning


def test_a_pin_against_the_times_is_warned_of():
    texts = ["At 9 a.m. a ferry left port.", "At 11 a.m. fog closed in.", "At 2 p.m. rain fell."]
    assert "against their own times" in cm.order(texts, first=2).warning


def test_only_pins_on_every_pair_silence_the_warning_of_a_guess():
    texts = ["Added a theme.", "Added a font.", "Added an icon.", "Added a menu.", "Added a tab."]
    assert cm.order(texts, first=0).warning
    assert cm.order(texts, before=[(0, 1), (1, 2), (2, 3), (3, 4)]).warning is None


def test_no_paragraph_opens_with_a_sentence_that_leans_on_the_last(quake_model, new_quake):
    texts = [new_quake[0], *(f"However, {one[0].lower()}{one[1:]}" for one in new_quake[1:] * 2)]
    for order in (cm.order, quake_model.order):
        assert len(order(texts).paragraphs) == 1


def test_obeying_takes_the_earliest_source_that_is_allowed():
    needs = [Dependence(0, Span(0, 1), (1, 2)), Dependence(1, Span(0, 1), (0, 2, 3))]
    pinned = Constraints.of_runs(4).adding(np.outer([1, 0, 0, 0], [0, 1, 0, 0]) > 0)
    must = obeying(pinned, needs, np.array([0, 1, 3, 2])).must
    assert np.argwhere(must).tolist() == [[0, 1], [2, 0], [2, 1], [3, 0], [3, 1]]


def test_a_domain_may_open_with_a_set_phrase_that_seems_to_lean(quakes, new_quake):
    notice = "This is an early bulletin, and may change."
    texts = [[notice, *(sentence.text for sentence in one.sentences)] for one in quakes[:12]]
    assert cm.DomainModel().fit(texts).order([*new_quake, notice]).sentences[0] == notice
