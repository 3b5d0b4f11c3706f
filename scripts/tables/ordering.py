"""Rebuild the ordering, routing and checking tables of docs/results/.

It takes about half an hour on one core.
"""

from collections import defaultdict
from pathlib import Path

import numpy as np

import contentmodels as cm
from contentmodels.evaluation.figures import compare, measure
from contentmodels.evaluation.ordering import figures_of, score_methods
from scripts import tables
from scripts.corpora.cues import HELD_OUT
from scripts.corpora.ordering import ALL, Corpus, arguments, corpora
from scripts.tables import checking as checking_figures
from scripts.tables import ordering_quality

CLASSIC = ("earthquakes", "accidents")
AVIATION_TEXTS = 200
COMPARED = ("linked", "position")
BESIDE_PUBLISHED = ("content", "lapata", "bigram")
PUBLISHED = {  # accuracy, rank, τ, discrimination
    "earthquakes": {
        "content model (Barzilay and Lee 2004)": (".72", "2.67", ".81", ""),
        "Lapata's model (the same paper)": (".24", "", ".48", ""),
        "bigram model (the same paper)": (".04", "485.16", ".27", ""),
        "content model (Soricut and Marcu 2006)": ("", "", ".39", ""),
        "ATTOrderNet (2018)": ("", "", ".92", ".998"),
    },
    "accidents": {
        "content model (Barzilay and Lee 2004)": (".41", "10.96", ".44", ""),
        "Lapata's model (the same paper)": (".10", "", ".07", ""),
        "bigram model (the same paper)": (".02", "973.75", ".19", ""),
        "content model (Soricut and Marcu 2006)": ("", "", ".36", ""),
        "ATTOrderNet (2018)": ("", "", ".64", ".962"),
    },
}


def cell(values: list[float]) -> str:
    return str(measure("", "", values))


def gap(values: list[float], others: list[float]) -> str:
    return str(compare("a", "b", "", values, others))


def scores(corpus: Corpus) -> dict:
    found = score_methods([(corpus.model, corpus.test)], BESIDE_PUBLISHED, 0)
    paper = score_methods([(corpus.paper_model, corpus.test)], ["content"], 0)
    return found | {("paper recipe", metric): values for (_, metric), values in paper.items()}


def brief(model: cm.DomainModel, documents: list[cm.Document], *methods: str) -> dict:
    """τ and the share of neighbours kept, for each document."""
    return score_methods([(model, documents)], methods, 0, brief=True)


def default_table(data: Path) -> list[list]:
    columns = [(method, metric) for metric in ("tau", "neighbours") for method in COMPARED]
    rows = [["corpus", "τ", "τ by position", "neighbours", "neighbours by position"]]
    found = {one.name: brief(one.model, one.test, *COMPARED) for one in corpora(data, ALL)}
    rows += [[name, *(cell(one[column]) for column in columns)] for name, one in found.items()]
    means = (np.mean([np.mean(one[column]) for one in found.values()]) for column in columns)
    return [*rows, [f"*mean of these {len(found)}*", *(f"{mean:.3f}" for mean in means)]]


def published_table(data: Path) -> list[list]:
    metrics = "accuracy", "rank", "tau", "discrimination"
    rows = [["corpus", "method", "accuracy", "rank", "τ", "discrimination"]]
    for corpus in corpora(data, CLASSIC):
        found = {(f.method, f.metric): f for f in figures_of(scores(corpus)) if not f.against}
        for method in (*BESIDE_PUBLISHED, "paper recipe"):
            rows.append([corpus.name, method, *(found[method, metric] for metric in metrics)])
        for name, figures in PUBLISHED[corpus.name].items():
            rows.append([corpus.name, f"*published: {name}*", *figures])
    return rows


def corpus_table(data: Path) -> list[list]:
    rows = [["corpus", "train", "test", "mean sentences", "vocabulary", "tokens per type"]]
    for corpus in corpora(data, CLASSIC):
        words = [w for one in corpus.train for reading in one.readings for w in reading.masked]
        mean, types = np.mean([len(one.sentences) for one in corpus.train]), len(set(words))
        sizes = len(corpus.train), len(corpus.test), f"{mean:.1f}", types
        rows.append([corpus.name, *sizes, f"{len(words) / types:.1f}"])
    return rows


def curve_table(data: Path) -> list[list]:
    methods = ["content", "position"]
    rows = [["τ", *methods]]
    curves = [(one, {"learning_curve": [10, 30, 100]}) for one in corpora(data, ("reuters_crude",))]
    curves += [(one, {"states_curve": [5, 10, 20, 40]}) for one in corpora(data, ("accidents",))]
    for corpus, curve in curves:
        points = defaultdict(list)
        for figure in cm.evaluate_ordering(
            corpus.test, train=corpus.train, methods=methods, **curve
        ):
            for unit, count in (figure.at or {}).items():
                points[f"{corpus.name}, {count} {unit}"].append(figure)
        rows += [[name, *figures] for name, figures in points.items()]
    return rows


def general_table(data: Path) -> list[list]:
    general = cm.load("general")
    tests = {one.name: one.test for one in corpora(data, tuple(Path(n).name for n in HELD_OUT))}
    references = [
        cm.Document(reference)
        for name in ("duc2004", "duc2006", "tac2009", "tac2010")
        if tables.present(data, f"summarization/{name}")
        for cluster in cm.read_items(data / "summarization" / name / "clusters.jsonl")
        for reference in cluster.references
    ]
    tests["DUC and TAC reference summaries"] = [d for d in references if len(d.sentences) > 1]
    rows = [["texts", "number", "τ", "τ by position", "difference", "neighbours", "by position"]]
    for name, documents in tests.items():
        if documents:
            ours, neighbours, plain, plain_neighbours = brief(
                general, documents, "linked", "position"
            ).values()
            taus = cell(ours), cell(plain), gap(ours, plain)
            rows.append([name, len(documents), *taus, cell(neighbours), cell(plain_neighbours)])
    return rows


def aviation_table(data: Path) -> list[list]:
    rows, model = [["the shipped model on", "metric", "ours", "baseline", "its figure"]], None
    for corpus in corpora(data, ("ntsb", "accidents")):
        model = model or cm.load("aviation")
        tests = corpus.test[:AVIATION_TEXTS]
        found = brief(model, tests, "linked", "position")
        ours, plain = cell(found["linked", "tau"]), cell(found["position", "tau"])
        rows.append([corpus.name, "τ", ours, "regression on position", plain])
        if corpus.test[0].summary:
            found = cm.evaluate_summaries(tests, model=model, sentences=1)
            ours, plain = (found.figure(method, "rouge1_f") for method in ("learned", "lead"))
            rows.append([corpus.name, "ROUGE-1 F, one sentence", ours, "lead", plain])
    return rows


TABLES = {
    "ordering-default": default_table,
    "ordering-meaning": ordering_quality.meaning_table,
    "ordering-calibration": ordering_quality.calibration_table,
    "coherence": ordering_quality.coherence_table,
    "ordering-published": published_table,
    "ordering-corpora": corpus_table,
    "ordering-curves": curve_table,
    "ordering-general": general_table,
    "aviation": aviation_table,
    "routing": checking_figures.routing_table,
    "checking": checking_figures.checking_table,
}


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    given = arguments(parser)
    if corpora(given.data, ALL):
        for name in given.only:
            if len(rows := TABLES[name](given.data)) > 1:
                tables.publish(name, tables.table(rows[0], rows[1:]))


if __name__ == "__main__":
    main()
