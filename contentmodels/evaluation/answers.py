"""How well the sentences chosen for a query answer it, beside the plain ways to choose them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from contentmodels import api
from contentmodels.errors import check_choice, check_count, check_seed
from contentmodels.evaluation.figures import Evaluation, Figure, compare, measure
from contentmodels.evaluation.plain_answers import plain_choices
from contentmodels.evaluation.questions import (
    Question,
    put_to_other_texts,
    questions_of,
    text_groups,
    without_their_answers,
)
from contentmodels.evaluation.summaries import SWEEPS, listed, signature_of
from contentmodels.meaning.encoder import Encoder, EncoderLike
from contentmodels.meaning.reranker import Reranker, RerankerLike
from contentmodels.progress import track
from contentmodels.summarization import Summary, SummarySettings
from contentmodels.summarization.methods import METHODS
from contentmodels.summarization.requests import Items
from contentmodels.summarization.sentences.candidates import Candidates

_SWEPT = ("bias", "threshold")


def evaluate_answers(
    items: Items,
    *,
    methods: Sequence[str] | None = None,
    model: "api.ModelLike | None" = None,
    encoder: "EncoderLike | None" = None,
    reranker: "RerankerLike | None" = None,
    sentences: int = 1,
    words: int | None = None,
    sweep: Sequence[str] = (),
    language: str | None = None,
    seed: int = 0,
) -> Evaluation:
    """Score `methods` on clusters with a `query` and, among their fields, `answers`.

    `answers` lists [document, sentence] pairs or spans, and is empty if the text has no answer.
    Each method chooses `sentences` sentences, or else `words` words; "default" is the method that
    `summarize` would pick. `sweep` names settings of LexRank to vary: "bias" or "threshold".
    """
    check_seed(seed)
    check_count("sentences", sentences)
    names = list(dict.fromkeys(listed(methods or ["default"])))
    for name in names:
        check_choice(
            "method", name, ["default", *(one for one in METHODS if METHODS[one].uses_query)]
        )
    for name in listed(sweep):
        check_choice("setting to sweep", name, _SWEPT)
    domain = None if model is None else api.resolve_model(model)
    base = SummarySettings(
        sentences=None if words is not None else sentences,
        words=words,
        encoder=None if encoder is None else Encoder.of(encoder),
        reranker=None if reranker is None else Reranker.of(reranker),
    )

    def run(questions: Sequence[Question], settings: SummarySettings = base) -> list[Summary]:
        work = api.summarizer(domain, settings)
        return [work(question.cluster) for question in track(questions, "Answering")]

    given = questions_of(items, domain.text_language if domain else language)
    asked = [question for question in given if question.answers]
    figures: list[Figure] = []
    if asked:
        results = {
            name: run(asked, base if name == "default" else replace(base, method=name))
            for name in names
        }
        scoring = _Scoring(asked, base)
        figures += scoring.beside_baselines(results)
        for name in dict.fromkeys(listed(sweep)):
            for value in SWEEPS[name]:
                found = run(asked, replace(base, method="lexrank", **{name: value}))  # type: ignore[arg-type]
                figures.append(scoring.figure("lexrank", scoring.of(found), {name: value}))
        said = [summary.answered for summary in results[names[0]]]
        figures.append(measure("default", "answered", said, groups=text_groups(asked)))
    for metric, lacking in {
        "unanswered": [question for question in given if not question.answers],
        "unanswered_on_another_text": put_to_other_texts(asked, seed),
        "unanswered_without_its_document": without_their_answers(asked),
    }.items():
        if lacking:
            said = [not summary.answered for summary in run(lacking)]
            figures.append(measure("default", metric, said, groups=text_groups(lacking)))
    settings = {
        **({"sentences": sentences} if words is None else {"words": words}),
        "language": given[0].cluster.documents[0].language if given[0].cluster.documents else "en",
        **signature_of(model=model, encoder=encoder, reranker=reranker),
        "seed": seed,
    }
    return Evaluation("answers", figures, settings, _notes(figures))


class _Scoring:
    """Under a budget in sentences, the share of them that answer; in words, the answer kept."""

    def __init__(self, questions: list[Question], settings: SummarySettings) -> None:
        self._questions, self._settings, self._groups = questions, settings, text_groups(questions)
        self._metric = "answer_kept" if settings.words else f"precision_at_{settings.sentences}"
        self._candidates = [Candidates(one.cluster.documents) for one in questions]
        self._shares = list(map(Question.shares, questions, self._candidates))

    def _score(self, shares: np.ndarray, chosen: list[int]) -> float:
        if self._settings.words:
            return shares[chosen].sum()
        return np.count_nonzero(shares[chosen]) / max(len(chosen), 1)

    def of(self, summaries: list[Summary]) -> list[float]:
        chosen = (
            [candidates.document_starts[one.source] + one.index for one in summary.sentences]
            for candidates, summary in zip(self._candidates, summaries, strict=True)
        )
        return list(map(self._score, self._shares, chosen))

    def figure(self, name: str, scores: list[float], at: dict | None = None) -> Figure:
        return measure(name, self._metric, scores, groups=self._groups, at=at)

    def beside_baselines(self, results: dict[str, list[Summary]]) -> list[Figure]:
        questions = track(self._questions, "Baselines")
        choices = [plain_choices(one.cluster, self._settings) for one in questions]
        plain = {
            name: list(map(self._score, self._shares, (row[name] for row in choices)))
            for name in choices[0]
        }
        ours = {name: self.of(summaries) for name, summaries in results.items()}
        chance = {"chance": [float(np.mean(shares > 0)) for shares in self._shares]}
        table = ({} if self._settings.words else chance) | plain | ours
        return [self.figure(name, scores) for name, scores in table.items()] + [
            compare(name, baseline, self._metric, ours[name], plain[baseline], groups=self._groups)
            for name in ours
            for baseline in plain
        ]


def _notes(figures: list[Figure]) -> list[str]:
    meanings = {
        "answer_kept": "the share of the answers' characters that is in the summary",
        "answered": "of the rows that have an answer, the share reported as answered",
        "unanswered": "of the rows with no `answers`, the share reported as unanswered",
        "unanswered_on_another_text": "the share unanswered when put to another row's text",
        "unanswered_without_its_document": "the share unanswered with the answer's document gone",
    }
    shown = {figure.metric for figure in figures}
    return [
        "Precision is the share of the chosen sentences that are answers. The lead is the opening.",
        "The other baselines take the best sentences, or the best passages from their start.",
        *(f"{name}: {meaning}." for name, meaning in meanings.items() if name in shown),
    ]
