"""Rebuild the summary tables of docs/results/.

sumy is run from the environment .peers, if there is one, and its answers are kept there.
"""

import hashlib
import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from contentmodels import Document, Summarizer, load, read_documents
from contentmodels.copies import fingerprints
from contentmodels.evaluation.figures import compare, measure
from contentmodels.evaluation.summaries_scoring import ItemScorer, Scores
from contentmodels.model import ContentModel
from contentmodels.summarization import ContentPrior, DomainKnowledge, SummarySettings
from contentmodels.summarization.learning.examples import Example, examples_of, references_of
from contentmodels.summarization.pipeline import summarize_task
from contentmodels.summarization.task import Task
from scripts import tables
from scripts.models.summarizers import CLUSTERS, CNN, cluster_examples

PEERS = tables.ROOT / ".peers"
NAMES = {"tac2009": "TAC 2009", "tac2010": "TAC 2010", "duc2004": "DUC 2004", "duc2006": "DUC 2006"}
PUBLISHED = {
    "best entrant": {"tac2009": 0.1216, "tac2010": 0.0957, "duc2004": 0.0902, "duc2006": 0.0956},
    "best later extract": {"duc2004": 0.0981, "duc2006": 0.1102},
    "LEAD": {"tac2010": 0.0538},
    "MEAD": {"tac2010": 0.0593},
    "LexRank": {"duc2004": 0.0751, "duc2006": 0.0923},
    "CLASSY": {"duc2004": 0.0902, "duc2006": 0.0910},
    "FastSum": {"duc2006": 0.0925},
}
SUMY_METHODS = ("LexRank", "TextRank", "LSA", "Luhn", "SumBasic", "KL", "Edmundson")
TRAINING_TEXTS = 300  # of a domain, for the classifier

# Row name -> column name -> each item's scores.
Results = dict[str, dict[str, list[Scores]]]


def run(scorers: Sequence[ItemScorer], prior: ContentPrior | None = None, **flags) -> list[Scores]:
    settings = SummarySettings(**flags)
    tasks = (with_prior(scorer.example.task, prior, settings.query) for scorer in scorers)
    return [j.of_summary(summarize_task(p, settings)) for j, p in zip(scorers, tasks, strict=True)]


def with_prior(task: Task, prior: ContentPrior | None, query: str | None = None) -> Task:
    query = task.query if query is None else query
    about = {"title": task.title, "category": task.category}
    return Task(
        task.documents, task.budget, query=query, model=prior and DomainKnowledge(prior), **about
    )


