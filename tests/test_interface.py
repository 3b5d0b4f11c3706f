"""Nothing leaves the public interface. Run this file to record additions in interface.json."""

import contextlib
import importlib
import inspect
import io
import json
import re
import tempfile
from pathlib import Path

import typer.main

import contentmodels as cm
from contentmodels.cli import build_app, main
from contentmodels.ordering.orderer import METHODS as ORDERERS
from contentmodels.summarization import SummarySettings
from contentmodels.summarization.methods import METHODS as SUMMARISERS

HERE = Path(__file__).resolve().parent
RECORD = HERE / "interface.json"
MANUAL = HERE.parent / "docs" / "api.md"
PACKAGES = ["", ".discourse", ".io", ".metrics", ".model", ".report", ".summarization", ".zoning"]
COMMANDS = {
    "inspect": "inspect {model}",
    "tag": "tag {new} -m {model}",
    "order": "order {new} -m {model} --top 2 --explain",
    "insert": "insert {new} -m {model} --sentence Help.",
    "score": "score {new} -m {model}",
    "check": "check {folder}/short.txt {folder}/moved.txt -m {model}",
    "summarize": "summarize {new} {folder}/bad.jsonl -m {folder} --category attacks --keep-going",
    "brief": "brief {samples}/news --known {new} --timeline",
    "train": "train {samples}/markets -o {folder}/markets.cm",
    "zones": "zones {samples}/papers/tide_tables.md --summary",
    "discourse-features": "discourse-features {new}",
    "evaluate ordering": "evaluate ordering {new} -m {model} --method stacked,random",
    "evaluate summaries": "evaluate summaries {samples}/quake_summaries.jsonl --sweep bias",
    "evaluate zones": "evaluate zones {samples}/papers/proposals.jsonl --folds 2",
    "domains": "domains {samples}/markets",
    "models": "models",
    "outline": "outline -m {model}",
    "evaluate topics": "evaluate topics {samples}/papers/proposals.jsonl",
}


def parameters(name, function):
    """A parameter that becomes required, or loses its place, loses its entry."""
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        if one.name != "self":
            given = one.kind == one.POSITIONAL_OR_KEYWORD
            plain = isinstance(one.default, str | int | float | tuple | None)
            yield f"{name}({one.name})"
            yield from [f"{name}({one.name} at {place})"] * given
            yield from [f"{name}({one.name}={one.default!r})"] * plain


def library():
    documented = set(re.findall(r"`(\w+)", MANUAL.read_text(encoding="utf-8")))
    for package in PACKAGES:
        module = importlib.import_module(f"contentmodels{package}")
        for name in module.__all__:
            value, full = getattr(module, name), f"cm{package}.{name}"
            yield full
            if (package and name in cm.__all__) or name.endswith(("Error", "Warning")):
                continue
            if name in ("Summary", "SummarySentence", "Reason", "FilledAspect", "Zoning"):
                continue  # results, which users read and do not make
            if name not in ("Summarizer", "DiscourseParser"):  # made by training or loading
                yield from parameters(full, value)
            for member in documented & set(dir(value)) if inspect.isclass(value) else ():
                if (name, member) != ("Summarizer", "fit") and callable(getattr(value, member)):
                    yield from parameters(f"{full}.{member}", getattr(value, member))
    yield from (f"cm.summarize({name})" for name in inspect.signature(SummarySettings).parameters)
    yield from (f"summarize --method {name}" for name in SUMMARISERS)
    yield from (f"order --method {name}" for name in ORDERERS)
    yield from (f"-m {model.name}" for model in cm.models())


def flags(command, path="contentmodels"):
    yield path
    for one in command.params:
        yield from (f"{path} {flag}" for flag in [*one.opts, *one.secondary_opts] if flag[0] == "-")
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def keys(value, path):
    if isinstance(value, list):
        for part in value:
            yield from keys(part, path)
    elif isinstance(value, dict):
        for key, part in value.items():
            yield f"{path}.{key}"
            if key not in ("names", "summary", "at"):  # their keys are data
                yield from keys(part, f"{path}.{key}")


def json_keys(folder):
    samples = HERE.parent / "corpora" / "samples"
    new, model = samples / "quakes_new.txt", folder / "quakes.cm"
    cm.train(samples / "quakes").save(model)
    sentences = [sentence.text for sentence in cm.read_documents(new)[0].sentences]
    (folder / "short.txt").write_text(sentences[0])
    (folder / "moved.txt").write_text(" ".join([*sentences[1:], sentences[0]]))
    (folder / "bad.jsonl").write_text('{"id": "empty", "text": ""}\n{"text": \n')
    places = {"samples": samples, "new": new, "model": model, "folder": folder}
    for name, command in COMMANDS.items():
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
            main([*(word.format(**places) for word in command.split()), "--json"])
        yield from keys(
            [json.loads(line) for line in out.getvalue().splitlines()], f"{name} --json"
        )


def interface(folder):
    return {*library(), *flags(typer.main.get_command(build_app())), *json_keys(folder)}


def test_all_that_was_recorded_is_still_offered_and_all_that_is_offered_is_recorded(tmp_path):
    recorded, offered = set(json.loads(RECORD.read_text())), interface(tmp_path)
    assert sorted(recorded - offered) == [], "programs may rely on these; put them back"
    assert sorted(offered - recorded) == [], "run `python tests/test_interface.py` to record these"


def test_the_manual_names_everything_public():
    text = MANUAL.read_text(encoding="utf-8")
    modules = [importlib.import_module(f"contentmodels{package}") for package in PACKAGES]
    assert [name for module in modules for name in module.__all__ if f"`{name}" not in text] == []


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        earlier = json.loads(RECORD.read_text()) if RECORD.exists() else []
        RECORD.write_text(
            json.dumps(sorted({*earlier, *interface(Path(scratch))}), indent=0) + "\n"
        )
