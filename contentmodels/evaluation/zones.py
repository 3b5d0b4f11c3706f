"""Measure zoning on labelled documents: a given model, or new ones by cross-validation."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import clone

from contentmodels import copies
from contentmodels.copies import duplicate_groups, fingerprints
from contentmodels.documents import Document, Documents
from contentmodels.errors import InputError, SettingError, check_count, check_seed
from contentmodels.evaluation.figures import Evaluation, Figure, compare, measure
from contentmodels.io.modelfile import PathName
from contentmodels.metrics import agreement
from contentmodels.parallel import map_items
from contentmodels.progress import track
from contentmodels.text.vectors import count_matrix, inverse_frequency, unit_vectors
from contentmodels.zoning.api import open_model
from contentmodels.zoning.features import Evidence, evidence_of
from contentmodels.zoning.labelled import labelled_documents, zones_in
from contentmodels.zoning.model import ZoneModel, count_seen

DEFAULT_FOLDS = 10
MODEL, MAJORITY, WORDS = "zones", "majority", "bag-of-words"
METRICS: dict[str, Callable[[np.ndarray], float]] = {
    "accuracy": agreement.accuracy_of,
    "kappa": agreement.kappa_of,
    "macro_f": agreement.macro_f_of,
}

Predictions = Mapping[str, Sequence[Sequence[str]]]  # method -> the labels of each document


@dataclass(frozen=True)
class ZoneEvaluation(Evaluation):
    """`confusion[i][j]` counts the sentences of `zones[i]` that the model took for `zones[j]`."""

    zones: Sequence[str] = ()
    confusion: Sequence[Sequence[int]] = field(default=(), repr=False)


def evaluate_zones(
    documents: Documents,
    model: ZoneModel | PathName | None = None,
    *,
    labels: Iterable[Sequence[str]] | None = None,
    folds: int | None = None,
    language: str | None = None,
    seed: int = 0,
    n_jobs: int | None = 1,
) -> ZoneEvaluation:
    """Report accuracy, kappa, macro-F, each zone's scores and the confusion table, with baselines.

    With no model, new ones are cross-validated by document: by the rows' own `fold` if all have
    one and `folds` is not given. Otherwise copies of one text share a fold.
    """
    if model is not None and folds is not None:
        raise SettingError("Folds train new models. Give a model or a number of folds, not both.")
    labelled = labelled_documents(documents, labels, language)
    if model is not None:
        return _evaluate_model(labelled, open_model(model))
    parts, how = assign_folds(labelled, folds, seed)
    predictions = cross_validate(labelled, parts, ZoneModel(), n_jobs)
    return score_zones(labelled, predictions, {"folds": len(set(parts)), "split": how})


def _evaluate_model(labelled: list[Document], model: ZoneModel) -> ZoneEvaluation:
    guesses = model.predict(track(labelled, "Zoning"))
    zones, notes = zones_in(labelled), []
    unknown = [zone for zone in zones if zone not in model.classes_]
    if unknown == zones:
        raise InputError(
            f"The labels ({', '.join(zones)}) are not the model's ({', '.join(model.classes_)}). "
            "Name another model, or leave it out to cross-validate."
        )
    if unknown:
        notes.append(f"The model does not know these zones: {', '.join(unknown)}.")
    if seen := count_seen(model, labelled):
        notes.append(f"The model was trained on {seen} of these documents, which flatters it.")
    predictions = {MODEL: guesses, MAJORITY: majority(labelled, labelled)}
    return score_zones(labelled, predictions, {"model": "given"}, notes)


def assign_folds(
    labelled: Sequence[Document], folds: int | None, seed: int
) -> tuple[list[str], str]:
    """Return each document's fold, and a word on where the folds came from."""
    check_seed(seed)
    given = [document.fields.get("fold") for document in labelled]
    if folds is None and None not in given and len(set(map(str, given))) > 1:
        return list(map(str, given)), "given"
    if folds is not None:
        check_count("folds", folds, least=2)
    groups, marks = duplicate_groups(labelled), fingerprints(labelled).astype(int)
    # A group is known by its least fingerprint, so that the order of the documents plays no part.
    least = np.full(len(marks), marks.max(initial=0))
    np.minimum.at(least, groups, marks)
    texts, text_of = np.unique(least[groups], return_inverse=True)
    if len(texts) < (folds or 2):
        raise InputError(
            f"Cross-validation needs at least {folds or 2} different documents, and found "
            f"{len(texts)}. Add documents, use fewer folds, or name a model."
        )
    dealt = copies.assign_folds(text_of, folds or DEFAULT_FOLDS, seed)
    return list(map(str, dealt)), f"seed {seed}"


