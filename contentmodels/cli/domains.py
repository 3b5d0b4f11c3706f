"""contentmodels domains"""

from typing import Annotated

from typer import Exit, Option

from contentmodels.cli import groups, options, terminal


def run(
    inputs: options.Inputs,
    *,
    count: Annotated[
        int | None, Option("--count", help="How many domains. Default: as many as there are.")
    ] = None,
    encoder: options.Encoder = None,
    seed: options.Seed = 0,
    printing: groups.Results,
    html: options.Html = None,
    batch: groups.SkippingBatch,
) -> None:
    """Part an unsorted archive into its kinds of text."""
    from contentmodels.domain.finding import domains_in
    from contentmodels.io.inputs import plan_shards

    reading = batch.read_options()
    shards = plan_shards(inputs, reading)
    with terminal.noting_skips() as skipped:
        found = domains_in(
            shards, count, encoder, reading.language, seed, batch.n_jobs, batch.scheduler
        )
    printing.show(found, html)
    if skipped:
        raise Exit(1)
