"""contentmodels train"""

from pathlib import Path
from textwrap import indent
from typing import Annotated

from typer import Argument, Exit, Option

from contentmodels.cli import groups, options, terminal
from contentmodels.cli.command import READS, Writes
from contentmodels.errors import InputError, SettingError


def run(
    inputs: Annotated[
        list[str] | None,
        Argument(metavar="INPUT...", help="Files, folders, or - for standard input."),
        READS,
    ] = None,
    *,
    output: Annotated[
        Path,
        Option("--output", "-o", help="The model file to write; for several models, a folder."),
        Writes("model", folder_with=("by", "domains"), like="old"),
    ],
    old: Annotated[
        str | None,
        Option("--from", metavar="MODEL", help="Update this model, or folder; needs no old INPUT."),
    ] = None,
    corrections: Annotated[
        list[Path] | None,
        Option("--corrections", metavar="FILE", help="A sheet from `tag --review`, filled in."),
        READS,
    ] = None,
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
    """Learn a domain from its articles and any summaries, or update a model of one."""
    from contentmodels.api import resolve_model
    from contentmodels.domain.routing import ModelSet
    from contentmodels.domain.training import train, update
    from contentmodels.io.outputs import check_output

    inputs = inputs or []
    if not inputs and not (old and corrections):
        raise InputError(
            "No input was given. Name files or folders of articles; "
            "to learn from a sheet alone, give --from MODEL and --corrections FILE."
        )
    if old and (topics or states or dev or domains or seed or preset != "default" or not examples):
        raise SettingError(
            "An update keeps the model's settings. Leave out --topics, --states, --preset, --dev, "
            "--domains, --seed and --no-examples, or train a new model."
        )
    with terminal.noting_skips() as skipped:
        if old:
            loaded = resolve_model(old, encoder)
            reading = batch.read_options(loaded.text_language)
            trained = update(
                loaded, inputs, corrections, by, reading, batch.n_jobs, batch.scheduler
            )
        else:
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
                corrections=corrections,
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
            terminal.show_json({"model": str(path), **facts, "changes": model.changes_.to_dict()})
        else:
            terminal.tell(
                f"Wrote {path}: {len(names)} topics in {content.n_states_} states, "
                f"from {facts['documents']:,} documents."
            )
            if old or model.changes_.labels:
                terminal.tell(indent(str(model.changes_), "  "))
    if domains and (earlier := sorted(set(output.glob("*.cm")) - set(written))):
        others = ", ".join(path.name for path in earlier)
        terminal.tell(f"warning: {output} also holds {others}, which -m will use too.")
    if skipped:
        raise Exit(1)
