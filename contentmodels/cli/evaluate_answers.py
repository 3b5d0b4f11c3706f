"""contentmodels evaluate answers"""

from typing import Annotated

from typer import Option

from contentmodels.cli import groups, options


def run(
    inputs: options.Inputs,
    *,
    method: Annotated[
        list[str] | None,
        Option("--method", help="Methods to score, with commas. Default: that of summarize."),
    ] = None,
    model: groups.Model,
    reranker: options.Reranker = None,
    sentences: Annotated[
        int, Option("--sentences", min=1, help="How many sentences each method may choose.")
    ] = 1,
    words: Annotated[
        int | None,
        Option("--words", min=1, help="Allow this many words, and score how much answer is kept."),
    ] = None,
    sweep: Annotated[
        list[str] | None, Option("--sweep", help="Vary LexRank's bias or threshold.")
    ] = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
    html: options.Html = None,
    reading: groups.RowReading,
) -> None:
    """How often a query gets its answer, beside BM25, the lead and any network used plainly."""
    from contentmodels.cli.results import show_evaluation
    from contentmodels.evaluation.answers import evaluate_answers

    evaluation = evaluate_answers(
        reading.read_items(inputs),
        methods=method,
        **model.keywords(),
        reranker=reranker,
        sentences=sentences,
        words=words,
        sweep=sweep or (),
        language=reading.language,
        seed=seed,
    )
    show_evaluation(evaluation, as_json, html)
