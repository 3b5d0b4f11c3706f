"""Score summaries of one text against an editor's extracts, and against people's coreference."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import contentmodels as cm
from contentmodels.evaluation.figures import compare, measure
from contentmodels.summarization import DomainKnowledge, SummarySettings
from contentmodels.summarization.pipeline import summarize_task
from contentmodels.summarization.task import Task
from scripts import tables
from scripts.corpora.extracts import EXTRACTS, REFERENCES, Labelled, extracts, references
from scripts.models.summarizers import CNN
from scripts.tables.summaries import fit_prior

LENGTHS, BUDGETS = (15, 25, 40), (3, 5)


def chosen(task: Task, method: str | None = None) -> list[int]:
    return [one.index for one in summarize_task(task, SummarySettings(method)).sentences]


def rows_of(results: dict[str, list[list[int]]], texts: list[Labelled]) -> list[list[object]]:
    """Each method's worth, its gain over the first method, and how often it dangles or is that."""
    first = next(iter(results.values()))
    worths = {name: list(map(Labelled.worth, texts, found)) for name, found in results.items()}
    baseline = next(iter(worths.values()))
    return [
        [
            name,
            measure("", "", worths[name]),
            compare("", "first", "", worths[name], baseline) if found is not first else "",
            measure("", "", list(map(Labelled.dangles, texts, found))),
            f"{sum(one == [0, 1, 2] for one in found) / len(found):.0%}",
        ]
        for name, found in results.items()
    ]


def publish(name: str, results: dict[str, list[list[int]]], texts: list[Labelled]) -> None:
    header = [f"{len(texts)} articles", "worth", "gain", "dangling", "the first three"]
    tables.publish(name, tables.table(header, rows_of(results, texts)))


def extracts_table(data: Path) -> None:
    texts = extracts(data, "test")
    results = {"the first three": [[0, 1, 2]] * len(texts)}
    for method in ("lead", "lexrank", None):
        results[method or "default"] = [chosen(Task.of(one.document), method) for one in texts]
    publish("summary-extracts", results, texts)


def prior_table(data: Path) -> None:
    """Each CNN domain's model is trained on the articles that have no extract."""
    labelled = {one.document.id for one in extracts(data, "train", "dev", "test")}
    texts, results = [], defaultdict(list)
    for name in CNN:
        training = cm.read_documents(data / f"ordering/{name}/train.jsonl")
        prior = fit_prior([one for one in training if one.id not in labelled])
        by_place = replace(prior, joint=replace(prior.joint, effects=0 * prior.joint.effects))
        for text in (one for one in extracts(data, "test") if one.corpus == name):
            texts.append(text)
            for row, method, own in (
                ("lexrank", "lexrank", None),
                ("lexrank, prior on position alone", "lexrank", by_place),
                ("lexrank, content prior", "lexrank", prior),
                ("lead", "lead", None),
                ("default", None, None),
                ("default, with the model", None, prior),
            ):
                task = Task.of(text.document, model=own and DomainKnowledge(own))
                results[row].append(chosen(task, method))
    publish("summary-prior-extracts", results, texts)


def references_table(data: Path) -> None:
    found = defaultdict(list)
    for length in LENGTHS:
        for text in references(data, "dev", length=length):
            for budget in BUDGETS:
                task = Task.of(text.document, sentences=budget)
                lead = chosen(task, "lead")
                for method in ("lead", "lexrank", None):
                    own = chosen(task, method)
                    marks = text.dangles(own), own == lead, len(own) < budget
                    found[method or "default"].append((text.document.id, *marks))
    rows = []
    for method, results in found.items():
        ids, *columns = zip(*results, strict=True)
        rows.append([method, *(measure("", "", one, groups=ids) for one in columns)])
    header = [f"{len(ids)} summaries", "dangling", "the same as the lead", "under the budget"]
    tables.publish("summary-references", tables.table(header, rows))


if __name__ == "__main__":
    corpora = tables.parser(__doc__).parse_args().data
    if tables.present(corpora, EXTRACTS):
        extracts_table(corpora)
        if all(tables.present(corpora, f"ordering/{name}") for name in CNN):
            prior_table(corpora)
    if tables.present(corpora, REFERENCES):
        references_table(corpora)
