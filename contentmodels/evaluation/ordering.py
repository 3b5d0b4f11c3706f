"""Evaluate ordering: shuffle texts, order them again, and compare with the originals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.base import clone

from contentmodels.api import ModelLike, resolve_model
from contentmodels.copies import assign_folds, duplicate_groups, fingerprints
from contentmodels.documents import (
    Document,
    Documents,
    reordered,
    without_headings,
)
from contentmodels.domain.estimator import DomainModel
from contentmodels.domain.tasks import DomainTasks
from contentmodels.errors import InputError, SettingError, check_choice, check_count, check_seed
from contentmodels.evaluation.figures import Evaluation, Figure, compare, measure, warn_if_seen
from contentmodels.io.frames import documents_in
from contentmodels.meaning.encoder import EncoderLike
from contentmodels.metrics.order import kendall_tau, neighbours_kept
from contentmodels.model.training.training_set import MIN_DOCUMENTS
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.orderer import METHODS
from contentmodels.ordering.search.ranks import EXACT_RANK_SENTENCES, exact_rank, wins
from contentmodels.ordering.sentence_set import MAX_SENTENCES, SentenceSet
from contentmodels.progress import track

FOLDS = 5
SHUFFLES = 20
PERCENTILE_SAMPLES = 1000
_COMPARED = ("tau", "neighbours", "accuracy", "discrimination")

Split = tuple[list[Document], list[Document]]
Scores = dict[tuple[str, str], list[Any]]  # for each method and metric, a value a document


def evaluate_ordering(
    documents: Documents,
    *,
    model: "ModelLike | None" = None,
    encoder: EncoderLike | None = None,
    train: Documents | None = None,
    folds: int | None = None,
    methods: Sequence[str] | None = None,
    preset: str = "default",
    states: int | None = None,
    learning_curve: Sequence[int] = (),
    states_curve: Sequence[int] = (),
    seed: int = 0,
) -> Evaluation:
    """Measure each method on `documents`, and test the first against each of the others.

    The model is `model`, or is trained on `train`, or else on each of `folds` folds in turn, with
    near duplicates kept together. The metrics are `tau`, `neighbours` (the share of true ones
    kept), `accuracy`, `discrimination` (on a row's `permutations`, or 20 shuffles), `rank` (exact,
    for texts of up to 10 sentences) and `rank_percentile` (sampled, for longer ones). The curves
    give τ after training on so many articles, or with so many states.
    """
    if sum(choice is not None for choice in (model, train, folds)) > 1:
        raise SettingError("Give only one of a model, training documents and a number of folds.")
    if model is not None and (learning_curve or states_curve or states or preset != "default"):
        raise SettingError(
            "A curve, a preset or a number of states needs training. Drop the model."
        )
    names = [methods] if isinstance(methods, str) else list(dict.fromkeys(methods or []))
    for name in names:
        check_choice("method", name, METHODS)
    check_seed(seed)
    trained = None if model is None else resolve_model(model, encoder)
    language = trained.text_language if trained else None
    given = list(map(without_headings, documents_in(documents, language)))
    tests = [one for one in given if 2 <= len(one.sentences) <= MAX_SENTENCES]
    if not tests:
        raise InputError(f"No document has from 2 to {MAX_SENTENCES} sentences to put in order.")
    left_out = len(given) - len(tests)
    notes = [f"Left out {left_out} texts with under 2 or over {MAX_SENTENCES} sentences."]
    settings: dict[str, Any] = {"documents": len(tests), "shuffles": SHUFFLES, "seed": seed}

    if trained is not None:
        seen = np.concatenate([domain.fingerprints for domain in trained.domains])
        warn_if_seen("The model was", fingerprints(tests), seen)
        figures = figures_of(score_methods([(trained, tests)], names, seed))
        return Evaluation(
            "ordering", figures, {"model": "given", **settings}, notes * bool(left_out)
        )
    blank = DomainModel(
        preset, states, encoder=encoder, language=tests[0].language, random_state=seed
    )
    splits = _splits(tests, train, folds, seed)
    if train is not None:
        warn_if_seen("The model is", fingerprints(tests), fingerprints(splits[0][0]))
    _check_curves(splits, learning_curve, states_curve)
    figures = figures_of(score_methods(_trained(blank, splits), names, seed))
    for size in learning_curve:
        fewer = [(_some(known, size, seed), held) for known, held in splits]
        figures += _curve_point(_trained(blank, fewer), names, seed, {"articles": size})
    for count in states_curve:
        sized = clone(blank).set_params(states=count)
        figures += _curve_point(_trained(sized, splits), names, seed, {"states": count})
    settings |= {"preset": preset, "states": states or "auto"}
    settings |= {"folds": len(splits)} if train is None else {"train": len(splits[0][0])}
    return Evaluation("ordering", figures, settings, notes * bool(left_out))


def _splits(
    tests: list[Document], train: Documents | None, folds: int | None, seed: int
) -> list[Split]:
    if train is not None:
        return [(list(documents_in(train)), tests)]
    count = FOLDS if folds is None else folds
    check_count("The number of folds", count, 2)
    pairs = list(zip(tests, assign_folds(duplicate_groups(tests), count, seed), strict=True))
    return [
        ([one for one, at in pairs if at != fold], [one for one, at in pairs if at == fold])
        for fold in sorted({at for _, at in pairs})
    ]


def _check_curves(splits: list[Split], sizes: Sequence[int], counts: Sequence[int]) -> None:
    most = min(len(known) for known, _ in splits)
    for size in sizes:
        check_count("A learning curve's number of articles", size, MIN_DOCUMENTS, most)
    for count in counts:
        check_count("The number of states", count, 2)


def _some(documents: list[Document], size: int, seed: int) -> list[Document]:
    return [documents[i] for i in np.random.default_rng(seed).permutation(len(documents))[:size]]


def _trained(
    blank: DomainModel, splits: list[Split]
) -> Iterator[tuple[DomainTasks, list[Document]]]:
    return ((clone(blank).fit(known), held) for known, held in splits)


def _curve_point(
    runs: Iterable[tuple[DomainTasks, list[Document]]],
    methods: list[str],
    seed: int,
    at: dict[str, int],
) -> list[Figure]:
    scores = score_methods(runs, methods, seed, brief=True)
    return [
        measure(method, metric, values, at=at)
        for (method, metric), values in scores.items()
        if metric == "tau"
    ]


def score_methods(
    runs: Iterable[tuple[DomainTasks, list[Document]]],
    methods: Sequence[str],
    seed: int,
    brief: bool = False,
) -> Scores:
    """With no methods named, use all that the model has. `brief` measures only τ and neighbours."""
    scores: Scores = defaultdict(list)
    for models, documents in runs:
        for number, document in enumerate(track(documents, "Ordering")):
            orderer = models.choose([document])[1].orderer
            random = np.random.default_rng([seed, number])
            shuffle = random.permutation(len(document.sentences))
            sentences = SentenceSet.of(reordered(document, shuffle), orderer.model)
            original = np.argsort(shuffle[sentences.given])
            rivals = None if brief else _rivals(document, random)
            for method in methods or orderer.methods:
                judged = orderer.judge(sentences, orderer.method(method))
                for metric, value in _measures(judged, sentences, original, rivals):
                    scores[method, metric].append(value)
    return scores


def _rivals(document: Document, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Orders to discriminate from the original, and more to estimate its percentile."""
    n = len(document.sentences)
    drawn = random.permuted(np.tile(np.arange(n), (PERCENTILE_SAMPLES, 1)), axis=1)
    drawn = drawn[(drawn != np.arange(n)).any(axis=1)]
    official = document.fields.get("permutations")
    if official is None:
        return drawn[:SHUFFLES], drawn
    valid = isinstance(official, list) and all(
        isinstance(one, list) and all(type(i) is int for i in one) and sorted(one) == [*range(n)]
        for one in official
    )
    if not valid:
        raise InputError(
            f"{document.id}: each of its permutations must be a list of the indices 0 to {n - 1}. "
            "Mend them, or remove the field."
        )
    return np.array(official, int).reshape(-1, n), drawn


