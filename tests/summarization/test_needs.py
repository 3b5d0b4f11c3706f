import math

import pytest

import contentmodels as cm
from contentmodels.summarization.sentences.needs import Need
from contentmodels.summarization.task import Task

TEXT = [
    "The harbour wall gave way in two places during the storm.",
    "A meeting was called by a local engineer, Ilsa Korrowin.",
    "Fishing boats were moved to a mooring further up the river.",
    "Korrowin said the harbour wall needs storm repairs in stone, and the harbour a new gate.",
]


def task_of(*texts, language="en"):
    documents = (cm.Document.from_sentences(one, language=language) for one in texts)
    return Task.of(cm.Cluster(tuple(documents)))


def test_risk_by_hand():
    needs = task_of(TEXT).readability.needs
    needs._needs[3] = [Need("before", (2,), rate=0.25), Need("name", (0, 1), rate=1.0)]
    assert needs.risk(3) == pytest.approx(1 - math.exp(-1.25))
    assert needs.risk(3, [1]) == pytest.approx(1 - math.exp(-0.25))
    assert needs.risk(3, [0, 2]) == 0


def test_a_surname_needs_the_sentence_with_the_full_name():
    readability = task_of(TEXT).readability
    assert readability.needed(3, [0]) == [1]
    assert readability.needed(3, [0, 1]) == []


def test_another_document_may_give_the_full_name():
    other = ["Engineer Ilsa Korrowin inspected a quay.", "Korrowin found cracks in the stone."]
    needs = task_of(TEXT, other).readability.needs
    assert needs.risk(3, [0, 4]) < needs.risk(3, [0]) == needs.risk(3, [0, 5])


def test_other_languages_have_no_needs():
    assert task_of(TEXT, language="de").readability.needs.risk(3) == 0


@pytest.mark.parametrize("method", ["learned", "coverage", "lexrank", "mead"])
@pytest.mark.parametrize("sentences", [1, 2, 3])
def test_a_surname_follows_its_full_name(method, sentences):
    summary = cm.summarize([TEXT], method=method, sentences=sentences).text
    assert "Korrowin said" not in summary or "Ilsa Korrowin" in summary


def test_the_reasons_say_which_sentence_is_needed():
    last = cm.summarize([TEXT], sentences=4).sentences[-1]
    assert "needs sentence 2" in [reason.name for reason in last.reasons]
