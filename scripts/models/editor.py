"""Fit what a sentence is worth and needs, if it is a caption, and how well it opens a story."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from contentmodels import Cluster, read_documents
from contentmodels.english.cues.summaries import caption_cues
from contentmodels.io.modelfile import write_state
from contentmodels.learners import Linear, Trees
from contentmodels.summarization.learning.editor import WEIGHTS_FILE
from contentmodels.summarization.learning.examples import examples_of
from contentmodels.summarization.selection import ranking
from contentmodels.summarization.sentences import needs, readability, worth
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.task import Task
from scripts import tables
from scripts.corpora.extracts import EXTRACTS, REFERENCES, Labelled, extracts, references

CAPTIONS = tables.ROOT / "corpora/labels/captions.jsonl"
OPENINGS = tables.ROOT / "corpora/labels/openings.jsonl"
GUM = "discourse/gum"
WRITTEN = ("academic", "bio", "interview", "news", "speech", "textbook", "voyage", "whow")
LABELLED_SENTENCES = 12  # of an extract's article; what the later ones lean on is not labelled
COMPANIONS = 12  # the most earlier sentences that a sentence is shown with, one at a time
COREFERRING = ("pronoun", "definite", "demonstrative", "name")
BOOSTING = {"feature_fraction": 0.5, "lambda_l2": 10, "max_bin": 31, "seed": 0}


def fit_captions(data: Path) -> tuple[Linear, list[str]]:
    """Return the weights, and the names of their features."""
    labels = [json.loads(line) for line in CAPTIONS.read_text(encoding="utf-8").splitlines()]
    corpora = {row["corpus"] for row in labels}
    documents = {
        one.id: one for name in corpora for one in read_documents(data / name / "train.jsonl")
    }
    rows = [
        caption_cues(Candidates([documents[row["id"]]]).readings, row["index"]) for row in labels
    ]
    x, y = [list(row.values()) for row in rows], [row["caption"] for row in labels]
    found = cross_val_predict(regression := LogisticRegression(C=3), x, y)
    precision, recall = precision_score(y, found), recall_score(y, found)
    print(f"captions, cross-validated: precision {precision:.2f}, recall {recall:.2f}")
    return Linear.from_sklearn(regression.fit(x, y)), list(rows[0])


def fit_openings(data: Path) -> tuple[Linear, list[str]]:
    """Regress each opening's grade on its cues, both less their story's mean."""
    stories = [json.loads(line) for line in OPENINGS.read_text(encoding="utf-8").splitlines()]
    documents = {
        (name, one.id): one
        for name in {row["corpus"] for row in stories}
        for one in read_documents(next((data / name).glob("[cd]*.jsonl")))  # clusters, or documents
    }
    xs, ys = [], []
    for row in stories:
        task = Task.of(Cluster([documents[row["corpus"], name] for name in row["articles"]]))
        article, index, grades = np.transpose(row["openings"])
        cues = task.openings.cues((task.candidates.document_starts[article] + index).tolist())
        xs.append(np.array(list(cues.values()), float).T)
        ys.append(grades)
    x, y = (np.concatenate([one - one.mean(axis=0) for one in part]) for part in (xs, ys))
    story, ridge = np.repeat(range(len(ys)), list(map(len, ys))), Ridge(3, fit_intercept=False)
    scores = cross_val_predict(ridge, x, y, groups=story, cv=GroupKFold(10))
    picked = [grades[scores[story == n].argmax()] for n, grades in enumerate(ys)]
    print("openings picked, cross-validated, by grade:", np.bincount(picked))
    return Linear.from_sklearn(ridge.fit(x, y)), list(cues)


def other_genres(data: Path) -> list[Labelled]:
    """Texts that are mostly not news. The sentences closest to their summaries are the extract."""
    texts = read_documents(data / GUM / "train.jsonl")
    found = []
    for one in examples_of(
        replace(one, summary=one.fields["references"][:1])
        for one in texts
        if one.fields["genre"] in WRITTEN
    ):
        best = ranking(one.match)
        found.append(Labelled(one.task.documents[0], {}, best[:3], best[3:6]))
    return found


def fit_worth(articles: Sequence[Labelled]) -> Trees:
    x = np.vstack([worth.features(Task.of(one.document)) for one in articles])
    y = [one.worth_of(i) for one in articles for i in range(len(one.document.sentences))]
    return Trees.fit(
        x, np.array(y), rounds=120, depth=4, objective="cross_entropy", learning_rate=0.08,
        min_data_in_leaf=30, **BOOSTING,
    )  # fmt: skip


def situations(text: Labelled, i: int) -> Iterator[tuple[set[int], float]]:
    """What a reader of sentence i may have seen: sentence 0, alone or with one other. Weighted."""
    yield {0}, 1
    if not text.extract:  # an extract's labels hold only for a reader of sentence 0
        yield set(), 1
    supplying = {max(sources) for sources in text.leans.get(i, ()) if max(sources) < i}
    others = set(range(max(i - COMPANIONS, 1), i)) - supplying
    for group in (supplying, others):
        for j in sorted(group):
            yield {0, j}, 1 / len(group)


def fit_needs(texts: Sequence[Labelled]) -> Trees:
    """Fit the labels by likelihood, with P(stranded) = 1 - exp(-Σ rates of unmet needs)."""
    x, unmet, stranded, weights = [], [], [], []
    for text in texts:
        task = Task.of(text.document)
        for i in range(min(len(task), LABELLED_SENTENCES) if text.extract else len(task)):
            found = list(task.readability.needs.unweighed(i))
            if not text.extract:  # coreference tells nothing of connectives, or of context
                found = [(one, row) for one, row in found if one.form in COREFERRING]
            for seen, weight in situations(text, i):
                own = [
                    len(x) + n for n, (one, _) in enumerate(found) if seen.isdisjoint(one.sources)
                ]
                if own:
                    unmet.append(own)
                    stranded.append(text.is_stranded(i, seen))
                    weights.append(weight)
            x += [row for _, row in found]
    starts = np.cumsum([0, *map(len, unmet)])
    holds = sparse.csr_array(
        (np.ones(starts[-1]), np.concatenate(unmet), starts), (len(unmet), len(x))
    )

    def objective(scores: np.ndarray, _: object) -> tuple[np.ndarray, np.ndarray]:
        rates = np.exp(scores)
        total = holds @ rates
        slope = np.where(stranded, -1 / np.expm1(total), 1)
        # The second value bounds the curvature, as for a Poisson count.
        return rates * (holds.T @ (weights * slope)), rates * (holds.T @ weights)

    return Trees.fit(
        np.array(x), np.zeros(len(x)), rounds=150, depth=4, objective=objective, learning_rate=0.15,
        min_data_in_leaf=40, max_delta_step=1, **BOOSTING,
    )  # fmt: skip


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    if not all(tables.present(data, name) for name in (EXTRACTS, REFERENCES, GUM)):
        raise SystemExit("The shipped weights need every one of their corpora.")
    articles = extracts(data, "train", "dev")
    of_captions, names = fit_captions(data)
    # Whether a sentence is a caption is a feature of its worth.
    with patch.object(readability, "editor", lambda: SimpleNamespace(captions=of_captions)):
        state = {
            "worth": fit_worth([*articles, *other_genres(data)]).to_state(),
            "needs": fit_needs([*articles, *references(data, "train")]).to_state(),
            "captions": of_captions.to_state(),
        }
        of_openings, cues = fit_openings(data)
    features = {"worth": worth.FEATURES, "needs": needs.FEATURES, "captions": names}
    state |= {"openings": of_openings.to_state(), "features": features | {"openings": cues}}
    write_state(WEIGHTS_FILE, "editor", state)


if __name__ == "__main__":
    main()
