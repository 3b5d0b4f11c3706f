"""Zoning on the AZ corpus and CSAbstruct, and the check of verbs. Run by discourse.py."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import contentmodels as cm
from contentmodels.copies import sentence_fingerprint
from contentmodels.discourse.alignment import Alignment
from contentmodels.evaluation.figures import measure
from contentmodels.evaluation.zones import (
    METRICS,
    MODEL,
    bag_of_words,
    majority,
    score_zones,
)
from contentmodels.io.annotations.records import Annotation, join_pieces
from contentmodels.metrics import agreement
from contentmodels.zoning.api import ABSTRACTS
from contentmodels.zoning.features import evidence_of
from scripts import tables

TUNING_FOLDS = range(5)  # features and settings were chosen by the scores on these
HEADER = ["accuracy", "kappa", "macro-F"]
PUBLISHED_ON_PAPERS = [
    ["published: Teufel and Moens (2002)", ".73", ".45", ".50"],
    ["published: best credible later result", ".747", ".48", ".53"],
    ["published: human annotators", ".87", ".71", ".69"],
]
CITATION = re.compile(r"([A-Z][\w-]+(?: et al\.| and [A-Z][\w-]+)?) 19\d\d[a-z]?")

Labels = Sequence[Sequence[str]]


def row(
    name: str, truth: Labels, guesses: Labels, metrics: Sequence[Callable] = tuple(METRICS.values())
) -> list[object]:
    zones = sorted({label for labels in (*truth, *guesses) for label in labels})
    counts = list(map(partial(agreement.confusion_table, labels=zones), truth, guesses))
    statistics = (lambda part, metric=metric: metric(part.sum(axis=0)) for metric in metrics)
    return [name, *(measure("", "", counts, statistic=statistic) for statistic in statistics)]


def as_typed(sentence: str) -> str:
    """Undo the corpus's tokens and placeholders, and number its citations."""
    text = CITATION.sub(lambda found: "[7]" if found.start() else f"{found[1]} [7]", sentence)
    text = text.replace("CREF", "2").replace("EQN", "$x_i$").replace("`` ", "“").replace(" ''", "”")
    return re.sub(r" (?=[,.;:?!)]|'s\b|n't\b)|(?<=\() ", "", text.replace("` ", "‘"))


def zone_as_markdown(model: cm.ZoneModel, paper: cm.Document) -> list[str]:
    """Write the paper as a Markdown file, zone that, and carry the labels back."""
    sentences, sections = [as_typed(one.text) for one in paper.sentences], paper.fields["sections"]
    parts = [f"# {paper.title}"]
    for i, sentence in enumerate(sentences):
        if i == 0 or sections[i] != sections[i - 1]:
            parts.append(f"\n\n## {sections[i]}\n\n")
        parts.append(f"\n\n{sentence}" if i in paper.paragraph_starts else f" {sentence}")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "paper.md"
        path.write_text("".join(parts), encoding="utf-8")
        [document] = cm.read_documents(path)
    text, spans = join_pieces(sentences)
    labels, alignment = model.zone(document).labels, Alignment(Annotation("", text), document)
    guesses, last = [], 0
    for span in spans:
        last = next(iter(alignment.sentences([span])), last)
        guesses.append(labels[last])
    return guesses


def per_zone_table(documents: list[cm.Document], guesses: Labels) -> str:
    result = score_zones(documents, {MODEL: guesses}, {})
    rows = [
        [zone]
        + [
            f"{result.figure(MODEL, f'{name}:{zone}').value:.3f}"
            for name in ("precision", "recall")
        ]
        + [result.figure(MODEL, f"f:{zone}")]
        for zone in result.zones
    ]
    return tables.table(["zone", "P", "R", "F"], rows)


def publish_papers(data: Path) -> None:
    corpus = cm.read_documents(data / "discourse/az/all.jsonl")
    evidence = {paper.id: evidence_of(paper) for paper in corpus}
    papers, guesses = [], {}
    for fold in sorted({paper.fields["fold"] for paper in corpus}):
        train = [paper for paper in corpus if paper.fields["fold"] != fold]
        test = [paper for paper in corpus if paper.fields["fold"] == fold]
        model = cm.ZoneModel()._fit_evidence(train, [evidence[paper.id] for paper in train])
        found = {
            "commonest zone": majority(train, test),
            "bag of words": bag_of_words(train, test),
            "zones": model.predict(test),
            "zones, as Markdown with numeric citations": [zone_as_markdown(model, p) for p in test],
            "zones, with no headings or paragraphs": model.predict([p.sentences for p in test]),
        }
        papers += test
        guesses = {name: guesses.get(name, []) + more for name, more in found.items()}
    truth, ours = [paper.labels for paper in papers], guesses["zones"]
    rows = [row(name, truth, labels) for name, labels in guesses.items()]
    fresh = [i for i, paper in enumerate(papers) if paper.fields["fold"] not in TUNING_FOLDS]
    rows.append(row("zones, folds 5 to 9 alone", *([x[i] for i in fresh] for x in (truth, ours))))
    body = [np.array(paper.fields["sections"]) != "Abstract" for paper in papers]
    cut = ([np.array(one)[kept] for one, kept in zip(x, body, strict=True)] for x in (truth, ours))
    rows.append(row("zones, abstracts left out", *cut))
    pooled = row("", truth, ours, [partial(agreement.kappa_of, pooled=True)])[1]
    table = tables.table([f"AZ, {len(papers)} papers", *HEADER], rows + PUBLISHED_ON_PAPERS)
    note = f"Kappa is Cohen's. With chance agreement from pooled rates, `zones` has {pooled}."
    tables.publish("zoning-papers", f"{table}\n\n{note}")
    tables.publish("zoning-papers-by-zone", per_zone_table(papers, ours))


def publish_abstracts(data: Path) -> None:
    folder = data / "discourse/csabstruct"
    train = cm.read_documents([folder / "train.jsonl", folder / "dev.jsonl"])
    test, seen = (
        cm.read_documents(folder / "test.jsonl"),
        {sentence_fingerprint(one.text) for one in train},
    )
    clean, model = (
        [one for one in test if sentence_fingerprint(one.text) not in seen],
        cm.ZoneModel.load(ABSTRACTS),
    )
    rows = []
    for name, part in (("as published", test), ("leaked abstracts left out", clean)):
        truth, label = [one.labels for one in part], f"{name} ({len(part)})"
        rows += [
            [label, *row("commonest zone", truth, majority(train, part))],
            [label, *row("bag of words", truth, bag_of_words(train, part))],
            [label, *row("zones", truth, model.predict(part))],
        ]
    rows.insert(3, [rows[0][0], "published: fine-tuned SciBERT", ".831", "", ""])
    tables.publish("zoning-abstracts", tables.table(["CSAbstruct test", "method", *HEADER], rows))
    tables.publish("zoning-abstracts-by-zone", per_zone_table(clean, model.predict(clean)))
