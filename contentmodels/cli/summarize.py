"""contentmodels summarize"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from textwrap import indent
from typing import Annotated, Any

from typer import Option

from contentmodels.cli import groups, options
from contentmodels.cli.command import READS
from contentmodels.errors import SettingError

_METHODS = (
    "learned (the default for one text), coverage (for several), lead, states, lexrank, mead, "
    "textrank, lsa, luhn, sumbasic, kl, edmundson, classy, fastsum, classifier, guided or "
    "discourse."
)


def run(
    inputs: options.Inputs,
    *,
    model: groups.Model,
    query: options.Query = None,
    only_answers: Annotated[
        bool, Option("--only-answers", help="Give just what answers the query, or nothing.")
    ] = False,
    reranker: options.Reranker = None,
    topic: Annotated[
        str | None,
        Option("--topic", metavar="NAME", help="Summarise this topic of the model alone."),
    ] = None,
    words: options.Words = None,
    sentences: options.Sentences = None,
    percent: options.Percent = None,
    shorten: options.Shorten = False,
    method: Annotated[str | None, Option("--method", help=_METHODS)] = None,
    together: Annotated[bool, Option("--together", help="One summary of all the input.")] = False,
    by: Annotated[
        str | None,
        Option("--by", metavar="COLUMN|folder", help="One summary for each value or subfolder."),
    ] = None,
    known: options.Known = None,
    bias: Annotated[
        float | None, Option("--bias", help="lexrank: the chance of a jump, from 0 to 1.")
    ] = None,
    threshold: Annotated[
        float | None, Option("--threshold", help="lexrank: ignore cosines below this.")
    ] = None,
    prior_weight: Annotated[
        float | None, Option("--prior-weight", help="The model's say, from 0 (none) to 1.")
    ] = None,
    weights: options.Weights = None,
    category: Annotated[
        str | None,
        Option("--category", help="guided: disasters, attacks, health, resources or trials."),
    ] = None,
    aspects: Annotated[
        Path | None, Option("--aspects", help="guided: a file of your own aspects."), READS
    ] = None,
    reader: Annotated[
        str | None,
        Option("--reader", metavar="NAME", help="guided: a model that marks each aspect's words."),
    ] = None,
    annotations: Annotated[
        Path | None,
        Option("--annotations", help="discourse: a file or folder of annotations."),
        READS,
    ] = None,
    bonus_words: Annotated[
        list[str] | None,
        Option("--bonus-words", metavar="WORD,...", help="edmundson: prefer sentences with these."),
    ] = None,
    stigma_words: Annotated[
        list[str] | None,
        Option("--stigma-words", metavar="WORD,...", help="edmundson: avoid sentences with these."),
    ] = None,
    explain: Annotated[
        bool, Option("--explain", help="Give each sentence's source, topic and reasons.")
    ] = False,
    printing: groups.Results,
    html: options.Html = None,
    batch: groups.Batch,
) -> None:
    """Summarise each item, or all of them together, in their own sentences."""
    from contentmodels import api
    from contentmodels.io.inputs import iter_items, plan_shards
    from contentmodels.summarization import SummarySettings
    from contentmodels.summarization.known import read_known
    from contentmodels.summarization.read_ahead import read_ahead

    if together and by is not None:
        raise SettingError("Give --together for one summary, or --by for one a group, not both.")
    settings = SummarySettings(
        method=method,
        query=query,
        only_answers=only_answers,
        encoder=model.encoder,
        reranker=reranker,
        topic=topic,
        words=words,
        sentences=sentences,
        percent=percent,
        shorten=shorten,
        bias=bias,
        threshold=threshold,
        prior_weight=prior_weight,
        weights=weights,
        category=category,
        aspects=aspects,
        reader=reader,
        annotations=annotations,
        bonus_words=bonus_words,
        stigma_words=stigma_words,
        language=batch.language,
    )
    loaded = None if model.model is None else api.resolve_model(model.model)
    batch = replace(batch, language=settings.language)  # weights may have brought a language
    reading = batch.read_options(loaded.text_language if loaded else None)
    if known:
        settings = replace(settings, known=read_known(known, reading, printing.csv))
    work = api.summarizer(loaded, settings)
    shards: Iterable[Iterable[Any]]
    if together or by is not None:
        shards = _grouped(list(iter_items(inputs, reading)), inputs, by)
    else:
        shards = plan_shards(inputs, reading)
        shards = shards if loaded else read_ahead(shards, settings)
    work = partial(_warning_of_mixture, work) if together else work
    summaries = batch.map_items(work if html else partial(_without_sources, work), shards)
    printing.show(summaries, html, _explained if explain else str)


def _explained(summary: Any) -> str:
    """The summary as it prints, with the explanation indented below each sentence."""
    lines = [f"{one.text}\n{indent(one.explanation(), '    ')}" for one in summary.sentences]
    return "\n".join([*lines, *str(summary).split("\n")[len(lines) :]])


def _grouped(items: list[Any], inputs: list[str], by: str | None) -> Iterable[list[Any]]:
    """Shards of the items that could not be read, then of a cluster for each group, or for all."""
    from contentmodels.documents import Cluster, iter_documents
    from contentmodels.io.groups import group_by
    from contentmodels.io.inputs import Failure
    from contentmodels.parallel import batches

    failures = [item for item in items if isinstance(item, Failure)]
    good = [item for item in items if not isinstance(item, Failure)]
    known = [item.known for item in good if isinstance(item, Cluster) and item.known is not None]
    told = tuple(chain.from_iterable(known)) if known else None
    if good and by is not None:
        clusters = group_by(iter_documents(good), by, inputs).clusters()
        good = [replace(cluster, known=told) for cluster in clusters]
    elif len(good) > 1:
        name = inputs[0] if len(inputs) == 1 else "together"
        good = [Cluster(tuple(iter_documents(good)), id=name, known=told)]
    return batches(failures + good)


def _warning_of_mixture(work: Callable[[Any], Any], item: Any) -> Any:
    from contentmodels.briefing.mixture import warned_of_mixture

    return warned_of_mixture(work(item))


def _without_sources(work: Callable[[Any], Any], item: Any) -> Any:
    """Only a web page shows the source texts; otherwise workers need not send them back."""
    return replace(work(item), documents=())
