"""Pick the view for a subject, and fill its template."""

import os
import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from contentmodels.errors import InputError
from contentmodels.io.atomic import replacing
from contentmodels.version import __version__

# The name of a result's class -> its module and template here. Going by name, a page of
# summaries does not have to import the HMM.
_VIEWS = {
    "Inspection": "states",
    "FoundDomain": "domains",
    "Evaluation": "plots",
    "Summary": "summaries",
    "Story": "briefing",
    "Tagging": "labels",
    "Zoning": "labels",
}
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def render(subject: object) -> str:
    """Return an HTML fragment with its own scoped styles, and no script or outside link.

    `subject` is a model or its inspection, an evaluation, or one or several summaries, stories,
    domains, taggings or zonings.
    """
    return _fragment(subject)[1]


def write_html(subject: object, path: str | os.PathLike[str]) -> None:
    """Write `render(subject)` as one web page that needs no network."""
    title, fragment = _fragment(subject)
    page = _templates().get_template("page.html").render(title=title, body=Markup(fragment))
    with replacing(path) as file:
        file.write(page.encode())


def _fragment(subject: Any) -> tuple[str, str]:
    if hasattr(subject, "inspect"):
        subject = subject.inspect()
    several = (
        isinstance(subject, Iterable) and not _view_of(subject) and not isinstance(subject, str)
    )
    results = list(subject) if several else [subject]
    views = dict.fromkeys(map(_view_of, results))
    if None in views or len(views) > 1:
        kinds = ", ".join(sorted({type(result).__name__ for result in results}))
        raise InputError(
            f"There is no page for {kinds}. Pass a model, an evaluation, or results of one "
            "kind: summaries, stories, domains, taggings or zonings."
        )
    view = next(iter(views), None)
    values = (
        import_module(f"{__package__}.{view}").view(results) if view else {"title": "No results"}
    )
    template = _templates().get_template(f"{view or 'fragment'}.html")
    return values["title"], template.render(version=__version__, **values)


def _view_of(result: object) -> str | None:
    names = (kind.__name__ for kind in type(result).__mro__)
    return next((_VIEWS[name] for name in names if name in _VIEWS), None)


def _printable(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return _UNPRINTABLE.sub("\ufffd", value)
    return round(value, 3) if isinstance(value, float) else value


def _percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"percent": _percent, "counted": _counted}
    return templates
