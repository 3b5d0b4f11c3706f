"""Quality on real corpora stays above a floor. The floors lie a little under today's figures."""

import pytest

import contentmodels as cm


@pytest.fixture(scope="module")
def news(shared):
    folder = shared / "data" / "ordering" / "cnn_earthquakes"
    model = cm.train(
        folder / "train.jsonl", topics=shared / "data/topics/news_earthquakes/topics.txt"
    )
    return model, cm.read_documents(folder / "dev.jsonl")


def test_tau(news):
    model, articles = news
    found = cm.evaluate_ordering(articles, model=model, methods=["linked"])
    assert found.figure("linked", "tau").value > 0.33


def test_rouge_of_one_article(news):
    model, articles = news
    found = cm.evaluate_summaries(articles, model=model, methods=["learned"])
    assert found.figure("learned", "rouge1_f").value > 0.38


def test_rouge_of_clusters(shared):
    clusters = cm.read_items(shared / "data/summarization/tac2009/clusters.jsonl")[:15]
    with pytest.warns(cm.ContentModelsWarning, match="fitted on"):
        found = cm.evaluate_summaries(clusters, methods=["coverage"])
    assert found.figure("coverage", "rouge2_recall").value > 0.1


def test_accuracy_of_named_topics(news, shared):
    labelled = cm.read_documents(shared / "data/topics/news_earthquakes/dev.jsonl")
    assert cm.evaluate_topics(labelled, model=news[0]).figure("model", "accuracy").value > 0.55


def test_a_large_archive_of_one_kind_stays_whole(shared):
    folder = shared / "data/ordering/ntsb"
    found = cm.domains(cm.read_documents([folder / "train.jsonl", folder / "dev.jsonl"]))
    assert len([one for one in found if one.name != "other"]) == 1
