"""Fit the weights that rank answers to a query, and those that tell whether it has one.

Only the tuning parts of the corpora are read. It needs the encoder and onnx extras.
"""

import json
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from contentmodels.evaluation.questions import (
    Question,
    put_to_other_texts,
    questions_of,
    without_their_answers,
)
from contentmodels.meaning.encoder import Encoder
from contentmodels.meaning.reranker import Reranker
from contentmodels.summarization.query.matching import WordMatches
from contentmodels.summarization.query.parsing import Query
from contentmodels.summarization.query.ranking import (
    ANSWER_WEIGHTS,
    ANSWERS,
    AnswerRanking,
    shipped_weights,
)
from contentmodels.summarization.task import Task
from scripts import tables
from scripts.corpora import questions as corpora

ENCODER = "Xenova/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
RIDGE = 3e-4
SIDE_WEIGHT = 1200  # as so many rows, against the regression's ridge
RERANKER_RATIOS = (0, 0.25, 0.5, 1, 2, 4)
WIKIQA_ROWS = 290  # about; there are few weights to fit
RERANKED_ROWS = 70  # about, of each corpus; the reranker is slow
UNANSWERABLE_RERANKED = 35

Ranked = list[tuple[AnswerRanking, np.ndarray]]  # each question, and each sentence's share of it


def ranked(questions: Sequence[Question], encoder=None, reranker=None) -> Ranked:
    rows = []
    for question in questions:
        task = Task.of(question.cluster, encoder=encoder)
        query, labels = Query.parse(task.query, task.language), question.shares(task.candidates)
        if query.terms:
            matches = WordMatches(query, task.candidates, task.terms)
            rows.append((AnswerRanking(matches, task.position, task.embeddings, reranker), labels))
    return rows


def fit_ranking(sets: list[tuple[Ranked, float]], features_of: Callable) -> dict[str, float]:
    """A softmax over each question's sentences. Each set has a weight, whatever its size."""
    named = [features_of(ranking) for rows, _ in sets for ranking, _ in rows]
    x = np.vstack([np.column_stack(list(table.values())) for table in named])
    targets = [
        labels / labels.sum() * weight / len(rows) for rows, weight in sets for _, labels in rows
    ]
    sizes, y = np.array([len(one) for one in targets]), np.concatenate(targets)
    starts = sizes.cumsum() - sizes
    question_weights = np.repeat(np.add.reduceat(y, starts), sizes)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = x @ weights
        logs = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        gradient = x.T @ (question_weights * np.exp(logs) - y) + 2 * RIDGE * weights
        return RIDGE * weights @ weights - y @ logs, gradient

    positive = [(0, None)] * x.shape[1]  # each feature is named so that more of it is better
    found = minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B", bounds=positive)
    return dict(zip(named[0], found.x.round(3).tolist(), strict=True))


def fit_reranking(sets: list[tuple[Ranked, float]]) -> dict[str, float]:
    """Take the blend that most often puts an answer first, and fit only its scale.

    The softmax would weigh the reranker too lightly, since it is very sure when it is wrong.
    """

    def blend(ranking: AnswerRanking, ratios: tuple[float, ...]) -> np.ndarray:
        return np.dot((1, *ratios), list(ranking.reranking_features.values()))

    def precision(ratios: tuple[float, ...]) -> float:
        return sum(
            weight * np.mean([labels[blend(one, ratios).argmax()] > 0 for one, labels in rows])
            for rows, weight in sets
        )

    ratios = max(product(RERANKER_RATIOS, repeat=2), key=precision)
    scale = fit_ranking(sets, lambda ranking: {"blend": blend(ranking, ratios)})["blend"]
    weights = (scale * np.array((1, *ratios))).round(3).tolist()
    return dict(zip(("first score", "passage", "reranker"), weights, strict=True))


def fit_answered(answerable: list[Ranked], lacking: list[Ranked]) -> dict[str, float]:
    """Logistic regression, in which both sides weigh the same, and so does each set of a side."""
    sets = [
        [ranking.answered_features(int(ranking.scores.argmax())) for ranking, _ in rows]
        for rows in answerable + lacking
    ]
    matrices = [np.array([list(row.values()) for row in rows]) for rows in sets]
    sizes, is_answered = np.array(list(map(len, sets))), np.arange(len(sets)) < len(answerable)
    row_weights = SIDE_WEIGHT / sizes / np.where(is_answered, len(answerable), len(lacking))
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    model.fit(np.vstack(matrices), is_answered.repeat(sizes), row_weights.repeat(sizes))
    print(
        "answered:", [f"{np.mean(model.predict_proba(x)[:, 1] >= ANSWERS):.2f}" for x in matrices]
    )
    return dict(zip(sets[0][0], model.coef_[0].round(3).tolist(), strict=True))


def store(part: str, kind: str, fitted: dict) -> None:
    """Each stage is fitted on top of those before it, so it is written at once."""
    weights = json.loads(ANSWER_WEIGHTS.read_text("utf-8")) if ANSWER_WEIGHTS.exists() else {}
    weights.setdefault(part, {})[kind] = fitted
    ANSWER_WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    shipped_weights.cache_clear()
    print(part, kind, fitted, flush=True)


def fit_english(data: Path, kind: str, encoder=None, reranker=None) -> None:
    wikiqa = corpora.sample(corpora.wikiqa(data, "train"), WIKIQA_ROWS)
    weighed = [
        (corpora.xquad(data, "tune"), 1.0),
        (wikiqa, 1.0),
        (corpora.help_centres("train"), 1.2),
        (corpora.help_pages(data, "train"), 1.0),
        (corpora.shuffled(wikiqa), 0.3),
    ]
    if reranker:
        weighed = [(corpora.sample(rows, RERANKED_ROWS), weight) for rows, weight in weighed[:4]]
    asked = [(questions_of(rows), weight) for rows, weight in weighed]
    sets = [(ranked(questions, encoder, reranker), weight) for questions, weight in asked]
    fitted = (
        fit_reranking(sets) if reranker else fit_ranking(sets, lambda ranking: ranking.features)
    )
    store("ranking", kind, fitted)
    (xquad, _), (pages, _), (centres, _) = asked[:3]
    lacking = [without_their_answers(xquad), *map(put_to_other_texts, (xquad, pages, centres))]
    if reranker:
        lacking = [corpora.sample(questions, UNANSWERABLE_RERANKED) for questions in lacking]
    unanswerable = [ranked(questions, encoder, reranker) for questions in lacking]
    store("answered", kind, fit_answered([rows for rows, _ in sets[:4]], unanswerable))


def fit_other_languages(data: Path) -> None:
    own = [questions_of(corpora.xquad(data, "tune", language)) for language in ("de", "es")]
    elsewhere = [ranked(put_to_other_texts(one)) for one in own]
    cut = [ranked(without_their_answers(one)) for one in own]
    store("answered", "stems", fit_answered(list(map(ranked, own)), elsewhere + cut))


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    if not all(tables.present(data, corpus) for corpus in corpora.CORPORA):
        raise SystemExit("The shipped weights need every one of their corpora.")
    fit_english(data, "words")
    fit_other_languages(data)
    fit_english(data, "encoder", encoder=Encoder.of(ENCODER))
    fit_english(data, "reranker", reranker=Reranker.of(RERANKER))


if __name__ == "__main__":
    main()
