"""contentmodels tag"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from contentmodels.cli import groups, options, terminal
from contentmodels.cli.command import Writes
from contentmodels.errors import SettingError


def run(
    inputs: options.Inputs,
    *,
    model: groups.RequiredModel,
    engine: Annotated[
        str, Option("--engine", help="hmmlearn, or pomegranate with the torch extra.")
    ] = "hmmlearn",
    review: Annotated[
        Path | None,
        Option("--review", metavar="FILE", help="Write a CSV sheet of tags to check, and no more."),
        Writes("review sheet"),
    ] = None,
    count: Annotated[
        int | None, Option("--count", min=1, help="The sentences in that sheet. Default: 100.")
    ] = None,
    html: options.Html = None,
    printing: groups.Results,
    batch: groups.Batch,
) -> None:
    """Give each sentence its topic and state, and the model's confidence in it."""
    from contentmodels.domain.review import REVIEW_COUNT, write_review
    from contentmodels.io.inputs import plan_shards
    from contentmodels.io.review_sheet import HOW_TO_FILL
    from contentmodels.model.training.archive import without_failures
    from contentmodels.parallel import map_shards

    if count and not review:
        raise SettingError("--count is the size of a sheet. Name that with --review FILE.csv.")
    if review and (html or printing.csv):
        raise SettingError("--review writes only its sheet. Leave out --html and --csv.")
    loaded = model.load().set_params(engine=engine)
    shards = plan_shards(inputs, batch.read_options(loaded.text_language))
    work = partial(loaded.tag_shard, batch.keep_going)
    results = map_shards(work, shards, n_jobs=batch.n_jobs, scheduler=batch.scheduler)
    if not review:
        printing.show(results, html)
        return
    with terminal.noting_skips() as skipped:
        rows = write_review(without_failures(results), review, count or REVIEW_COUNT)
    for row in rows if printing.as_json else ():
        terminal.show_json(row._asdict())
    terminal.tell(
        f"Wrote {review}: {len(rows):,} sentences. {HOW_TO_FILL}\n"
        f"Then: contentmodels train --from {model.model} --corrections {review} -o NEW"
    )
    if skipped:
        raise Exit(1)
