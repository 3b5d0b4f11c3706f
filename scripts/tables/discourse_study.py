"""The study of Louis, Joshi and Nenkova (2010), on PCC and GUM. Run by discourse.py."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from contentmodels.discourse import features
from contentmodels.discourse.graphs import link_rank
from contentmodels.discourse.relations import FLAGS, relation_features
from contentmodels.discourse.structure import Structure, annotated_structure
from contentmodels.evaluation.figures import compare, measure
from contentmodels.evaluation.zones import ratio
from contentmodels.io.annotations.files import AnnotationFiles
from contentmodels.io.annotations.records import SegmentLink
from contentmodels.metrics.rouge import Rouge
from contentmodels.summarization.learning.examples import Example
from contentmodels.summarization.methods.lexrank import lexrank
from contentmodels.summarization.selection import ranking
from scripts import tables
from scripts.corpora import discourse as discourse_corpora

FOLDS = 10
SENTENCES = 3

PUBLISHED = {
    "structure": ".781, .634, .228, .335",
    "relations": ".755, .443, .050, .091",
    "non-discourse": ".773, .675, .110, .190",
    "non-discourse + relations": ".774, .594, .206, .306",
    "non-discourse + structure": ".785, .635, .261, .369",
    "relations + structure": ".779, .584, .305, .400",
    "non-discourse + relations + structure": ".789, .619, .344, .442",
}


@dataclass
class Text:
    example: Example
    structure: Structure
    groups: dict[str, features.Columns]
    rouge: Rouge

    @property
    def labels(self) -> np.ndarray:
        return self.example.labels

    def column(self, name: str) -> np.ndarray:
        return next(group[name] for group in self.groups.values() if name in group)

    def rouge1(self, scores: np.ndarray) -> float:
        chosen, sentences = sorted(ranking(scores)[:SENTENCES]), self.example.item.sentences
        return self.rouge(" ".join(sentences[i].text for i in chosen))["rouge1"].f


def read_texts(examples: list[Example], files: AnnotationFiles) -> list[Text]:
    """Signature words are found against the rest of the corpus."""
    counts = [Counter(chain.from_iterable(example.item.terms)) for example in examples]
    corpus, texts = Counter(chain.from_iterable(one.elements() for one in counts)), []
    for example, own in zip(examples, counts, strict=True):
        document = example.item
        structure = annotated_structure(document, files)
        groups = {
            "structure": features.structure_features(structure, document),
            "relations": relation_features(structure.relations, len(document.sentences)),
            "non-discourse": features.non_discourse_features(document, corpus - own),
        }
        rouge = Rouge([one.text for one in example.references], language=document.language)
        texts.append(Text(example, structure, groups, rouge))
    return texts


def cross_validate(
    texts: list[Text], groups: list[str], at_base_rate: bool
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Return each text's scores and decisions. Binary features are left unscaled."""
    names = [name for group in groups for name in texts[0].groups[group]]
    x = np.vstack([np.column_stack([text.column(name) for name in names]) for text in texts])
    y = np.concatenate([text.labels for text in texts])
    sizes = [len(text.labels) for text in texts]
    fold, flags = np.repeat(np.arange(len(texts)) % FOLDS, sizes), np.isin(names, FLAGS)
    scores, decisions = np.zeros(len(y)), np.zeros(len(y), bool)
    for held in (fold == number for number in range(FOLDS)):
        scaled = np.where(flags, x, StandardScaler().fit(x[~held]).transform(x))
        learner = LogisticRegression(max_iter=500).fit(scaled[~held], y[~held])
        fitted = learner.decision_function(scaled)
        threshold = np.quantile(fitted[~held], 1 - y[~held].mean()) if at_base_rate else 0
        scores[held], decisions[held] = fitted[held], fitted[held] > threshold
    return np.split(scores, np.cumsum(sizes)[:-1]), np.split(decisions, np.cumsum(sizes)[:-1])


def f_counts(texts: list[Text], decisions: list[np.ndarray]) -> list[tuple[float, float]]:
    pairs = zip(texts, decisions, strict=True)
    return [((t.labels & said).sum(), (t.labels.sum() + said.sum()) / 2) for t, said in pairs]


