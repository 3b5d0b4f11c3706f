"""Rebuild the summary tables of docs/results/.

sumy is run from the environment .peers, if there is one, and its answers are kept there.
"""

import hashlib
import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

from contentmodels import Document, Summarizer, read_documents
from contentmodels.copies import fingerprints
from contentmodels.evaluation.figures import compare, measure
from contentmodels.evaluation.summaries_scoring import ItemScorer, Scores
from contentmodels.model import ContentModel
from contentmodels.summarization import ContentPrior, DomainKnowledge, SummarySettings
from contentmodels.summarization.learning import word_rates
from contentmodels.summarization.learning.examples import Example, examples_of, references_of
from contentmodels.summarization.methods.coverage import method as coverage
from contentmodels.summarization.methods.lexrank import lexrank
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
SHUFFLES = FOLDS = 3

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


def with_position_prior(scorers: Sequence[ItemScorer]) -> list[Scores]:
    scores = []
    for scorer in scorers:
        task = with_prior(scorer.example.task, None)
        task.joint_prior = 1 / (1 + task.position)
        scores.append(scorer.of_summary(summarize_task(task, SummarySettings("lexrank"))))
    return scores


def with_shuffled_prior(scorers: Sequence[ItemScorer], prior: ContentPrior) -> list[Scores]:
    """The control: the same states, with their effects shuffled."""
    runs = []
    for seed in range(SHUFFLES):
        effects = np.random.default_rng(seed).permutation(prior.joint.effects)
        shuffled = replace(prior, joint=replace(prior.joint, effects=effects))
        runs.append(run(scorers, shuffled, method="lexrank"))
    return [
        {key: np.mean([one[key] for one in item]) for key in item[0]}
        for item in zip(*runs, strict=True)
    ]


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


def add_sumy(results: Results, columns: dict[str, list[ItemScorer]], metric: str) -> str:
    """Add the row of sumy's best method for each column, and return a note that names them."""
    winners = []
    for column, scorers in columns.items():
        if found := sumy(scorers):
            best = max(found, key=lambda name: np.mean(values(found[name], metric)))
            results["sumy's best"][column] = found[best]
            winners.append(f"{best} on {column}")
    return f"\n\nsumy's best method is {', '.join(winners)}." if winners else ""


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
        for method in ("classy", "fastsum", "classifier"):
            weights = Summarizer.fit(others(columns, column), method)
            results[method][column] = run(scorers, weights=weights)
        results["coverage, weights by frequency"][column] = list(map(frequency_coverage, scorers))
        weights = Summarizer.fit(others(columns, column), "coverage")
        results["default"][column] = run(scorers, weights=weights)
        if all(scorer.example.task.category for scorer in scorers):
            results["guided"][column] = run(scorers, method="guided", weights=weights)
    note = add_sumy(results, columns, metric)
    results["oracle"] = {c: [scorer.of_oracle() for scorer in js] for c, js in columns.items()}
    rows = rows_of(results, list(columns), metric)
    rows += [
        gap(results, list(columns), metric, "default", other) for other in ("lead", "sumy's best")
    ]
    for name, key in (("ROUGE-1", "rouge1_recall"), ("ROUGE-SU4", "rougeSU4_recall")):
        rows += rows_of({f"default, {name} recall": results["default"]}, list(columns), key)
    for name, figures in PUBLISHED.items():
        named = {NAMES[corpus]: f"{figure:.4f}" for corpus, figure in figures.items()}
        rows.append([f"published: {name}", *(named.get(column, "") for column in columns)])
    tables.publish("summary-clusters", tables.table(["ROUGE-2 recall", *columns], rows) + note)


