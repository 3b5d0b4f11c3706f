"""Fit the weights that tell an event's own figure from the others in its article."""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from contentmodels import Document, read_documents
from contentmodels.summarization.events.article import FIGURE_WEIGHTS, SURE, Article
from scripts import tables

LABELS = tables.ROOT / "corpora" / "labels"
DEV = ("facts/deaths/dev.jsonl", "topics/news_earthquakes/dev.jsonl")
WRITTEN_WEIGHT = 3  # of a model-written report, each of which shows a wording that news has seldom

Example = tuple[Document, str, float | None, float]  # a kind of figure, its value, and a weight


def examples(data: Path) -> list[Example]:
    found: list[Example] = []
    for name, tolls in json.loads((LABELS / "tolls.json").read_text()).items():
        labelled = (one for one in read_documents(data / name) if one.id in tolls)
        found += [(one, "deaths", tolls[one.id], 1) for one in labelled]
    weighted = {
        **{data / name: 1 for name in DEV},
        LABELS / "written_figures.jsonl": WRITTEN_WEIGHT,
    }
    for path, weight in weighted.items():
        for one in read_documents(path):
            found += [(one, kind, value, weight) for kind, value in one.fields["facts"].items()]
    return found


def main() -> None:
    labelled = examples(tables.parser(__doc__).parse_args().data)
    rows = []
    for number, (document, kind, truth, weight) in enumerate(labelled):
        figures = Article(document.readings, 0, None).features(kind)
        # A repeat of the right value is neither to be preferred nor to be avoided.
        repeats = [one for one in figures if one.value == truth][1:]
        kept = (one for one in figures if one not in repeats)
        rows += [(figures[one], one.value == truth, weight, number) for one in kept]
    names = list(rows[0][0])
    x = np.array([[row[0][name] for name in names] for row in rows], float)
    right, weights, article = (np.array([row[column] for row in rows]) for column in (1, 2, 3))
    learner = LogisticRegression(fit_intercept=False, max_iter=1000)

    scores = cross_val_predict(
        learner,
        x,
        right,
        groups=article,
        cv=GroupKFold(10),
        method="decision_function",
        params={"sample_weight": weights},
    )
    news = np.unique(article[weights == 1])
    best = [np.flatnonzero(article == one)[scores[article == one].argmax()] for one in news]
    filled = right[best][scores[best] > SURE]
    known = sum(truth is not None for _, _, truth, weight in labelled if weight == 1)
    print(f"Out of fold: {filled.mean():.2f} of cells right, {filled.sum() / known:.2f} found")

    fitted = learner.fit(x, right, sample_weight=weights).coef_[0].round(3).tolist()
    FIGURE_WEIGHTS.write_text(json.dumps(dict(zip(names, fitted, strict=True)), indent=1) + "\n")


if __name__ == "__main__":
    main()
