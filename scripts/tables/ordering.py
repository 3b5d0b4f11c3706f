"""Rebuild the ordering, routing and checking tables of docs/results/.

It takes about an hour on one core. The table `unseen` trains networks and needs torch, and the
table `encoder` needs the extra of that name.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

import contentmodels as cm
from contentmodels.evaluation.figures import compare, measure
from contentmodels.evaluation.ordering import figures_of, score_methods
from contentmodels.metrics.order import kendall_tau
from contentmodels.ordering.baselines import BASELINES
from contentmodels.ordering.evidence import position
from contentmodels.ordering.evidence.stack import TYPICAL_BLEND, weighted_sum
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.orderer import METHODS
from contentmodels.ordering.sentence_set import SentenceSet
from contentmodels.text.masking import mask
from scripts import tables
from scripts.corpora.cues import HELD_OUT, training_texts
from scripts.corpora.ordering import ALL, CNN, MAIN, REUTERS, Corpus, arguments, corpora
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
SOURCES = (
    ("earthquakes", "nips", *REUTERS, "csabstruct", "newsdiscourse"),
    ("accidents", "ntsb", *CNN, "rocstories"),
)
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MOST_ABLATED = 100  # test documents of each corpus


def tau_of(logits: np.ndarray, sentences: SentenceSet) -> float:
    return kendall_tau(sentences.given[Judgement.of_pairs(logits).best_orders()[0]])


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


def corpus_table(data: Path) -> list[list]:
    rows = [["corpus", "train", "test", "mean sentences", "vocabulary", "tokens per type"]]
    for corpus in corpora(data, ALL):
        words = [w for one in corpus.train for tokens in one.tokens for w in mask(tokens)]
        mean, types = np.mean([len(one.sentences) for one in corpus.train]), len(set(words))
        sizes = len(corpus.train), len(corpus.test), f"{mean:.1f}", types
        rows.append([corpus.name, *sizes, f"{len(words) / types:.1f}"])
    return rows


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


def encoder_table(data: Path) -> list[list]:
    if not find_spec("sentence_transformers"):
        print('Skipping the table encoder: run pip install ".[encoder]" for it.', file=sys.stderr)
        return []
    rows = [["corpus", "τ with the encoder", "less without", "neighbours", "less without"]]
    for corpus in corpora(data, ("rocstories",)):
        model = corpus.kept("encoder", partial(cm.DomainModel(encoder=ENCODER).fit, corpus.train))
        found, plain, row = brief(model, corpus.test, "linked"), default_scores(corpus), []
        for column in (("linked", "tau"), ("linked", "neighbours")):
            row += [cell(found[column]), gap(found[column], plain[column])]
        rows.append([corpus.name, *row])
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


def ablation_table(data: Path) -> list[list]:
    columns = {}
    for corpus in corpora(data, MAIN):
        orderer, taus = corpus.model.domain.orderer, defaultdict(list)
        for document in corpus.test[:MOST_ABLATED]:
            sentences = SentenceSet.of(document, orderer.model)
            text, evidence, stack = sentences.document, orderer.evidence(sentences), orderer.stack
            variants = {
                "all": stack.judge(text, evidence)[0],
                "the domain (states and position)": stack.judge(text, {})[0],
                "the cue network": weighted_sum(
                    {name: term.log_odds for name, term in evidence.items()}, stack.term_weights
                ),
                **stack.without_each(text, evidence),
            }
            for name, logits in variants.items():
                taus[name].append(tau_of(logits, sentences))
        whole = taus.pop("all")
        columns[corpus.name] = {name: gap(values, whole) for name, values in taus.items()}
    names = next(iter(columns.values()), [])
    return [["change in τ without", *columns]] + [
        [name, *(column[name] for column in columns.values())] for name in names
    ]


def curve_table(data: Path) -> list[list]:
    methods = ["linked", "content", "position"]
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


def unseen_table(data: Path) -> list[list]:
    """Each model keeps its terms and their weights, and gets a new network and a typical blend."""
    if not find_spec("torch"):
        print('Skipping the table unseen: run pip install ".[torch]" for it.', file=sys.stderr)
        return []
    from scripts.models import cue_network

    rows = [["corpus", "τ", "less the shipped network", "neighbours", "less the shipped network"]]
    for number, names in enumerate(SOURCES, 1):
        network = cue_network.kept_or_trained(f"unseen-{number}", data, 1, names)
        for corpus in corpora(data, tuple(name for name in (*MAIN, "rocstories") if name in names)):
            domain = corpus.model.domain
            stack = replace(domain.orderer.stack, network=network, blend=TYPICAL_BLEND)
            model = cm.DomainModel.of(replace(domain, orderer=replace(domain.orderer, stack=stack)))
            found, shipped, row = brief(model, corpus.test, "linked"), default_scores(corpus), []
            for column in found:
                row += [cell(found[column]), gap(found[column], shipped[column])]
            rows.append([corpus.name, *row])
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
    "ordering-corpora": corpus_table,
    "ordering-default": default_table,
    "ordering-encoder": encoder_table,
    "ordering-calibration": ordering_quality.calibration_table,
    "coherence": ordering_quality.coherence_table,
    "ordering-baselines": baseline_table,
    "ordering-published": published_table,
    "ordering-ablation": ablation_table,
    "ordering-curves": curve_table,
    "ordering-general": general_table,
    "aviation": aviation_table,
    "routing": checking_figures.routing_table,
    "checking": checking_figures.checking_table,
    "ordering-unseen": unseen_table,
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
