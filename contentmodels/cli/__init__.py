"""The command line: one thin file a command, which parses, calls the library and prints.

A command imports the library inside its function, so that each loads only what it uses.
"""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated

import typer

from contentmodels.cli import terminal
from contentmodels.cli.command import command
from contentmodels.errors import ContentModelsError
from contentmodels.version import __version__

# Each is the function `run` of the module of that name.
COMMANDS: list[str] = [
    "demo",
    "domains",
    "train",
    "inspect",
    "tag",
    "order",
    "insert",
    "score",
    "check",
    "outline",
    "models",
    "summarize",
    "brief",
    "train-summarizer",
    "discourse-features",
    "zones",
    "train-zones",
]
EVALUATIONS: list[str] = ["topics", "ordering", "summaries", "answers", "zones"]
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # imports make many and free none; this saves 5% of a start
_OUT_OF_MEMORY = "Out of memory. Give less input at a time, use fewer jobs, or free some memory."
_EVALUATE = "Measure methods beside their baselines, on your own data."


def _version(wanted: bool) -> None:
    if wanted:
        terminal.show(f"contentmodels {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Learn how a kind of text is organised; use it to order, summarise and check sentences."""


def _group(names: list[str], prefix: str = "") -> typer.Typer:
    group = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in names:
        module = import_module(f"contentmodels.cli.{prefix}{name.replace('-', '_')}")
        group.command(name, short_help=module.run.__doc__)(command(module.run))
    return group


def build_app() -> typer.Typer:
    app = _group(COMMANDS)
    app.callback()(_root)
    app.add_typer(
        _group(EVALUATIONS, "evaluate_"),
        name="evaluate",
        help=_EVALUATE,
        short_help=_EVALUATE,
    )
    return app


@contextmanager
def _tidy_on_sigterm() -> Iterator[None]:
    """Let SIGTERM end the command as Ctrl-C does, with workers stopped and drafts removed."""

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one does not wait
        sys.exit(128 + number)

    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield  # a program that calls `main` keeps its own handling
        return
    signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def main(arguments: list[str] | None = None) -> None:
    """Exit with 0 on success, 1 if --keep-going met a bad item, and 2 for bad input or usage."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small; --jobs uses cores
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with _tidy_on_sigterm(), terminal.session():
            build_app()(arguments, prog_name="contentmodels")
    except ContentModelsError as error:
        terminal.tell(f"error: {error}")
        sys.exit(2)
    except MemoryError:
        terminal.tell(f"error: {_OUT_OF_MEMORY}")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
