"""Summarisers beside the lead, chance and the best extract, on texts that have human summaries."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from contentmodels import api
from contentmodels.copies import fingerprints
from contentmodels.documents import Cluster, Document
from contentmodels.errors import InputError, SettingError, check_choice, check_count, check_seed
from contentmodels.evaluation.figures import Evaluation, Figure, compare, measure, warn_if_seen
from contentmodels.evaluation.summaries_scoring import (
    ROUGE_METRICS,
    ItemScorer,
    Scores,
    label_figures,
)
from contentmodels.io.modelfile import PathName
from contentmodels.meaning.encoder import Encoder, EncoderLike
from contentmodels.meaning.reranker import Reranker, RerankerLike
from contentmodels.progress import track
from contentmodels.summarization import (
    ContentPrior,
    DomainKnowledge,
    Summarizer,
    Summary,
    SummarySettings,
    summarize_item,
)
from contentmodels.summarization.learning.examples import (
    Example,
    examples_of,
    given_labels,
    references_of,
)
from contentmodels.summarization.learning.weights import pair_up, shipped
from contentmodels.summarization.methods import METHODS, default_method
from contentmodels.summarization.requests import Items
from contentmodels.summarization.task import Task

SWEEPS = {
    "threshold": (0.0, 0.05, 0.1, 0.15, 0.2, 0.3),
    "bias": (0.05, 0.15, 0.3, 0.5, 0.7, 0.95),
    "prior_weight": (0.0, 0.25, 0.5, 0.75, 1.0),
}

Summarize = Callable[[Document | Cluster], Summary]


@dataclass(frozen=True)
class _Run:
    """A method, or with `at` a point of a sweep."""

    settings: SummarySettings
    at: dict[str, float] | None = None

    @property
    def method(self) -> str:
        return str(self.settings.method)

    @property
    def learner(self) -> str | None:
        """The method whose weights it uses."""
        method = METHODS[self.method]
        return self.method if method.learns else method.weights_of


def evaluate_summaries(
    items: Items,
    summaries: Iterable[str | Sequence[str]] | None = None,
    *,
    methods: Sequence[str] | None = None,
    model: "api.ModelLike | None" = None,
    encoder: "EncoderLike | None" = None,
    reranker: "RerankerLike | None" = None,
    weights: Summarizer | PathName | None = None,
    query: str | None = None,
    words: int | None = None,
    sentences: int | None = None,
    percent: float | None = None,
    shorten: bool = False,
    folds: int | None = None,
    sweep: Sequence[str] = (),
    language: str | None = None,
    seed: int = 0,
) -> Evaluation:
    """Score `methods` on documents with a `summary` or `labels`, or clusters with `references`.

    By default they are LexRank and the default method, and `states` if there is a model. With
    `folds`, whatever learns is fitted on the other folds, and so is a domain model if the items
    are single documents and none is given. `sweep` names settings of LexRank to vary:
    "threshold", "bias" or "prior_weight". With `shorten`, every method's text is scored as
    printed; chance and the oracle still take whole sentences.
    """
    check_seed(seed)
    base = SummarySettings(
        query=query,
        words=words,
        sentences=sentences,
        percent=percent,
        shorten=shorten,
        language=language,
        encoder=None if encoder is None else Encoder.of(encoder),
        reranker=None if reranker is None else Reranker.of(reranker),
    )
    domain = None if model is None else api.resolve_model(model)
    paired = pair_up(items, summaries, domain.text_language if domain else language)
    scorers = _scorers(paired, base)
    examples = [scorer.example for scorer in scorers]
    single = all(len(example.task.documents) == 1 for example in examples)
    own_domain = bool(folds) and single and domain is None
    runs = _runs(
        examples, base, methods, weights, sweep, has_model=own_domain or domain is not None
    )
    groups = fingerprints(example.item for example in examples)
    _warn_if_seen(groups, [] if folds else runs, domain)
    scores: list[list[Scores]] = [[{}] * len(scorers) for _ in runs]
    for held in _folds(groups, folds, seed):
        training = [one for one, out in zip(examples, held, strict=True) if not out]
        works = _workers(runs, domain, training, own_domain, seed)
        for i in track(np.flatnonzero(held).tolist(), "Scoring"):
            for row, work in zip(scores, works, strict=True):
                row[i] = scorers[i].of_summary(work(examples[i].item))
    figures = _figures(scorers, runs, scores, groups.tolist(), single, seed)
    settings = _signature(examples, query, domain is not None, folds, seed)
    settings |= signature_of(encoder=encoder, reranker=reranker, shorten=shorten or None)
    if percent is not None:  # or it would list each item's number of sentences
        settings["budget"] = f"{float(percent):g}%"
    return Evaluation("summaries", figures, settings, _notes(examples, len(paired), single))


def _scorers(items: list[Document | Cluster], base: SummarySettings) -> list[ItemScorer]:
    task_of = partial(Task.of, query=base.query, words=base.words, sentences=base.sentences)
    examples = (
        Example(item, task_of(item, budget=base.budget_for(item)), references_of(item))
        for item in items
    )
    scorers = [
        ItemScorer(one) for one in examples if one.references and one.task.candidates.n_words.any()
    ]
    if not scorers:
        raise InputError(
            "No item has both a text and a human summary. Give each document a `summary` "
            "(or `labels` of 1 and 0), or each cluster `references`."
        )
    return scorers


def _runs(
    examples: list[Example],
    base: SummarySettings,
    methods: Sequence[str] | None,
    weights: Summarizer | PathName | None,
    sweep: Sequence[str],
    has_model: bool,
) -> list[_Run]:
    """The lead comes first."""
    own = SummarySettings(weights=weights).summarizer
    if not methods:
        defaults = [default_method(len(example.task.documents)) for example in examples]
        methods = [*["states"] * has_model, "lexrank", *defaults]
    names = ["lead", *listed(methods), *([own.method] if own else [])]
    runs = [_Run(replace(base, method=name)) for name in dict.fromkeys(names)]
    if own:
        with_own = {
            run.method: replace(run.settings, weights=own)
            for run in runs
            if run.learner == own.method
        }
        runs = [_Run(with_own.get(run.method, run.settings)) for run in runs]
    for name in dict.fromkeys(one.replace("-", "_") for one in listed(sweep)):
        check_choice("setting to sweep", name, SWEEPS)
        if name == "prior_weight" and not has_model:
            raise SettingError("Sweeping the prior weight needs a domain model. Pass one (-m).")
        points: list[dict[str, Any]] = [{name: value} for value in SWEEPS[name]]
        runs += [_Run(replace(base, method="lexrank", **point), point) for point in points]
    return runs


def listed(names: Sequence[str]) -> list[str]:
    """Take "a,b" as well as ["a", "b"]."""
    joined = names if isinstance(names, str) else ",".join(map(str, names))
    return [name.strip() for name in joined.split(",") if name.strip()]


def _warn_if_seen(groups: np.ndarray, runs: list[_Run], model: Any) -> None:
    prior = model.domain.prior if hasattr(model, "domain") else None
    learned = {"The domain model was": prior.fingerprints} if prior else {}
    for run in runs:
        if run.learner:
            summarizer = run.settings.summarizer or shipped(run.learner)
            learned[f"The weights of {run.method} were"] = summarizer.fingerprints
    for subject, seen in learned.items():
        warn_if_seen(subject, groups, seen)


def _folds(groups: np.ndarray, folds: int | None, seed: int) -> list[np.ndarray]:
    """A mask of the items to score in each round. Items on the same text share a fold."""
    if folds is None:
        return [np.ones(len(groups), bool)]
    check_count("folds", folds, least=2)
    distinct, group_of = np.unique(groups, return_inverse=True)
    if len(distinct) < folds:
        raise InputError(f"{folds} folds need {folds} different texts, not {len(distinct)}.")
    fold_of = np.random.default_rng(seed).permutation(len(distinct))[group_of] % folds
    return [fold_of == fold for fold in range(folds)]


def _workers(
    runs: list[_Run], model: Any, training: list[Example], own_domain: bool, seed: int
) -> list[Summarize]:
    """A function for each run, with all that learns fitted on `training` if there is any."""
    settings = [run.settings for run in runs]
    prior = _domain_prior(training, seed) if own_domain else None
    if training:
        learners = {run.learner for run in runs if run.learner}
        if prior and prior.scorer:
            learners.discard("learned")  # the domain has its own
        plain = examples_of(example.item for example in training)
        fitted = {name: Summarizer.fit(plain, name, seed) for name in sorted(learners)}
        settings = [replace(run.settings, weights=fitted.get(run.learner or "")) for run in runs]
    if model is None:
        known = DomainKnowledge(prior) if prior else None
        return [partial(summarize_item, settings=one, model=known) for one in settings]
    return [api.summarizer(model, one) for one in settings]


def _domain_prior(training: list[Example], seed: int) -> ContentPrior:
    from contentmodels.model import ContentModel

    documents = [
        replace(one.task.documents[0], summary=tuple(map(str, one.references[0].sentences)))
        for one in training
    ]
    model = ContentModel(language=documents[0].language, random_state=seed)
    return ContentPrior.fit(model, documents, model.fit_predict_proba(documents), seed)


def _figures(
    scorers: list[ItemScorer],
    runs: list[_Run],
    scores: list[list[Scores]],
    groups: list[int],
    single: bool,
    seed: int,
) -> list[Figure]:
    random, headline = np.random.default_rng(seed), scorers[0].headline
    table = {"chance": [scorer.of_chance(random) for scorer in scorers]}
    table |= {run.method: rows for run, rows in zip(runs, scores, strict=True) if not run.at}
    table["oracle"] = [scorer.of_oracle() for scorer in scorers]
    metrics = dict.fromkeys([headline, *ROUGE_METRICS, *["extraction_accuracy"] * single])
    lead, figures = [one[headline] for one in table["lead"]], []
    for method, rows in table.items():
        figures += [measure(method, m, [one[m] for one in rows], groups=groups) for m in metrics]
        figures += label_figures(method, rows, groups) if single else []
        if method in METHODS and method != "lead":
            values = [one[headline] for one in rows]
            figures.append(compare(method, "lead", headline, values, lead, groups=groups))
    for run, rows in zip(runs, scores, strict=True):
        if run.at:
            values = [one[headline] for one in rows]
            figures.append(measure(run.method, headline, values, groups=groups, at=run.at))
    return figures


def _signature(
    examples: list[Example], query: str | None, has_model: bool, folds: int | None, seed: int
) -> dict[str, Any]:
    budgets = dict.fromkeys(example.task.budget for example in examples)
    language = examples[0].task.language
    return {
        "rouge": "1.5.5 -n 2 -x -m -2 4 -u -f A" if language == "en" else f"{language} stems",
        "budget": ",".join(map(str, budgets)),
        "query": "own" if query is None else repr(query),
        "model": "yes" if has_model else "no",
        "folds": folds or "no",
        "seed": seed,
    }


def signature_of(**models: object) -> dict[str, str]:
    """The names of the models that were given, for an evaluation's signature."""
    given = {role: one for role, one in models.items() if one is not None}
    return {role: one if isinstance(one, str) else "yes" for role, one in given.items()}


def _notes(examples: list[Example], given: int, single: bool) -> list[str]:
    notes = ["The oracle is the best extract that a search finds by reading the human summaries."]
    if len(examples) < given:
        notes.append(f"{given - len(examples)} of {given} items lack a summary or a text.")
    aligned = [i for one in examples if given_labels(one.item) is None for i in one.alignment]
    if single and aligned:
        share = aligned.count(None) / len(aligned)
        notes.append(
            f"Labels come from alignment; {share:.0%} of summary sentences have no source."
        )
    return notes