def cells(texts: list[Text], scores: list[np.ndarray], decisions: list[np.ndarray]) -> list[object]:
    truth, said = np.concatenate([text.labels for text in texts]), np.concatenate(decisions)
    hits = (truth & said).sum()
    shares = (truth == said).mean(), hits / max(said.sum(), 1), hits / truth.sum()
    f = measure("", "", f_counts(texts, decisions), statistic=ratio)
    return [*(f"{share:.3f}" for share in shares), f, rouge_figure(texts, scores)]


def rouge_figure(texts: list[Text], scores: list[np.ndarray]) -> object:
    return measure("", "", list(map(Text.rouge1, texts, scores)))


def best(texts: list[Text], scores: list[np.ndarray]) -> list[np.ndarray]:
    """Mark as many of each text's best sentences as it has summary sentences."""
    pairs = zip(texts, scores, strict=True)
    return [np.isin(np.arange(len(s)), ranking(s)[: t.labels.sum()]) for t, s in pairs]


def baselines(texts: list[Text]) -> dict[str, list[np.ndarray]]:
    random, tasks = np.random.default_rng(0), [text.example.task for text in texts]
    return {
        "random": [random.random(len(task)) for task in tasks],
        "lead, after any headline": [
            np.array(
                [
                    -len(task) if task.readability.is_front_matter(i) else -i
                    for i in range(len(task))
                ],
                float,
            )
            for task in tasks
        ],
    }


def combinations_table(texts: list[Text], at_base_rate: bool) -> str:
    results = {name: (scores, best(texts, scores)) for name, scores in baselines(texts).items()}
    results |= {name: cross_validate(texts, name.split(" + "), at_base_rate) for name in PUBLISHED}
    rows = [[name, *cells(texts, *both), PUBLISHED.get(name, "")] for name, both in results.items()]
    header = ["features", "accuracy", "P", "R", "F", "ROUGE-1 F", "published accuracy, P, R, F"]
    every, plain = results[list(PUBLISHED)[-1]][1], results["non-discourse"][1]
    gain = compare(
        "all", "plain", "", f_counts(texts, every), f_counts(texts, plain), statistic=ratio
    )
    note = (
        f"{len(texts)} texts. Adding discourse to the non-discourse features changes F by {gain}."
    )
    return f"{tables.table(header, rows)}\n\n{note}"


def relation_rank(text: Text) -> np.ndarray:
    """PageRank over the PDTB-style relations, as links between runs of sentences."""
    links = [
        SegmentLink(*(range(arg[0], arg[-1] + 1) for arg in (one.arg2, one.arg1)), one.kind, False)
        for one in text.structure.relations
        if one.arg1 and one.arg2 and one.arg1 != one.arg2 and one.kind != "norel"
    ]
    return link_rank(links, len(text.labels))


def graphs_table(corpora: dict[str, list[Text]]) -> str:
    rows: dict[str, list[object]] = {}
    for texts in corpora.values():
        ranks = baselines(texts) | {
            "cosine similarity": [
                lexrank(text.example.task.similarity.vectors, threshold=0.1) for text in texts
            ],
            "RST links": [
                features.graph_features(text.structure, len(text.labels))["rst_pagerank"]
                for text in texts
            ],
            "PDTB-style links, in place of GraphBank": list(map(relation_rank, texts)),
        }
        for name, scores in ranks.items():
            rows.setdefault(name, [name]).extend(cells(texts, scores, best(texts, scores))[-2:])
    header = [f"{corpus} {metric}" for corpus in corpora for metric in ("F", "ROUGE-1 F")]
    return tables.table(["graph", *header], rows.values())


def publish(data: Path) -> None:
    corpora = {
        "PCC": read_texts(*discourse_corpora.pcc(data)),
        "GUM": read_texts(*discourse_corpora.gum(data, "train", "dev", "test")),
    }
    tables.publish("discourse-study-pcc", combinations_table(corpora["PCC"], at_base_rate=False))
    tables.publish("discourse-study-gum", combinations_table(corpora["GUM"], at_base_rate=True))
    tables.publish("discourse-graphs", graphs_table(corpora))
