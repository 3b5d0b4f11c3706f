"""How well the parser does, and what its trees do for summaries. Run by discourse.py."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

import contentmodels as cm
from contentmodels.discourse import connectives, find_connectives, parse
from contentmodels.discourse.sentence_trees import (
    Split,
    sentence_tree,
    split_by_strength,
    splits_of,
)
from contentmodels.discourse.structure import annotated_structure
from contentmodels.english.connectives import USUAL_SENSE
from contentmodels.evaluation.figures import compare, measure
from contentmodels.evaluation.zones import ratio
from contentmodels.io.annotations.files import AnnotationFiles
from contentmodels.learners import Linear
from contentmodels.metrics.rouge import Rouge
from contentmodels.summarization.learning.examples import Example, examples_of
from contentmodels.summarization.methods import discourse, lead
from contentmodels.summarization.settings import SummarySettings
from scripts import tables
from scripts.corpora import discourse as discourse_corpora
from scripts.models import discourse as build_discourse

PCC_FOLDS = 5


def right_branching(document: cm.Document) -> list[Split]:
    return split_by_strength(np.zeros(len(document.sentences) - 1))


def by_paragraph(document: cm.Document) -> list[Split]:
    return split_by_strength(
        1.0 * np.isin(range(1, len(document.sentences)), document.paragraph_starts)
    )


def all_nuclei(splitter: Callable[[cm.Document], list[Split]]) -> Callable[..., list[Split]]:
    return lambda document: [split._replace(nuclearity="NN") for split in splitter(document)]


PARSERS = {
    "right-branching, nucleus first": right_branching,
    "right-branching, all nuclei": all_nuclei(right_branching),
    "the same within and over paragraphs, nucleus first": by_paragraph,
    "the same within and over paragraphs, all nuclei": all_nuclei(by_paragraph),
    "parser, paragraphs hidden": lambda document: splits_of(parse(replace(document, fields={}))),
    "parser": lambda document: splits_of(parse(document)),
}


def parseval(gold: list[Split], found: list[Split]) -> list[tuple[int, int]]:
    """Hits and totals for spans, and for spans with their nuclearity. The root is left out."""
    wanted = {(split.start, split.stop): split.nuclearity for split in gold}
    del wanted[0, len(gold) + 1]
    hits = [split for split in found if (split.start, split.stop) in wanted]
    agreed = sum(wanted[split.start, split.stop] == split.nuclearity for split in hits)
    return [(len(hits), len(wanted)), (agreed, len(wanted))]


def trees_table(documents: list[cm.Document], files: AnnotationFiles) -> str:
    gold = [splits_of(sentence_tree(annotated_structure(one, files), one)) for one in documents]
    counts = {
        name: np.array(list(map(parseval, gold, map(parser, documents)))).swapaxes(0, 1)
        for name, parser in PARSERS.items()
    }
    rows = [
        [name, *(measure("", "", one, statistic=ratio) for one in both)]
        for name, both in counts.items()
    ]
    baselines = list(PARSERS)
    for label, names in (("right-branching", baselines[:2]), ("paragraphs", baselines[2:4])):
        rivals = [max((counts[name][metric] for name in names), key=ratio) for metric in (0, 1)]
        pairs = zip(counts["parser"], rivals, strict=True)
        gaps = [compare("parser", label, "", *pair, statistic=ratio) for pair in pairs]
        rows.append([f"parser less the better baseline ({label})", *gaps])
    return tables.table([f"GUM test, {len(documents)} texts", "span", "nuclearity"], rows)


def every_listed(document: cm.Document) -> Iterator[connectives.Connective]:
    for index, start, end, features in connectives.candidates(document):
        text = document.sentences[index].text[start:end]
        yield connectives.Connective(text, USUAL_SENSE[features[0]], index, start, end, index)


def connectives_table(documents: list[cm.Document], files: AnnotationFiles) -> str:
    rows = []
    for name, finder in (("every listed phrase", every_listed), ("parser", find_connectives)):
        counts = []
        for document in documents:
            [annotation] = [one for one in files.read(document.id) if one.relations is not None]
            gold = connectives.annotated_connectives(document, annotation)
            found = {
                connectives.place_of(document, c.sentence, c.start): c for c in finder(document)
            }
            hits = [(gold[place], found[place]) for place in gold.keys() & found.keys()]
            senses = sum(truth.sense == one.sense for truth, one in hits)
            totals = len(found), len(gold), (len(found) + len(gold)) / 2
            counts.append([*((len(hits), total) for total in totals), (senses, len(hits))])
        columns = np.swapaxes(counts, 0, 1)
        rows.append([name, *(measure("", "", column, statistic=ratio) for column in columns)])
    return tables.table(["GUM test", "P", "R", "F", "second-level sense, of those found"], rows)


def publish_parser(data: Path) -> None:
    examples, files = discourse_corpora.gum(data, "test")
    documents = [example.item for example in examples]
    tables.publish("discourse-trees", trees_table(documents, files))
    tables.publish("discourse-connectives", connectives_table(documents, files))


def fit_scorers(parsed: discourse.Rows, annotated: discourse.Rows) -> tuple[Linear, Linear]:
    """The discourse method's scorer, and one that sees no tree and no relation."""
    plain = np.isin(discourse.FEATURES, discourse.GROUPS["position"] + discourse.GROUPS["content"])
    blind = ([(x * plain, y) for x, y in rows] for rows in (parsed, annotated))
    return discourse.fit_rows(parsed, annotated), discourse.fit_rows(*blind)


