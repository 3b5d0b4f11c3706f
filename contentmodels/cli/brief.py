"""contentmodels brief"""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Annotated, Any

from typer import Option

from contentmodels.cli import groups, options


def run(
    inputs: options.Inputs,
    *,
    model: groups.Model,
    known: options.Known = None,
    timeline: Annotated[
        bool, Option("--timeline", help="Also give each story day by day.")
    ] = False,
    by: Annotated[
        str | None,
        Option("--by", metavar="COLUMN|folder", help="Make a story of each value or subfolder."),
    ] = None,
    words: options.Words = None,
    sentences: options.Sentences = None,
    percent: options.Percent = None,
    shorten: options.Shorten = False,
    printing: groups.Results,
    html: options.Html = None,
    batch: groups.Batch,
) -> None:
    """Group articles into stories; give each a headline, a summary and its sources."""
    from contentmodels import api
    from contentmodels.briefing.pipeline import Teller, story_shards
    from contentmodels.io.inputs import Failure, iter_items
    from contentmodels.summarization import SummarySettings
    from contentmodels.summarization.known import read_known

    settings = SummarySettings(
        words=words, sentences=sentences, percent=percent, shorten=shorten, encoder=model.encoder
    )
    loaded = None if model.model is None else api.resolve_model(model.model)
    reading = batch.read_options(loaded.text_language if loaded else None)
    told = read_known(known, reading, printing.csv) if known else None
    items = list(iter_items(inputs, reading))
    failures = [item for item in items if isinstance(item, Failure)]
    good = [item for item in items if not isinstance(item, Failure)]
    shards = story_shards(good, told, by, timeline, inputs) if good else []
    tell = Teller.of(partial(api.summarizer, loaded), settings, timeline)
    stories = batch.map_items(tell if html else partial(_without_articles, tell), shards)
    printing.show(chain(failures, stories), html)


def _without_articles(tell: Any, plan: Any) -> Any:
    """Only a web page shows the articles; otherwise workers need not send them back."""
    return replace(tell(plan), articles=())
