import gc

import pytest

import contentmodels as cm
from contentmodels.documents import MAX_SENTENCE_LENGTH
from contentmodels.summarization.read_ahead import read_ahead
from contentmodels.summarization.settings import SummarySettings


@pytest.mark.parametrize(
    "options", [{}, {"words": 30}, {"words": 30, "shorten": True}, {"method": "lead"}]
)
def test_a_list_gives_what_its_texts_give_one_by_one(quakes, options):
    texts = [one.text for one in quakes] * 3 + ["", cm.Cluster(tuple(quakes[:2]))]
    together, apart = (list(cm.summarize_each(x, **options)) for x in (texts, iter(texts)))
    assert [one.to_dict() for one in together] == [one.to_dict() for one in apart]


def test_only_short_documents_are_read_ahead(quakes):
    [shard] = read_ahead([[quakes[0], cm.Document("Rain fell. " * 2000)]], SummarySettings())
    assert list(map(type, shard)) == [cm.Summary, cm.Document]


def test_a_stream_is_not_read_ahead(quakes):
    stream = iter(quakes)
    assert next(cm.summarize_each(stream)).id == quakes[0].id
    assert next(stream) is quakes[1]


@pytest.mark.parametrize("bad", [7, ["x" * (MAX_SENTENCE_LENGTH + 1)]], ids=["type", "length"])
def test_what_stands_before_a_bad_text_is_summarised(quakes, bad):
    summaries = cm.summarize_each([quakes[0], bad, quakes[1]])
    assert next(summaries).id == quakes[0].id
    with pytest.raises(cm.ContentModelsError):
        next(summaries)


@pytest.mark.parametrize("is_on", [True, False])
def test_the_garbage_collector_is_left_as_it_was(quakes, is_on):
    (gc.enable if is_on else gc.disable)()
    try:
        assert {gc.isenabled() for _ in cm.summarize_each(quakes)} == {is_on}
    finally:
        gc.enable()