def rouge_of_variants(
    example: Example, files: AnnotationFiles | None, scorer: Linear, plain: Linear
) -> dict[str, float]:
    task, choices = example.task, {"lead": lead.summarize(example.task, SummarySettings())}
    for name, source in [("predicted", None), ("annotated", files)][: 2 if files else 1]:
        description = discourse.describe(task, source)
        choices[f"{name} structure"] = discourse.choose(task, description, scorer)
        choices[f"{name}: none"] = discourse.choose(task, description, plain)
    rouge = Rouge([one.text for one in example.references], language=task.language)
    return {
        name: rouge(" ".join(task.candidates.sentences[i].text for i in sorted(choice.chosen)))[
            "rouge1"
        ].f
        for name, choice in choices.items()
    }


def summaries_column(scored: list[dict[str, float]]) -> dict[str, object]:
    values = {name: [one[name] for one in scored] for name in scored[0]}
    column = {"texts": len(scored), "lead": measure("", "", values["lead"])}
    for name in ("predicted", "annotated"):
        if none := values.get(f"{name}: none"):
            whole = values[f"{name} structure"]
            column[f"**{name} structure**"] = measure("", "", whole)
            column[f"no structure, fitted on the same texts as {name}"] = measure("", "", none)
            column[f"gain from {name} structure"] = compare(name, "none", "", whole, none)
    return column


def publish_summaries(data: Path) -> None:
    """Scorers are fitted as the shipped one is, less the PCC texts that they are measured on."""
    train, gum_files = discourse_corpora.gum(data, "train")
    pcc, pcc_files = discourse_corpora.pcc(data)
    parsed = build_discourse.training_rows(train + build_discourse.news(data))
    english = build_discourse.training_rows(train, gum_files)
    german = build_discourse.training_rows(pcc, pcc_files)
    on_pcc = []
    for fold in range(PCC_FOLDS):
        rest = [rows for i, rows in enumerate(german) if i % PCC_FOLDS != fold]
        scorers = fit_scorers(parsed, [*english, *rest])
        on_pcc += [rouge_of_variants(one, pcc_files, *scorers) for one in pcc[fold::PCC_FOLDS]]
    scorers = fit_scorers(parsed, [*english, *german])
    gum, _ = discourse_corpora.gum(data, "test")
    news = examples_of(cm.read_documents(sorted(data.glob("ordering/cnn_*/test.jsonl"))))
    columns = [
        summaries_column([rouge_of_variants(one, gum_files, *scorers) for one in gum]),
        summaries_column(on_pcc),
        summaries_column([rouge_of_variants(one, None, *scorers) for one in news]),
    ]
    rows = [[name, *(column.get(name, "") for column in columns)] for name in columns[0]]
    header = ["ROUGE-1 F, 3 sentences", "GUM test", "PCC, 5 folds", "CNN test"]
    tables.publish("discourse-summaries", tables.table(header, rows))
