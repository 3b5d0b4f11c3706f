"""Piles of articles, each article with its true story: to fit grouping on, and to measure it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

import contentmodels as cm

FEED_SIZES = (1, 1, 1, 2, 3, 8)  # articles kept of each story, drawn at random
BEAT_ARTICLES = 25
TUNING_BEATS = ("cnn_football", "cnn_drugs", "cnn_clashes", "reuters_acq", "ntsb")

Labelled = list[tuple[cm.Document, str]]


def ecb_halves(data: Path) -> tuple[Labelled, Labelled]:
    """Every other topic, to tune on, and the rest."""
    articles = cm.read_documents(data / "stories/ecb/documents.jsonl")
    tuning = sorted({one.fields["topic"] for one in articles})[::2]
    pairs = [(one, one.fields["story"]) for one in articles]
    tuned = [pair for pair in pairs if pair[0].fields["topic"] in tuning]
    return tuned, [pair for pair in pairs if pair[0].fields["topic"] not in tuning]


def clustered(data: Path, name: str) -> Labelled:
    clusters = cm.read_items(data / "summarization" / name / "clusters.jsonl")
    return [(replace(d, id=f"{c.id}/{d.id}"), c.id) for c in clusters for d in c.documents]


def beat(data: Path, name: str, split: str) -> list[Labelled]:
    """Up to six piles of articles of one kind, each taken for a story of its own."""
    articles = cm.read_documents(data / "ordering" / name / f"{split}.jsonl")[: 6 * BEAT_ARTICLES]
    lone = [(one, one.id) for one in articles]
    return [lone[start : start + BEAT_ARTICLES] for start in range(0, len(lone), BEAT_ARTICLES)]


def undated(articles: Labelled) -> Labelled:
    return [(replace(one, date=None), story) for one, story in articles]


def each_story(articles: Labelled) -> list[Labelled]:
    stories = sorted({story for _, story in articles})
    return [[one for one in articles if one[1] == story] for story in stories]


def thinned(articles: Labelled, feeds: int) -> list[Labelled]:
    """Feeds in which many articles stand alone."""
    random = np.random.default_rng(0)

    def some(story: Labelled) -> Labelled:
        return [story[i] for i in random.permutation(len(story))[: random.choice(FEED_SIZES)]]

    return [[one for story in each_story(articles) for one in some(story)] for _ in range(feeds)]


def tuning_inputs(data: Path) -> Iterator[tuple[float, list[Labelled]]]:
    """Each kind of input, with its weight."""
    ecb, tac = ecb_halves(data)[0], clustered(data, "tac2009")
    yield 1, [tac]
    for weight, articles in ((2, ecb), (1, undated(tac))):
        yield weight, [articles]
        yield weight, thinned(articles, 4)
        yield weight, each_story(articles)
    for name in TUNING_BEATS:
        yield 0.7, beat(data, name, "train")