def _measures(
    judged: Judgement,
    sentences: SentenceSet,
    original: np.ndarray,
    rivals: tuple[np.ndarray, np.ndarray] | None,
) -> Iterator[tuple[str, Any]]:
    chosen, objective = judged.best_orders()[0], judged.objective
    true_places = np.argsort(original)[chosen]
    yield "tau", kendall_tau(true_places)
    yield "neighbours", neighbours_kept(true_places)
    if rivals is None:
        return
    texts = [sentence.text for sentence in sentences.document.sentences]
    yield "accuracy", [texts[i] for i in chosen] == [texts[i] for i in original]
    value = objective.values(original)[0]
    if len(rivals[0]):
        won = wins(value, objective.values(original[rivals[0]]))
        yield "discrimination", (won.sum(), len(won))
    if len(original) > EXACT_RANK_SENTENCES:
        yield (
            "rank_percentile",
            100 * (1 - wins(value, objective.values(original[rivals[1]])).mean()),
        )
        return
    yield "rank", exact_rank(objective, original)
    if len(objective.start) > 1 and np.isfinite(objective.emissions).all():  # a true HMM
        yield "forward_rank", exact_rank(objective, original, all_paths=True)


def _pooled(counts: np.ndarray) -> float:
    return float(counts[:, 0].sum() / counts[:, 1].sum())


def figures_of(scores: Scores) -> list[Figure]:
    """Each measure with its interval, then the first method's lead over each later one.

    `stacked` is tested against the later ones too, if `linked` stands first.
    """
    methods, figures = list(dict.fromkeys(method for method, _ in scores)), []
    tested = methods[:2] if methods[:2] == ["linked", "stacked"] else methods[:1]
    for (method, metric), values in scores.items():
        statistic = _pooled if metric == "discrimination" else np.mean
        figures.append(measure(method, metric, values, statistic=statistic))
        for leader in tested[: methods.index(method)] if metric in _COMPARED else []:
            ours = scores[leader, metric]
            figures.append(compare(leader, method, metric, ours, values, statistic=statistic))
    return sorted(figures, key=lambda figure: figure.against is not None)
