"""Rebuild the tables of docs/results/answers.md. It needs the encoder and onnx extras."""

from collections.abc import Iterator
from pathlib import Path

from contentmodels import evaluate_answers
from contentmodels.evaluation.figures import Evaluation
from scripts import tables
from scripts.corpora import questions as corpora
from scripts.models.answers import ENCODER, RERANKER

RERANKED_ROWS = 40  # about, of each corpus with long texts; the reranker is slow
UNANSWERED = {
    "answered": "answered, on its own text",
    "unanswered_on_another_text": "unanswered, on another text",
    "unanswered_without_its_document": "unanswered, without the answer's paragraph",
}

Result = tuple[str, str, Evaluation]  # the corpus, and the plain method to set it beside


def evaluate(data: Path, encoder=ENCODER, reranker=RERANKER) -> Iterator[Result]:
    wikiqa, pages = corpora.wikiqa(data, "test"), corpora.help_pages(data, "test")
    main = {
        "`help_pages`": (pages, {"words": 100}),
        "paraphrases": (corpora.help_centres("test"), {"words": 60}),
        "`xquad`": (corpora.xquad(data, "test"), {}),
        "`wikiqa`": (wikiqa, {}),
    }
    english = main | {"`aspectnews`": (corpora.aspectnews(data, "test"), {"sentences": 3})}
    every = english | {
        "`help_pages`, first turns": ([r for r in pages if r.fields["turn"] == 1], {"words": 100}),
        "`wikiqa`, shuffled": (corpora.shuffled(wikiqa), {}),
        "`xquad`, German": (corpora.xquad(data, "test", "de"), {}),
        "`xquad`, Spanish": (corpora.xquad(data, "test", "es"), {}),
    }
    for name, (rows, budget) in every.items():
        yield name, "bm25", evaluate_answers(rows, **budget)
    for name, (rows, budget) in english.items():
        yield name, "encoder", evaluate_answers(rows, encoder=encoder, **budget)
    for name, (rows, budget) in main.items():
        sample = rows if rows is wikiqa else corpora.sample(rows, RERANKED_ROWS)
        yield name, "reranker", evaluate_answers(sample, reranker=reranker, **budget)


def answers_table(results: list[Result]) -> None:
    rows = []
    for corpus, plain, evaluation in results:
        metric = next(iter(evaluation)).metric
        names = ("lead", plain, f"{plain}_passages")
        baselines = {name: evaluation.figure(name, metric).value for name in names}
        against = (None, max(baselines, key=baselines.__getitem__))
        ours = (evaluation.figure("default", metric, name) for name in against)
        rows.append([corpus, plain, *(f"{one:.3f}" for one in baselines.values()), *ours])
    header = ["corpus", "plainly", "lead", "sentences", "passages", "ours", "ours − the best"]
    tables.publish("answers", tables.table(header, rows))


def answered_table(results: list[Result]) -> None:
    rows = []
    for corpus, plain, evaluation in results:
        found = {figure.metric: figure for figure in evaluation if figure.metric in UNANSWERED}
        if corpus == "paraphrases":  # another row's text is often the same help centre
            found = {"answered": found["answered"]}
        if corpus in ("`xquad`", "paraphrases"):
            name = corpus if plain == "bm25" else f"{corpus}, {plain}"
            rows.append([name, *(found.get(metric, "") for metric in UNANSWERED)])
    tables.publish("answered", tables.table(["share", *UNANSWERED.values()], rows))


if __name__ == "__main__":
    folder = tables.parser(__doc__).parse_args().data
    if all(tables.present(folder, corpus) for corpus in corpora.CORPORA):
        measured = list(evaluate(folder))
        answers_table(measured)
        answered_table(measured)
