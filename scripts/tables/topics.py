"""Rebuild the tables on topics in docs/results/. The encoder's rows need its extra."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse

import contentmodels as cm
from contentmodels.checking import missing
from contentmodels.documents import reordered
from contentmodels.domain.review import sheet_rows, worth_reviewing
from contentmodels.evaluation.figures import measure
from contentmodels.evaluation.topics import by_position, nearest_description, v_measure
from contentmodels.io.review_sheet import ReviewRow, read_corrections, write_sheet
from contentmodels.meaning.encoder import TrainedEncoder
from contentmodels.model.emissions.regression import Regression
from contentmodels.model.engine import HmmlearnEngine
from contentmodels.model.hmm import by_document
from contentmodels.model.tagging import tag
from contentmodels.model.training.archive import Archive
from contentmodels.model.training.training_set import TrainingSet
from contentmodels.model.training.update import with_labels
from contentmodels.model.transitions import Transitions, count_transitions
from contentmodels.model.vocabulary import positions_in
from contentmodels.ordering.held_out import pairs_restored
from scripts import tables

ENCODER = "Xenova/all-MiniLM-L6-v2"
NEWS, HEALTH = "news_earthquakes", "medquad_nhlbi"
CORPORA = (NEWS, HEALTH, "medquad_cancer", "wiki_cities")
LABELS = (30, 150, None)  # None is all those of the articles that may be labelled
REVIEWED, SHEETS, DRAWS = 100, 8, 3
ORDERED_SENTENCES = 12

Texts = list[cm.Document]


def unlabelled(texts: Texts) -> Texts:
    return [replace(one, labels=None) for one in texts]


class Corpus:
    """`splits` holds pairs of the texts whose labels may be learned, and those to test on.

    The news has no labels in its `train`, so each half of the labelled articles tests the other.
    """

    def __init__(self, data: Path, name: str) -> None:
        folder = data / "topics" / name
        self.name, self.topics = name, folder / "topics.txt"
        self.test = cm.read_documents(folder / "test.jsonl")
        if name == NEWS:
            self.train = cm.read_documents(data / "ordering/cnn_earthquakes/train.jsonl")
            both = cm.read_documents(folder / "dev.jsonl") + self.test
            self.splits = [(both[::2], both[1::2]), (both[1::2], both[::2])]
        else:
            labelled = cm.read_documents(folder / "train.jsonl")
            self.train, self.splits = unlabelled(labelled), [(labelled, self.test)]
        self.encoders = [None, ENCODER] if name in (NEWS, HEALTH) else [None]
        self.tested = [one for _, test in self.splits for one in test]

    def fit(self, encoder: str | None, texts: Texts) -> cm.ContentModel:
        """A labelled copy stands in for the one in `train`."""
        return cm.ContentModel(topics=self.topics, encoder=encoder).fit([*self.train, *texts])


def labels_of(texts: Texts) -> np.ndarray:
    return np.concatenate([one.labels for one in texts])


def tags(model: cm.ContentModel, texts: Texts) -> np.ndarray:
    return np.concatenate([one.topics for one in tag(model, texts)])


def share(outcomes: np.ndarray, texts: Texts, kept: np.ndarray | slice = slice(None)) -> str:
    """A mean over sentences, with an interval by resampling the texts."""
    articles = np.array([i for i, one in enumerate(texts) for _ in one.sentences])
    return str(measure("", "", outcomes[kept], groups=articles[kept].tolist()))


def accuracy(guesses: np.ndarray, texts: Texts) -> str:
    """`guesses` may cover the texts several times over."""
    truth = labels_of(texts)
    return share((guesses.reshape(-1, len(truth)) == truth).mean(axis=0), texts)


def right_at_80(models: list[cm.ContentModel], tests: list[Texts]) -> str:
    """The accuracy of the tags whose confidence is from 70% to 90%."""
    tagged = [one for model, test in zip(models, tests, strict=True) for one in tag(model, test)]
    texts = [one for test in tests for one in test]
    is_right = np.concatenate([one.topics for one in tagged]) == labels_of(texts)
    confidences = np.concatenate([one.topic_confidences for one in tagged])
    return f"{is_right[abs(confidences - 0.8) <= 0.1].mean():.2f}"


@cache
def trained(corpus: Corpus, encoder: str | None) -> tuple[cm.ContentModel, np.ndarray]:
    """A model with no labels, and its limits for a missing topic."""
    model = cm.ContentModel(topics=corpus.topics, encoder=encoder)
    fitted = model.fit_archive(Archive([corpus.train]), None).fitted
    return model, missing.limits(model.hmm_, model.topics_, fitted.log_likelihoods)


def named_rows(corpus: Corpus, encoder: str | None) -> Iterator[list]:
    model, test, truth = trained(corpus, encoder)[0], corpus.test, labels_of(corpus.test)
    nearest = np.array(model.topics_.names)[nearest_description(model, test)]
    placed = by_position(truth, [len(one.sentences) for one in test])
    found = tags(cm.ContentModel(encoder=encoder).fit(corpus.train), test)
    numbers = [np.unique(one, return_inverse=True)[1] for one in (truth, found, placed)]
    yield [
        *(accuracy(one, test) for one in (tags(model, test), nearest, placed)),
        right_at_80([model], [test]),
        f"{np.mean(tags(model, test)[truth == 'history'] == 'history'):.2f}"
        if "history" in truth
        else "",
        "; ".join(f"{v_measure(np.column_stack([numbers[0], one])):.2f}" for one in numbers[1:]),
    ]


def some_labels(texts: Texts, count: int | None, seed: int = 0) -> Texts:
    """Keep so many labels, at random."""
    labels = labels_of(texts)
    labels[np.random.default_rng(seed).permutation(len(labels))[count or len(labels) :]] = ""
    parts = zip(texts, by_document(labels, texts), strict=True)
    return [replace(one, labels=own.tolist()) for one, own in parts]


def regression_alone(known: Texts, test: Texts, name: str | None) -> np.ndarray:
    """The same regression, as the only emissions of an HMM with a state for each label."""
    labels, encoder = labels_of(known), name and TrainedEncoder.of(name)
    seen = np.flatnonzero(labels != "")
    names = np.unique(labels[seen])
    topics = np.where(labels == "", len(names), np.searchsorted(names, labels))
    blank = Regression.blank(len(names), encoder).with_features_of(known, seen)

    def vectors(texts: Texts) -> sparse.csr_array:
        places = blank.places(positions_in(len(one.sentences) for one in texts))
        return blank.vectors(texts, encoder) + places

    regression = blank.fitted(vectors(known)[seen], topics[seen])
    kept = [*range(len(names)), -1]
    moves = count_transitions(by_document(topics, known), len(names) + 1)[np.ix_(kept, kept)]
    engine = HmmlearnEngine(Transitions(moves, 0.5))
    posteriors = engine.posteriors(by_document(vectors(test) @ regression.weights, test))
    return names[np.concatenate(posteriors).argmax(axis=1)]


def label_rows(corpus: Corpus, encoder: str | None) -> Iterator[list]:
    if corpus.name not in (NEWS, HEALTH) or (corpus.name == HEALTH and encoder):
        return
    for count in (0, *LABELS):
        draws = range(DRAWS if count else 1)
        known = [some_labels(texts, count, seed) for seed in draws for texts, _ in corpus.splits]
        tests = [test for _ in draws for _, test in corpus.splits]
        models = [corpus.fit(encoder, unlabelled(one) if count == 0 else one) for one in known]
        alone = (regression_alone(*pair, encoder) for pair in zip(known, tests, strict=True))
        yield [
            round(np.mean([len(labels_of(one)) for one in known])) if count is None else count,
            accuracy(np.concatenate(list(map(tags, models, tests))), corpus.tested),
            "" if count == 0 else accuracy(np.concatenate(list(alone)), corpus.tested),
            right_at_80(models, tests),
        ]


def corrected(model: cm.ContentModel, sheet: list[ReviewRow], pool: Texts) -> cm.ContentModel:
    """Fill in a sheet from the true labels, and update with it alone."""
    truth = {
        sentence.text: label if label in model.topics_.names else "other"
        for one in pool
        for sentence, label in zip(one.sentences, one.labels, strict=True)
    }
    with TemporaryDirectory() as folder:
        path = Path(folder, "sheet.csv")
        write_sheet((row._replace(correct_topic=truth[row.sentence]) for row in sheet), path)
        filled = read_corrections(path)
    hmm, topics, _ = with_labels(model.hmm_, model.topics_, TrainingSet([]), filled)
    return cm.ContentModel().adopt(hmm, topics, {})


def review_rows(corpus: Corpus, encoder: str | None) -> Iterator[list]:
    """Each draw has a model of another seed, and so other picks."""
    if encoder:
        return
    outcomes = []  # (draws, sheets, sentences)
    for seed in range(SHEETS):
        model, columns = cm.ContentModel(topics=corpus.topics, random_state=seed), []
        model.fit(corpus.train)
        for pool, test in corpus.splits:
            tagged = tag(model, pool)
            rows = [row for one in tagged for row in sheet_rows(one)]
            drawn = [rows[i] for i in np.random.default_rng(seed).permutation(len(rows))[:REVIEWED]]
            sheets = drawn, worth_reviewing(tagged, REVIEWED)
            models = model, *(corrected(model, sheet, pool) for sheet in sheets)
            columns.append([tags(one, test) == labels_of(test) for one in models])
        outcomes.append(np.hstack(columns))
    none, at_random, picked = np.mean(outcomes, axis=0)
    yield [share(one, corpus.tested) for one in (none, at_random, picked, picked - at_random)]


def update_rows(corpus: Corpus, encoder: str | None) -> Iterator[list]:
    if corpus.name not in (NEWS, HEALTH) or encoder:
        return
    openings = [
        reordered(one, range(min(len(one.sentences), ORDERED_SENTENCES))) for one in corpus.test
    ]

    def figures(model: cm.DomainModel) -> list:
        taus = [2 * pairs_restored(model.domain.orderer, [one], None) - 1 for one in openings]
        return [
            accuracy(tags(model.content_model_, corpus.test), corpus.test),
            measure("", "", taus),
        ]

    model = cm.DomainModel(topics=corpus.topics).fit(corpus.train[::2])
    yield ["half", *figures(model)]
    yield ["half, then the rest", *figures(model.partial_fit(corpus.train[1::2]))]
    yield ["all at once", *figures(model.fit(corpus.train))]


def missing_rows(corpus: Corpus, encoder: str | None) -> Iterator[list]:
    """Require each topic that a text has, before and after all its sentences are cut."""
    if encoder or corpus.name == "wiki_cities":
        return
    model, limits = trained(corpus, encoder)
    hmm, topics = model.hmm_, model.topics_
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
    yield [measure("", "", column, groups=articles) for column in np.transpose(flags)]


TABLES = {
    "named": (
        named_rows,
        [
            "accuracy",
            "nearest description",
            "position",
            "right at 80%",
            "`history` found",
            "V: found; position",
        ],
    ),
    "missing": (
        missing_rows,
        ["noticed", "false alarms", "nearest description: noticed", "false alarms"],
    ),
    "labels": (label_rows, ["labels", "accuracy", "regression alone", "right at 80%"]),
    "review": (review_rows, ["no sheet", "at random", "picked", "picked less random"]),
    "update": (update_rows, ["trained on", "accuracy", "τ"]),
}


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(TABLES), default=list(TABLES))
    given = parser.parse_args()
    present = [name for name in CORPORA if tables.present(given.data, f"topics/{name}")]
    corpora = [Corpus(given.data, name) for name in present]
    for name in given.only:
        rows_of, header = TABLES[name]
        rows = [
            [corpus.name + ", encoder" * bool(encoder), *row]
            for corpus in corpora
            for encoder in corpus.encoders
            for row in rows_of(corpus, encoder)
        ]
        tables.publish(f"topics-{name}", tables.table(["corpus", *header], rows))


if __name__ == "__main__":
    main()