def beside_sumy_table(data: Path) -> None:
    """Each method that sumy has, ours and its own. Neither gets a cluster's query or title."""
    columns = {name: (scorers, "rouge2_recall") for name, scorers in clusters(data).items()}
    for column, domains in (("ntsb", ["ntsb"]), ("CNN domains", CNN)):
        if found := [name for name in domains if tables.present(data, f"ordering/{name}")]:
            texts = read_documents([data / f"ordering/{name}/test.jsonl" for name in found])
            columns[column] = scorers_of(texts, column), "rouge1_f"
    cells = defaultdict(list)
    for column, (scorers, metric) in columns.items():
        if not (theirs := sumy(scorers)):
            return
        plain = [Task(one.example.task.documents, one.example.task.budget) for one in scorers]
        results = {f"sumy's {name}": {column: scores} for name, scores in theirs.items()}
        for method in ("lead", *map(str.lower, SUMY_METHODS)):
            summaries = (summarize_task(task, SummarySettings(method)) for task in plain)
            results[method] = {column: list(map(ItemScorer.of_summary, scorers, summaries))}
        rows = rows_of({"lead": results["lead"]}, [column], metric)
        for name in SUMY_METHODS:
            ours, other = name.lower(), f"sumy's {name}"
            rows += rows_of({one: results[one] for one in (ours, other)}, [column], metric)
            rows += [gap(results, [column], metric, ours, one) for one in (other, "lead")]
        for name, cell in rows:
            cells[name].append(cell)
    if cells:
        rows = [[name, *row] for name, row in cells.items()]
        tables.publish("summary-sumy", tables.table(["method", *columns], rows))


def frequency_coverage(scorer: ItemScorer) -> Scores:
    weighing = coverage.weigh(scorer.example.task, None)
    return scorer.of_extract(sorted(weighing.choose(scorer.example.task, weighing.problem).chosen))


def fit_prior(documents: list[Document]) -> ContentPrior:
    model = ContentModel()
    return ContentPrior.fit(model, documents, model.fit_predict_proba(documents))


def with_cluster_summaries(examples: Sequence[Example]) -> list[Document]:
    """Each article, with one of its cluster's references as its summary."""
    return [
        replace(
            document, summary=tuple(map(str, one.references[n % len(one.references)].sentences))
        )
        for one in examples
        for n, document in enumerate(one.task.documents)
    ]


def prior_table(data: Path) -> None:
    columns, results = dict(clusters(data)), defaultdict(lambda: defaultdict(list))
    if len(columns) < 2:
        return
    for column, scorers in columns.items():
        if all(scorer.example.task.category for scorer in scorers):
            batches = category_folds(scorers)
        else:
            batches = [(scorers, others(columns, column))]
        for scored, training in batches:
            prior = fit_prior(with_cluster_summaries(training))
            results["query only"][column] += run(scored, method="lexrank")
            results["position prior"][column] += with_position_prior(scored)
            results["content prior"][column] += run(scored, prior, method="lexrank")
            results["shuffled prior"][column] += with_shuffled_prior(scored, prior)
    for name in CNN:
        if domain := domain_of(data, name):
            _, scorers, prior = domain
            for row, scores in {
                "query only": run(scorers, method="lexrank"),
                "position prior": with_position_prior(scorers),
                "content prior": run(scorers, prior, method="lexrank"),
                "shuffled prior": with_shuffled_prior(scorers, prior),
            }.items():
                results[row]["CNN domains"] += scores
    for row in results.values():
        row["all"] = [scores for column in row.values() for scores in column]
    names = list(results["query only"])
    rows = rows_of(results, names, "rouge2_recall")
    for other in ("position prior", "shuffled prior"):
        rows.append(gap(results, names, "rouge2_recall", "content prior", other))
    tables.publish("summary-prior", tables.table(["LexRank, ROUGE-2 recall", *names], rows))


def category_folds(scorers: Sequence[ItemScorer]) -> list[tuple[list[ItemScorer], list[Example]]]:
    """Each third of a category's clusters, with the other two thirds to train on."""
    by_category = defaultdict(list)
    for scorer in scorers:
        by_category[scorer.example.task.category].append(scorer)
    return [
        (mates[fold::FOLDS], [one.example for n, one in enumerate(mates) if n % FOLDS != fold])
        for mates in by_category.values()
        for fold in range(FOLDS)
    ]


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
    return examples_of(train), scorers_of(test, name), fit_prior(train)