def cross_validate(
    labelled: Sequence[Document], parts: Sequence[str], template: ZoneModel, n_jobs: int | None = 1
) -> Predictions:
    evidence = [evidence_of(document) for document in track(labelled, "Reading")]
    held_out = [[i for i, part in enumerate(parts) if part == name] for name in sorted(set(parts))]
    work = partial(_one_fold, template, labelled, evidence)
    results: Iterable[Any] = map_items(work, [[fold] for fold in held_out], n_jobs=n_jobs)
    predictions: dict[str, list[Sequence[str]]] = {}
    for test, result in zip(held_out, track(results, "Folds", len(held_out)), strict=True):
        for method, guesses in result.items():
            for i, guess in zip(test, guesses, strict=True):
                predictions.setdefault(method, [()] * len(labelled))[i] = guess
    return predictions


def _one_fold(
    template: ZoneModel, labelled: Sequence[Document], evidence: Sequence[Evidence], held: list[int]
) -> Predictions:
    rest = sorted(set(range(len(labelled))) - set(held))
    train, test = [labelled[i] for i in rest], [labelled[i] for i in held]
    model = clone(template)._fit_evidence(train, [evidence[i] for i in rest])
    decoded = (model._decode_evidence(evidence[i], len(labelled[i].sentences))[0] for i in held)
    guesses = [[model.classes_[zone] for zone in zones] for zones in decoded]
    return {MODEL: guesses, WORDS: bag_of_words(train, test), MAJORITY: majority(train, test)}


def majority(train: Sequence[Document], test: Sequence[Document]) -> list[list[str]]:
    """The baseline that gives every sentence the commonest zone."""
    [(zone, _)] = Counter(label for one in train for label in one.labels or ()).most_common(1)
    return [[zone] * len(document.sentences) for document in test]


def bag_of_words(train: Sequence[Document], test: Sequence[Document]) -> list[list[str]]:
    """The baseline that sees each sentence alone: logistic regression on TF-IDF."""
    from sklearn.linear_model import LogisticRegression

    def rows(documents: Sequence[Document]) -> list[list[str]]:
        return [stems or [""] for document in documents for stems in document.stems]

    counts, vocabulary = count_matrix(rows(train))
    idf, truth = inverse_frequency(counts), [label for one in train for label in one.labels or ()]
    weights = np.full(len(truth), 3.0)  # as C=3 would, which scikit-learn has since renamed
    learner = LogisticRegression(max_iter=300).fit(unit_vectors(counts, idf), truth, weights)
    guesses = iter(learner.predict(unit_vectors(count_matrix(rows(test), vocabulary)[0], idf)))
    return [[str(next(guesses)) for _ in document.sentences] for document in test]


def score_zones(
    labelled: Sequence[Document],
    predictions: Predictions,
    settings: Mapping[str, Any],
    notes: Sequence[str] = (),
) -> ZoneEvaluation:
    """Figures pool all sentences; their intervals resample whole documents."""
    guessed = {label for guesses in predictions.values() for row in guesses for label in row}
    zones = sorted({*zones_in(labelled), *guessed})
    tables = {
        method: np.array(
            [
                agreement.confusion_table(document.labels or (), guess, zones)
                for document, guess in zip(labelled, guesses, strict=True)
            ]
        )
        for method, guesses in predictions.items()
    }
    confusion = tables[MODEL].sum(axis=0)
    lines = agreement.confusion_lines(zones, confusion)
    return ZoneEvaluation(
        "zones",
        [*_overall_figures(tables), *_zone_figures(tables[MODEL], zones)],
        {**settings, "sentences": int(confusion.sum())},
        [*notes, "\n".join(["Confusion: a row for each true zone.", *lines])],
        zones,
        confusion.tolist(),
    )


def _overall_figures(tables: Mapping[str, np.ndarray]) -> Iterator[Figure]:
    for metric, score in METRICS.items():
        pooled = partial(_pooled, score)
        for method, counts in tables.items():
            yield measure(method, metric, counts, statistic=pooled)
            if method != MODEL:
                yield compare(MODEL, method, metric, tables[MODEL], counts, statistic=pooled)


def _zone_figures(tables: np.ndarray, zones: Sequence[str]) -> Iterator[Figure]:
    for place, zone in enumerate(zones):
        hits = tables[:, place, place]
        given, wanted = tables[:, :, place].sum(axis=1), tables[:, place].sum(axis=1)
        for name, total in (("precision", given), ("recall", wanted), ("f", (given + wanted) / 2)):
            yield measure(MODEL, f"{name}:{zone}", np.column_stack([hits, total]), statistic=ratio)


def ratio(counts: np.ndarray) -> float:
    """The sum of the first column over that of the second; 0 if there is nothing to divide."""
    hits, total = counts.sum(axis=0)
    return float(hits / total) if total else 0.0


def _pooled(score: Callable[[np.ndarray], float], tables: np.ndarray) -> float:
    return score(tables.sum(axis=0))
