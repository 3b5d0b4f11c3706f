"""Rebuild the tables on topics in docs/results/. The encoder's columns need its extra."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import contentmodels as cm
from contentmodels.checking import missing
from contentmodels.documents import reordered
from contentmodels.evaluation.figures import measure
from contentmodels.evaluation.topics import nearest_description
from contentmodels.model.training.archive import Archive
from scripts import tables

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CORPORA = ("news_earthquakes", "medquad_nhlbi", "medquad_cancer")
CORRECTIONS = (20, 100)
DRAWS = 3


class Corpus:
    """`correctable` holds the labelled texts that are not for testing."""

    def __init__(self, data: Path, name: str, split: str) -> None:
        folder = data / "topics" / name
        self.name, self.topics = name, folder / "topics.txt"
        self.test = cm.read_documents(folder / f"{split}.jsonl")
        if (folder / "train.jsonl").exists():
            self.correctable = cm.read_documents(folder / "train.jsonl")
            self.train = [replace(one, labels=None) for one in self.correctable]
        else:
            self.correctable = cm.read_documents(folder / "dev.jsonl")
            self.train = cm.read_documents(data / "ordering/cnn_earthquakes/train.jsonl")

    def evaluate(self, encoder: str | None, *, named: bool):
        topics = self.topics if named else None
        return cm.evaluate_topics(self.test, train=self.train, topics=topics, encoder=encoder)


def tags(model: cm.ContentModel, documents: list[cm.Document]) -> list[np.ndarray]:
    names = np.array(model.topics_.names)
    return [names[model.topics_.of_state[path]] for path in model.predict(documents)]


def corrected(corpus: Corpus, model: cm.ContentModel, count: int, seed: int) -> list[cm.Document]:
    """Read texts in a random order, as a user would, and correct up to five tags in each."""
    texts, random = [], np.random.default_rng(seed)
    for place in random.permutation(len(corpus.correctable)):
        text = corpus.correctable[place]
        labels, [found] = np.array(text.labels), tags(model, [text])
        wrong = np.flatnonzero((labels != found) & np.isin(labels, model.topics_.names))
        fixed = set(random.permutation(wrong)[: min(count, 5)].tolist())
        count -= len(fixed)
        texts.append(
            replace(text, labels=[one * (i in fixed) for i, one in enumerate(labels.tolist())])
        )
    return texts


def correction_row(corpus: Corpus, encoder: str | None) -> list:
    """Every cell trains on the same texts, so that only the labels differ."""
    truth = np.concatenate([one.labels for one in corpus.test])
    articles = [i for i, one in enumerate(corpus.test) for _ in one.labels]

    def fit(texts: list[cm.Document]) -> cm.ContentModel:
        return cm.ContentModel(topics=corpus.topics, encoder=encoder).fit([*corpus.train, *texts])

    first = fit([replace(one, labels=None) for one in corpus.correctable])
    cells = [[first]]
    cells += [
        [fit(corrected(corpus, first, n, seed)) for seed in range(DRAWS)] for n in CORRECTIONS
    ]
    right = [
        np.mean([np.concatenate(tags(m, corpus.test)) == truth for m in ms], 0) for ms in cells
    ]
    return [measure("", "", one, groups=articles) for one in right]


def missing_row(corpus: Corpus, encoder: str | None) -> list:
    """Require each topic that a text has, before and after all its sentences are cut."""
    model = cm.ContentModel(topics=corpus.topics, encoder=encoder)
    fitted = model.fit_archive(Archive([corpus.train]), None).fitted
    hmm, topics = model.hmm_, model.topics_
    limits = missing.limits(hmm, topics, fitted.log_likelihoods)
    flags, articles = [], []
    for article, text in enumerate(corpus.test):
        for topic, name in enumerate(topics.described()):
            kept = [i for i, label in enumerate(text.labels) if label != name]
            if 0 < len(kept) < len(text.labels):
                drafts = [reordered(text, kept), text]
                scored = model.transform(drafts)
                ours = [
                    missing.is_missing(hmm, topics, *one, limits)[topic]
                    for one in zip(scored, model.posteriors(scored), strict=True)
                ]
                plain = [topic not in nearest_description(model, [one]) for one in drafts]
                flags.append(ours + plain)
                articles.append(article)
    return [measure("", "", column, groups=articles) for column in np.transpose(flags)]


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--split", default="test", choices=("dev", "test"))
    given = parser.parse_args()
    present = [name for name in CORPORA if tables.present(given.data, f"topics/{name}")]
    runs = [
        ([name, "encoder" if encoder else "words"], corpus, encoder)
        for name in present
        for corpus in [Corpus(given.data, name, given.split)]
        for encoder in (None, ENCODER)
    ]

    def scores(corpus: Corpus, encoder: str | None, metric: str, methods: list[str]) -> list:
        evaluation = corpus.evaluate(encoder, named=metric == "accuracy")
        return [evaluation.figure(method, metric) for method in methods]

    for name, header, row in [
        (
            "topics-named",
            ["accuracy", "nearest description", "position"],
            lambda *run: scores(*run, "accuracy", ["model", "description", "position"]),
        ),
        (
            "topics-found",
            ["V-measure", "position"],
            lambda *run: scores(*run, "v_measure", ["model", "position"]),
        ),
        (
            "topics-missing",
            ["noticed", "false alarms", "nearest description: noticed", "false alarms"],
            missing_row,
        ),
        (
            "topics-corrected",
            ["no labels", *(f"{n} corrected" for n in CORRECTIONS)],
            correction_row,
        ),
    ]:
        rows = [[*names, *row(corpus, encoder)] for names, corpus, encoder in runs]
        content = tables.table(["corpus", "from", *header], rows)
        if given.split == "test":
            tables.publish(name, content)
        else:
            print(f"{name}\n{content}\n", flush=True)


if __name__ == "__main__":
    main()
