"""Rebuild the tables of docs/results/ on slots' figures, the main event and background."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from contentmodels.summarization.events.numbers import find_numbers

from contentmodels import Document, read_documents, summarize
from contentmodels.evaluation.figures import measure
from contentmodels.summarization.events.figures import read_figures
from contentmodels.summarization.task import Task
from scripts import tables

FACTS = {"deaths": "facts/deaths", "magnitude": "topics/news_earthquakes"}
CUES = {"deaths": r"kill|dead|death|died|toll", "magnitude": r"magnitude"}
ROLES = "topics/newsdiscourse"
EARLIER = ("historical_event", "previous_event")

Value = int | float | None


def nearest_number(document: Document, kind: str) -> Value:
    """The number nearest to the first cue word that shares a sentence with one."""
    for sentence in document.sentences:
        cue = re.search(CUES[kind], sentence.text)
        numbers = [one for one in find_numbers(sentence.text) if one.value is not None]
        if cue and numbers:
            return min(numbers, key=lambda one: abs(one.start - cue.start())).value
    return None


def first_figure(document: Document, kind: str) -> Value:
    """The first figure of the kind, whichever event it belongs to."""
    figures = (one for sentence in document.sentences for one in read_figures(sentence.text))
    return next((one.value for one in figures if one.kind == kind and one.value is not None), None)


def slot(document: Document, kind: str) -> Value:
    return next((one.value for one in summarize(document, aspects=[kind]).aspects), None)


FILLERS: dict[str, Callable[[Document, str], Value]] = {
    "the number nearest to a cue word": nearest_number,
    "the first figure of the kind": first_figure,
    "slot": slot,
}


def share(counts: list[tuple[int, int]]) -> str:
    """A share that is pooled over documents, each given as (hits, cases), with its counts."""
    hits, cases = np.sum(counts, axis=0)
    figure = measure("", "", counts, statistic=_pooled)
    return f"{figure.value:.2f} [{figure.low:.2f}, {figure.high:.2f}], {hits} of {cases}"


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


def roles_table(data: Path, split: str) -> str:
    """How often the sentences that a rule picks have the role, and how many of those it picks."""
    documents = read_documents(data / ROLES / f"{split}.jsonl")
    tasks = [Task.of(one) for one in documents]
    rules: dict[tuple[str, tuple[str, ...]], Callable[[Task, int], bool]] = {
        ("main event: the first sentence", ("main_event",)): lambda task, i: i == 0,
        ("main event: ours", ("main_event",)): lambda task, i: i == task.event.main,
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
    wanted = {"event-facts": (facts_table, FACTS.values()), "event-roles": (roles_table, [ROLES])}
    for name, (build, corpora) in wanted.items():
        if not all(tables.present(arguments.data, corpus) for corpus in corpora):
            continue
        if arguments.dev:
            print(build(arguments.data, "dev"))
        else:
            tables.publish(name, build(arguments.data, "test"))


if __name__ == "__main__":
    main()
