"""contentmodels order"""

from typing import Annotated, Any

from typer import BadParameter, Option

from contentmodels.cli import groups, options


def _pair(pin: str, flag: str) -> tuple[int, int]:
    try:
        earlier, later = map(int, pin.split(":"))
    except ValueError:
        hint = f"{pin!r} is not two indices with a colon between them, such as 2:0."
        raise BadParameter(hint, param_hint=flag) from None
    return earlier, later


def _as_paragraphs(result: Any) -> str:
    """The lines of --explain and --top follow the text."""
    detailed = result.explanations or result.alternatives
    return f"{result.paragraph_text}\n\n{result}" if detailed else result.paragraph_text


def run(
    inputs: options.Inputs,
    *,
    model: groups.Model,
    method: options.OrderMethod = None,
    top: Annotated[
        int | None, Option("--top", min=1, help="Also list the best so many orders.")
    ] = None,
    first: Annotated[
        int | None,
        Option("--first", help="Pin this sentence first. Indices start at 0; -1 is the last."),
    ] = None,
    last: Annotated[int | None, Option("--last", help="Pin this sentence last.")] = None,
    before: Annotated[
        list[str] | None,
        Option("--before", metavar="I:J", help="Keep sentence I before J. May be repeated."),
    ] = None,
    next: Annotated[
        list[str] | None,
        Option("--next", metavar="I:J", help="Keep J straight after I. May be repeated."),
    ] = None,
    plan: Annotated[
        str | None,
        Option("--plan", metavar="TOPIC,...", help="Put these topics of the model in this order."),
    ] = None,
    paragraphs: Annotated[
        bool, Option("--paragraphs", help="Print paragraphs, and not one sentence a line.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Give each sentence's topic and the evidence for its place.")
    ] = False,
    language_model: options.LanguageModel = None,
    printing: groups.Results,
    batch: groups.Batch,
) -> None:
    """Put each item's sentences in order. With no model, the general one is used."""
    results = batch.apply(
        model,
        "order",
        inputs,
        method=method,
        top=top,
        first=first,
        last=last,
        before=[_pair(pin, "--before") for pin in before or []],
        next=[_pair(pin, "--next") for pin in next or []],
        explain=explain,
        plan=plan,
        language_model=language_model,
    )
    printing.show(results, describe=_as_paragraphs if paragraphs else str)
