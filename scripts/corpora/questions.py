"""The corpora of questions, each in a part for tuning and a part for testing."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from contentmodels import Cluster, Document, read_items

CORPORA = [
    f"questions/{one}" for one in ("xquad", "wikiqa", "aspectnews_earthquakes", "help_pages")
]
HELP_CENTRES = Path(__file__).parents[2] / "corpora/labels/help_centres.jsonl"


def _half(rows: list[Cluster], split: str) -> list[Cluster]:
    """These corpora have no splits, so every other article is for tuning."""
    articles = [row.fields.get("article") or row.documents[0].id for row in rows]
    numbers = {article: number for number, article in enumerate(dict.fromkeys(articles))}
    return [
        row
        for row, one in zip(rows, articles, strict=True)
        if numbers[one] % 2 == (split == "test")
    ]


def xquad(data: Path, split: str, language: str = "en") -> list[Cluster]:
    return _half(read_items(data / f"questions/xquad/{language}.jsonl", language=language), split)


def aspectnews(data: Path, split: str) -> list[Cluster]:
    return _half(read_items(data / "questions/aspectnews_earthquakes/clusters.jsonl"), split)


def wikiqa(data: Path, split: str) -> list[Cluster]:
    return read_items(data / f"questions/wikiqa/{split}.jsonl")


def sample(rows: list, size: int) -> list:
    """About `size` rows, evenly spaced."""
    return rows[:: max(len(rows) // size, 1)]


def shuffled(rows: list[Cluster]) -> list[Cluster]:
    """Rows of one document, with its sentences in a random order."""
    random, result = np.random.default_rng(0), []
    for row in rows:
        [document] = row.documents
        order = random.permutation(len(document.sentences)).tolist()
        mixed = Document.from_sentences([document.sentences[i].text for i in order], id=document.id)
        answers = [[0, order.index(index)] for _, index in row.fields["answers"]]
        result.append(replace(row, documents=(mixed,), fields={**row.fields, "answers": answers}))
    return result


def help_pages(data: Path, split: str) -> list[Cluster]:
    return read_items(data / f"questions/help_pages/{split}.jsonl")


def help_centres(split: str) -> list[Cluster]:
    """The project's own, model-written, whose questions avoid their answers' words."""
    rows = []
    for centre in map(json.loads, HELP_CENTRES.read_text("utf-8").splitlines()):
        documents = {one["id"]: Document(**one) for one in centre["documents"]}
        for asked in centre["questions"] if centre["split"] == split else ():
            start = documents[asked["document"]].text.index(asked["answer"])
            span = {"start": start, "end": start + len(asked["answer"])}
            fields = {"answer": {"document": asked["document"], **span}}
            rows.append(Cluster(tuple(documents.values()), query=asked["query"], fields=fields))
    return rows
