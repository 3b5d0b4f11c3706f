"""Stream results to the terminal, the same way for every command."""

import sys
from collections.abc import Callable, Iterable
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from contentmodels.cli import terminal
from contentmodels.progress import track

if TYPE_CHECKING:
    from contentmodels.evaluation.figures import Evaluation


def show_results(
    results: Iterable[Any],
    as_json: bool,
    html: Path | None = None,
    describe: Callable[[Any], str] = str,
    csv: Path | None = None,
) -> None:
    """Print each result (it has `to_dict`), and warn of its `warning` if it has one.

    Plain text gets a heading for each item's `id` when there are several. A failed item makes
    the exit status 1.
    """
    from contentmodels.io.atomic import STDOUT, is_same_file
    from contentmodels.io.inputs import Failure

    stream = iter(results if sys.stdout.isatty() else track(results, "Working"))
    head = [] if as_json else list(islice(stream, 2))
    only_table = csv is not None and is_same_file(csv, STDOUT)
    kept, failed = [], False

    def shown(result: Any) -> Any:
        nonlocal failed
        if isinstance(result, Failure):
            failed = True
            terminal.tell(f"error: {result.error}")
        elif getattr(result, "warning", None):
            terminal.tell(f"warning: {result.id}: {result.warning}")
        if html and not isinstance(result, Failure):
            kept.append(result)
        if only_table:
            return result
        if as_json:
            terminal.show_json(result.to_dict())
        elif not isinstance(result, Failure):
            model = getattr(result, "model", None)
            text = describe(result)
            if model:
                text = f"== {result.id} ({model})\n{text}\n"
            elif len(head) > 1 and hasattr(result, "id"):
                text = f"== {result.id}\n{text}\n"
            terminal.show(text)
        return result

    if csv:
        from contentmodels.report import write_csv

        write_csv(map(shown, chain(head, stream)), csv)
        terminal.tell(f"Wrote {csv}")
    else:
        for result in chain(head, stream):
            shown(result)
    if html:
        write_page(kept, html)
    if failed:
        raise typer.Exit(1)


def show_evaluation(evaluation: "Evaluation", as_json: bool, html: Path | None = None) -> None:
    if html:
        write_page(evaluation, html)
    if as_json:
        for figure in evaluation:
            terminal.show_json(figure.to_dict() | {"signature": evaluation.signature})
        for note in evaluation.notes:
            terminal.tell(note)
    else:
        terminal.show(evaluation)


def write_page(subject: object, path: Path) -> None:
    from contentmodels.report import write_html

    write_html(subject, path)
    terminal.tell(f"Wrote {path}")