def single_scores(
    training: list[Example], scorers: list[ItemScorer], prior: ContentPrior
) -> dict[str, list[Scores]]:
    random = np.random.default_rng(0)
    longest = [
        np.argsort(-j.example.task.candidates.n_words, kind="stable")[: j.example.task.budget.limit]
        for j in scorers
    ]
    return {
        "chance": [scorer.of_chance(random) for scorer in scorers],
        "lead": run(scorers, method="lead"),
        "longest": [
            j.of_extract(sorted(chosen)) for j, chosen in zip(scorers, longest, strict=True)
        ],
        "lexrank": run(scorers, method="lexrank"),
        "classifier": run(scorers, weights=Summarizer.fit(training, "classifier")),
        "states": run(scorers, prior, method="states"),
        "default, no model": run(scorers),
        "default, no state features": run(scorers, weights=Summarizer.fit(training, "learned")),
        "default": run(scorers, prior),
        "oracle": [scorer.of_oracle() for scorer in scorers],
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
    note = add_sumy(results, shown, "rouge1_f")
    pairs = [
        ("states", "lead"),
        ("states", "longest"),
        ("default", "lead"),
        ("default", "sumy's best"),
    ]
    rows = rows_of(results, list(shown), "rouge1_f")
    for pair in [*pairs, ("default", "default, no state features")]:
        rows.append(gap(results, list(shown), "rouge1_f", *pair))
    tables.publish("summary-single", tables.table(["ROUGE-1 F", *shown], rows) + note)

    names = [name for name in ("cnn_earthquakes", "ntsb") if name in columns]
    wanted = {row: results[row] for row in ("chance", "lead", "classifier", "states", "default")}
    aligned = [[i for scorer in columns[name] for i in scorer.example.alignment] for name in names]
    rows = rows_of(wanted, names, "extraction_accuracy")
    rows.append(
        ["summary sentences left unaligned", *(f"{a.count(None) / len(a):.0%}" for a in aligned)]
    )
    tables.publish("summary-extraction", tables.table(["extraction accuracy", *names], rows))


def discourse_table(data: Path) -> None:
    """Would the parser's features help the default for one document? On the dev splits."""
    from contentmodels.summarization.methods import discourse

    plain_features, results = word_rates._features, defaultdict(lambda: defaultdict(list))

    def with_discourse(words, *rest):
        parsed = discourse.describe(words.task).x
        return np.hstack(
            [plain_features(words, *rest), np.column_stack([words.mean(one) for one in parsed.T])]
        )

    for name in ("ntsb", *CNN):
        if domain := domain_of(data, name):
            scorers = scorers_of(read_documents(data / f"ordering/{name}/dev.jsonl"), name)
            for row, features in (("without", plain_features), ("with", with_discourse)):
                with patch.object(word_rates, "_features", features):
                    scores = run(scorers, weights=Summarizer.fit(domain[0], "learned"))
                results[row][name if name == "ntsb" else "CNN domains"] += scores
    if results:
        names = list(results["with"])
        rows = [
            *rows_of(results, names, "rouge1_f"),
            gap(results, names, "rouge1_f", "with", "without"),
        ]
        tables.publish(
            "summary-discourse", tables.table(["discourse features, ROUGE-1 F", *names], rows)
        )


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


def graph_table(data: Path) -> None:
    """What dealing a long text into smaller graphs does to LexRank under a threshold."""
    if not (scorers := clusters(data).get("DUC 2006")):
        return
    documents = [document for scorer in scorers[:16] for document in scorer.example.task.documents]
    vectors, rows = Task(documents, scorers[0].example.task.budget).similarity.vectors, []
    size = vectors.shape[0]
    for threshold in (0.1, 0.2):
        dealt, exact = (
            lexrank(vectors, threshold=threshold, **limit) for limit in ({}, {"max_graph": size})
        )
        rank, other = (np.argsort(np.argsort(-scores)) for scores in (dealt, exact))
        top = f"{np.mean(other[rank < 10] < size / 100):.0%}"
        rows.append([threshold, f"{size:,}", f"{np.corrcoef(rank, other)[0, 1]:.2f}", top])
    header = [
        "threshold",
        "sentences",
        "rank correlation",
        "its top ten that are in the true top 1%",
    ]
    tables.publish("summary-graphs", tables.table(header, rows))


TABLES = {
    "clusters": cluster_table,
    "single": single_tables,
    "sumy": beside_sumy_table,
    "prior": prior_table,
    "query": query_table,
    "discourse": discourse_table,
    "graphs": graph_table,
}

if __name__ == "__main__":
    parser = tables.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    arguments = parser.parse_args()
    for table in arguments.only:
        TABLES[table](arguments.data)
