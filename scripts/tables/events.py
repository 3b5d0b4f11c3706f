"""Rebuild the tables of docs/results/facts.md. The reader's rows need the encoder extra."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

import numpy as np

from contentmodels import Document, read_documents, summarize
from contentmodels.evaluation.figures import measure
from contentmodels.meaning.reader import Reader
from contentmodels.summarization.methods.guided.aspects import read_templates
from contentmodels.summarization.methods.guided.slots import PASSAGE_WORDS
from contentmodels.summarization.task import Task
from scripts import tables

FACTS = {"deaths": "facts/deaths", "magnitude": "topics/news_earthquakes"}
ACQUISITIONS = "facts/acquisitions"
READER = "deepset/roberta-base-squad2"
ROLES = "topics/newsdiscourse"
EARLIER = ("historical_event", "previous_event")

Value = int | float | None


def first_figure(document: Document, kind: str) -> Value:
    """The first figure of the kind, whichever event it belongs to."""
    figures = (one for reading in document.readings for one in reading.figures(kind))
    return next((one.value for one in figures if one.value is not None), None)


def slot(document: Document, kind: str) -> Value:
    return next((one.value for one in summarize(document, aspects=[kind]).aspects), None)


FILLERS: dict[str, Callable[[Document, str], Value]] = {
    "the first figure of the kind": first_figure,
    "ours": slot,
}


def share(counts: list[tuple[int, int]]) -> str:
    """A share that is pooled over documents, each given as (hits, cases)."""
    figure = measure("", "", counts, statistic=_pooled)
    return f"{figure.value:.2f} [{figure.low:.2f}, {figure.high:.2f}]"


def _pooled(rows: np.ndarray) -> float:
    return rows[:, 0].sum() / max(rows[:, 1].sum(), 1)


def facts_table(data: Path, split: str) -> str:
    rows = []
    for kind, corpus in FACTS.items():
        documents = read_documents(data / corpus / f"{split}.jsonl")
        truths = [one.fields["facts"][kind] for one in documents]
        for name, fill in FILLERS.items():
            pairs = [(fill(one, kind), truth) for one, truth in zip(documents, truths, strict=True)]
            right = [(v is not None and v == truth, v is not None) for v, truth in pairs]
            found = [(v is not None and v == truth, truth is not None) for v, truth in pairs]
            rows.append([f"{kind}: {name}", share(right), share(found)])
    return tables.table(["", "filled cells that are right", "facts found"], rows)


def is_right(cell: str, answers: list[str]) -> bool:
    """Tell whether a cell's words have an F of at least a half with some answer's."""
    own, *others = (Counter(re.findall(r"\w+", text.lower())) for text in (cell, *answers))
    return any(4 * (own & other).total() >= own.total() + other.total() for other in others)


def aspects_table(data: Path, split: str) -> str:
    questions = data / ACQUISITIONS / "questions.txt"
    template = read_templates(questions).find(None) or ()

    def ours(document: Document, reader: str | None = None) -> dict[str, str]:
        filled = summarize(document, aspects=questions, reader=reader).aspects
        return {one.aspect: one.found[0] for one in filled}

    def reader_alone(document: Document) -> dict[str, str]:
        texts = [one.text for one in document.sentences]
        fits = sum(n <= PASSAGE_WORDS for n in accumulate(len(text.split()) for text in texts))
        opening = " ".join(texts[: max(fits, 1)])
        marks = {one.name: Reader.of(READER).mark(one.question, opening) for one in template}
        return {name: opening[m.start : m.end] for name, m in marks.items() if m and m.margin > 0}

    methods: dict[str, Callable[[Document], dict[str, str]]] = {
        "the first sentence": lambda document: {
            one.name: document.sentences[0].text for one in template
        },
        "ours": ours,
        "the reader alone, on the opening": reader_alone,
        "ours, with the reader": lambda document: ours(document, READER),
    }
    documents, rows = read_documents(data / ACQUISITIONS / f"{split}.jsonl"), []
    for name, cells_of in methods.items():
        right, found, both, held = [], [], [], []
        for document in documents:
            cells, facts = cells_of(document), document.fields["facts"]
            hits = sum(is_right(cell, facts[field]) for field, cell in cells.items())
            known = sum(map(bool, facts.values()))
            right.append((hits, len(cells)))
            found.append((hits, known))
            both.append((2 * hits, len(cells) + known))
            holds = [any(one in cell for one in facts[field]) for field, cell in cells.items()]
            held.append((sum(holds), len(cells)))
        rows.append([name, *map(share, (right, found, both, held))])
    return tables.table(["", "cells right", "facts found", "F", "cells that hold an answer"], rows)


def roles_table(data: Path, split: str) -> str:
    """How often the sentences that a rule picks have the role, and how many of those it picks."""
    documents = read_documents(data / ROLES / f"{split}.jsonl")
    tasks = [Task.of(one) for one in documents]
    rules: dict[tuple[str, tuple[str, ...]], Callable[[Task, int], bool]] = {
        ("main event: the first sentence", ("main_event",)): lambda task, i: i == 0,
        ("main event: ours", ("main_event",)): lambda task, i: i in task.event.main_sentences[:1],
        ("earlier event: it names a year", EARLIER): lambda task, i: bool(
            re.search(r"\b(?:19|20)\d\d\b", task.candidates.sentences[i].text)
        ),
        ("earlier event: ours", EARLIER): lambda task, i: task.event.is_background(i),
    }
    rows = []
    for (name, roles), picks in rules.items():
        right, found = [], []
        for task, document in zip(tasks, documents, strict=True):
            picked = np.array([picks(task, i) for i in range(len(task))])
            true = np.isin(document.labels, roles)
            hits = int((picked & true).sum())
            right.append((hits, int(picked.sum())))
            # One main sentence is enough for an article.
            found.append((hits, int(true.any() if "main_event" in roles else true.sum())))
        rows.append([name, share(right), share(found)])
    return tables.table(["", "picked sentences that are right", "found"], rows)


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--dev", action="store_true", help="print the dev figures; write nothing")
    arguments = parser.parse_args()
    wanted = {
        "event-facts": (facts_table, FACTS.values()),
        "event-roles": (roles_table, [ROLES]),
        "aspects": (aspects_table, [ACQUISITIONS]),
    }
    for name, (build, corpora) in wanted.items():
        if not all(tables.present(arguments.data, corpus) for corpus in corpora):
            continue
        if arguments.dev:
            print(build(arguments.data, "dev"))
        else:
            tables.publish(name, build(arguments.data, "test"))


if __name__ == "__main__":
    main()
