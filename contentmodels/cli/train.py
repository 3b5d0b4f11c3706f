"""contentmodels train"""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from contentmodels.cli import groups, options, terminal
from contentmodels.cli.command import READS, Writes


def run(
    inputs: options.Inputs,
    *,
    output: Annotated[
        Path,
        Option("--output", "-o", help="The model file to write; for several models, a folder."),
        Writes("model", folder_with=("by", "domains")),
    ],
    preset: options.Preset = "default",
    states: options.States = None,
    topics: options.Topics = None,
    encoder: options.Encoder = None,
    dev: Annotated[
        list[str] | None,
        Option("--dev", metavar="INPUT", help="Texts to tune the paper preset on."),
        READS,
    ] = None,
    seed: options.Seed = 0,
    by: Annotated[
        str | None,
        Option("--by", metavar="COLUMN|folder", help="Train a model for each value or subfolder."),
    ] = None,
    domains: Annotated[
        str | None,
        Option("--domains", metavar="auto|N", help="Find the domains, and train a model for each."),
    ] = None,
    examples: Annotated[
        bool, Option("--examples/--no-examples", help="Keep example sentences in the model file.")
    ] = True,
    as_json: options.Json = False,
    batch: groups.SkippingBatch,
) -> None:
    """Learn a domain from its articles, and from their summaries if rows have any."""
    from contentmodels.domain.routing import ModelSet
    from contentmodels.domain.training import train
    from contentmodels.io.outputs import check_output

    with terminal.noting_skips() as skipped:
        trained = train(
            inputs,
            preset=preset,
            states=states,
            topics=topics,
            encoder=encoder,
            dev=dev or None,
            seed=seed,
            by=by,
            domains=int(domains) if domains and domains.isdecimal() else domains,
            examples=examples,
            **batch.keywords(),
        )
    written = (
        {output / f"{name}.cm": model for name, model in trained.models.items()}
        if isinstance(trained, ModelSet)
        else {output: trained}
    )
    for path in written:  # in a set, the files' names are known only now
        check_output(path, "model", [*inputs, *(dev or []), *([topics] if topics else [])])
    trained.save(output)
    for path, model in written.items():
        content = model.content_model_
        names = list(content.topics_.described())
        facts = {"topics": names, "states": content.n_states_, **model.trained_on_}
        if as_json:
            terminal.show_json({"model": str(path), **facts})
        else:
            terminal.tell(
                f"Wrote {path}: {len(names)} topics in {content.n_states_} states, "
                f"from {facts['documents']:,} documents."
            )
    if domains and (earlier := sorted(set(output.glob("*.cm")) - set(written))):
        others = ", ".join(path.name for path in earlier)
        terminal.tell(f"warning: {output} also holds {others}, which -m will use too.")
    if skipped:
        raise Exit(1)
