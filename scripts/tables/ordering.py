"""Rebuild the ordering, routing and checking tables of docs/results/.

It takes about half an hour on one core.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import contentmodels as cm
from contentmodels.evaluation.figures import compare, measure
from contentmodels.evaluation.ordering import figures_of, score_methods
from contentmodels.ordering.baselines import BASELINES
from contentmodels.ordering.evidence import position
from contentmodels.ordering.orderer import METHODS
from scripts import tables
from scripts.corpora.cues import HELD_OUT, training_texts
from scripts.corpora.ordering import ALL, CNN, REUTERS, Corpus, arguments, corpora
from scripts.tables import checking as checking_figures
from scripts.tables import ordering_quality

CLASSIC = ("earthquakes", "accidents")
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


@cache
def scores(corpus: Corpus) -> dict:
    """Every measure on the two classic corpora, and τ elsewhere."""
    is_brief = corpus.name not in CLASSIC
    found = score_methods([(corpus.model, corpus.test)], METHODS, 0, is_brief)
    paper = score_methods([(corpus.paper_model, corpus.test)], ["content"], 0, is_brief)
    return found | {("paper recipe", metric): values for (_, metric), values in paper.items()}


def brief(model: cm.DomainModel, documents: list[cm.Document], *methods: str) -> dict:
    """τ and the share of neighbours kept, for each document."""
    return score_methods([(model, documents)], methods, 0, brief=True)


@cache
def default_scores(corpus: Corpus) -> dict:
    return brief(corpus.model, corpus.test, "linked", "stacked", "position")


def default_table(data: Path) -> list[list]:
    columns = [
        (method, metric)
        for metric in ("tau", "neighbours")
        for method in ("linked", "stacked", "position")
    ]
    names = [f"{'τ' if metric == 'tau' else metric}: {method}" for method, metric in columns]
    rows = [["corpus", *names, "neighbours: linked − stacked"]]
    for corpus in [*corpora(data, (*ALL, "rocstories")), *corpora(data, CLASSIC, bare=True)]:
        found = default_scores(corpus)
        gained = gap(found["linked", "neighbours"], found["stacked", "neighbours"])
        rows.append([corpus.name, *(cell(found[column]) for column in columns), gained])
    for name, group in (("CNN and Reuters", (*CNN, *REUTERS)), ("the first twelve", ALL)):
        each = [default_scores(corpus) for corpus in corpora(data, group)]
        means = (np.mean([np.mean(found[column]) for found in each]) for column in columns)
        rows.append([f"*mean of {name}*", *(f"{mean:.3f}" for mean in means), ""])
    return rows


def baseline_table(data: Path) -> list[list]:
    methods = ["content", "paper recipe", *BASELINES]
    rows = [["τ", *methods]]
    for corpus in [*corpora(data, ALL), *corpora(data, CLASSIC, bare=True)]:
        rows.append([corpus.name, *(cell(scores(corpus)[method, "tau"]) for method in methods)])
    return rows


def published_table(data: Path) -> list[list]:
    metrics = "accuracy", "rank", "tau", "discrimination", "rank_percentile"
    rows = [["corpus", "method", "accuracy", "rank", "τ", "discrimination", "rank percentile"]]
    for corpus in corpora(data, CLASSIC):
        found = {(f.method, f.metric): f for f in figures_of(scores(corpus)) if not f.against}
        for method in (*METHODS[:3], "paper recipe", *METHODS[3:]):
            rows.append([corpus.name, method, *(found[method, metric] for metric in metrics)])
        forward = found["paper recipe", "forward_rank"]
        rows.append([corpus.name, "paper recipe, by forward probability", "", forward, "", "", ""])
        for name, figures in PUBLISHED[corpus.name].items():
            rows.append([corpus.name, f"*published: {name}*", *figures, ""])
    return rows


def general_table(data: Path) -> list[list]:
    """The baseline learns from the same texts as the general model, and may use all their words."""
    texts = [
        one for name, documents in training_texts(data) if name not in HELD_OUT for one in documents
    ]
    regression = position.PositionModel.fit(
        [position.word_features(d) for d in texts], position.regress
    )
    general = cm.load("general")
    baselines = replace(general.domain.orderer.baselines, position=regression)
    orderer = replace(general.domain.orderer, baselines=baselines)
    general = cm.DomainModel.of(replace(general.domain, orderer=orderer))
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
        found = brief(model, corpus.test, "linked", "position")
        ours, plain = cell(found["linked", "tau"]), cell(found["position", "tau"])
        rows.append([corpus.name, "τ", ours, "regression on position", plain])
        if corpus.test[0].summary:
            found = cm.evaluate_summaries(corpus.test, model=model, sentences=1)
            ours, plain = (found.figure(method, "rouge1_f") for method in ("learned", "lead"))
            rows.append([corpus.name, "ROUGE-1 F, one sentence", ours, "lead", plain])
    return rows


TABLES = {
    "ordering-default": default_table,
    "ordering-calibration": ordering_quality.calibration_table,
    "coherence": ordering_quality.coherence_table,
    "ordering-baselines": baseline_table,
    "ordering-published": published_table,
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