def sumy(scorers: Sequence[ItemScorer]) -> dict[str, list[Scores]]:
    """Each of sumy's methods, on our sentences. Empty if sumy is not installed."""
    python = PEERS / "bin" / "python"
    if not python.exists():
        print(
            "Skipping sumy: python -m venv .peers && .peers/bin/pip install sumy numpy",
            file=sys.stderr,
        )
        return {}
    tasks = [scorer.example.task for scorer in scorers]
    rows = [
        {
            "sentences": list(map(str, task.candidates.sentences)),
            "paragraph_starts": [
                int(first) + i
                for first, one in zip(task.candidates.document_starts, task.documents, strict=True)
                for i in one.paragraph_starts
            ],
            "titles": [one.title for one in task.documents if one.title],
            "limit": task.budget.limit,
            "in_words": task.budget.in_words,
        }
        for task in tasks
    ]
    script, request = (
        Path(__file__).with_name("sumy_summaries.py"),
        "\n".join(map(json.dumps, rows)),
    )
    kept = (
        PEERS / f"sumy-{hashlib.sha256((script.read_text() + request).encode()).hexdigest()[:16]}"
    )
    if not kept.exists():
        done = subprocess.run(
            [python, "-W", "ignore", script],
            input=request,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        kept.write_text(done.stdout)
    answers = [json.loads(line) for line in kept.read_text().splitlines()]
    return {
        name: [scorer.of_extract(one[name]) for scorer, one in zip(scorers, answers, strict=True)]
        for name in answers[0]
    }


def values(scores: list[Scores], metric: str) -> list[float]:
    return [one[metric] for one in scores]


def rows_of(results: Results, columns: Sequence[str], metric: str) -> list[list[object]]:
    return [
        [
            name,
            *(measure(name, metric, values(row[c], metric)) if c in row else "" for c in columns),
        ]
        for name, row in results.items()
    ]


def gap(
    results: Results, columns: Sequence[str], metric: str, one: str, other: str
) -> list[object]:
    first, second = results.get(one, {}), results.get(other, {})
    cells = [
        compare(one, other, metric, values(first[c], metric), values(second[c], metric))
        if c in first and c in second
        else ""
        for c in columns
    ]
    return [f"*{one} − {other}*", *cells]


@cache
def clusters(data: Path) -> dict[str, list[ItemScorer]]:
    found = [name for name in CLUSTERS if tables.present(data, f"summarization/{name}")]
    return {NAMES[name]: list(map(ItemScorer, cluster_examples(data, name))) for name in found}


def others(columns: dict[str, list[ItemScorer]], left_out: str) -> list[Example]:
    return [j.example for name, scorers in columns.items() if name != left_out for j in scorers]


def cluster_table(data: Path) -> None:
    columns, results, metric = clusters(data), defaultdict(dict), "rouge2_recall"
    if len(columns) < 2:
        return
    for column, scorers in columns.items():
        for method in ("lead", "mead", "lexrank"):
            results[method][column] = run(scorers, method=method)
        for method in ("classy", "fastsum"):
            weights = Summarizer.fit(others(columns, column), method)
            results[method][column] = run(scorers, weights=weights)
        weights = Summarizer.fit(others(columns, column), "coverage")
        results["default"][column] = run(scorers, weights=weights)
        if all(scorer.example.task.category for scorer in scorers):
            results["guided"][column] = run(scorers, method="guided", weights=weights)
    rows = rows_of(results, list(columns), metric)
    rows.append(gap(results, list(columns), metric, "default", "lead"))
    for name, figures in PUBLISHED.items():
        named = {NAMES[corpus]: f"{figure:.4f}" for corpus, figure in figures.items()}
        rows.append([f"published: {name}", *(named.get(column, "") for column in columns)])
    tables.publish("summary-clusters", tables.table(["ROUGE-2 recall", *columns], rows))


def beside_sumy_table(data: Path) -> None:
    """Each method that sumy has, ours and its own. Neither gets a cluster's query or title."""
    columns = {}
    if found := [name for name in CNN if tables.present(data, f"ordering/{name}")]:
        texts = read_documents([data / f"ordering/{name}/test.jsonl" for name in found])
        columns["CNN domains"] = scorers_of(texts, "CNN"), "rouge1_f"
    cells = defaultdict(list)
    for column, (scorers, metric) in columns.items():
        if not (theirs := sumy(scorers)):
            return
        plain = [Task(one.example.task.documents, one.example.task.budget) for one in scorers]
        results = {f"sumy's {name}": {column: scores} for name, scores in theirs.items()}
        for method in ("lead", *map(str.lower, SUMY_METHODS)):
            summaries = (summarize_task(task, SummarySettings(method)) for task in plain)
            results[method] = {column: list(map(ItemScorer.of_summary, scorers, summaries))}
        cells["lead"] += [measure("lead", metric, values(results["lead"][column], metric)), ""]
        for name in SUMY_METHODS:
            ours = name.lower()
            cells[ours].append(measure(ours, metric, values(results[ours][column], metric)))
            cells[ours].append(gap(results, [column], metric, ours, f"sumy's {name}")[1])
    if cells:
        rows = [[name, *row] for name, row in cells.items()]
        header = ["method", *(one for name in columns for one in (name, "less sumy's"))]
        tables.publish("summary-sumy", tables.table(header, rows))


def fit_prior(documents: list[Document]) -> ContentPrior:
    model = ContentModel()
    return ContentPrior.fit(model, documents, model.fit_predict_proba(documents))


def scorers_of(documents: Sequence[Document], name: str) -> list[ItemScorer]:
    count = 1 if name == "ntsb" else 3
    return [
        ItemScorer(Example(d, Task.of(d, sentences=count), references_of(d))) for d in documents
    ]


@cache
def domain_of(data: Path, name: str) -> tuple[list[Example], list[ItemScorer], ContentPrior] | None:
    if not tables.present(data, f"ordering/{name}"):
        return None
    train, test = (
        read_documents(data / f"ordering/{name}/{part}.jsonl") for part in ("train", "test")
    )
    prior = load("aviation").domain.prior if name == "ntsb" else fit_prior(train)
    return examples_of(train[:TRAINING_TEXTS]), scorers_of(test, name), prior


def single_scores(
    training: list[Example], scorers: list[ItemScorer], prior: ContentPrior
) -> dict[str, list[Scores]]:
    random = np.random.default_rng(0)
    return {
        "chance": [scorer.of_chance(random) for scorer in scorers],
        "lead": run(scorers, method="lead"),
        "classifier": run(scorers, weights=Summarizer.fit(training, "classifier")),
        "states": run(scorers, prior, method="states"),
        "default, no model": run(scorers),
        "default": run(scorers, prior),
    }


def single_tables(data: Path) -> None:
    results, columns = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for name in ("ntsb", *CNN):
        if domain := domain_of(data, name):
            scores = single_scores(*domain)
            for column in [name] if name == "ntsb" else [name, "CNN domains"]:
                columns[column] += domain[1]
                for row, found in scores.items():
                    results[row][column] += found
    shown = {name: columns[name] for name in ("ntsb", "CNN domains") if name in columns}
    if not shown:
        return
    rows = rows_of(results, list(shown), "rouge1_f")
    for pair in (("states", "lead"), ("default", "lead")):
        rows.append(gap(results, list(shown), "rouge1_f", *pair))
    tables.publish("summary-single", tables.table(["ROUGE-1 F", *shown], rows))

    names = [name for name in ("cnn_earthquakes", "ntsb") if name in columns]
    wanted = {row: results[row] for row in ("chance", "lead", "classifier", "states", "default")}
    aligned = [[i for scorer in columns[name] for i in scorer.example.alignment] for name in names]
    rows = rows_of(wanted, names, "extraction_accuracy")
    rows.append(
        ["summary sentences left unaligned", *(f"{a.count(None) / len(a):.0%}" for a in aligned)]
    )
    tables.publish("summary-extraction", tables.table(["extraction accuracy", *names], rows))


def query_table(data: Path) -> None:
    if not tables.present(data, "summarization/squality"):
        return
    scorers = list(map(ItemScorer, cluster_examples(data, "squality")))
    stories, metric = (
        fingerprints(scorer.example.item for scorer in scorers).tolist(),
        "rouge2_recall",
    )
    rows = [
        [
            "lead",
            measure("", metric, values(run(scorers, method="lead"), metric), groups=stories),
            "",
            "",
        ]
    ]
    for method in ("lexrank", "learned"):
        plain, asked = (values(run(scorers, method=method, query=q), metric) for q in ("", None))
        figures = [measure(method, metric, one, groups=stories) for one in (plain, asked)]
        name = "default" if method == "learned" else method
        rows.append(
            [name, *figures, compare(method, "no query", metric, asked, plain, groups=stories)]
        )
    tables.publish(
        "summary-query", tables.table(["ROUGE-2 recall", "no query", "query", "gain"], rows)
    )


TABLES = {
    "clusters": cluster_table,
    "single": single_tables,
    "sumy": beside_sumy_table,
    "query": query_table,
}

if __name__ == "__main__":
    parser = tables.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    arguments = parser.parse_args()
    for table in arguments.only:
        TABLES[table](arguments.data)
