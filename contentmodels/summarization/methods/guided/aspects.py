"""Templates for guided summaries: the aspects that a category of news should cover."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from contentmodels.english.figures.asked import figures_asked, unit_asked
from contentmodels.errors import InputError
from contentmodels.io.definitions import Definition, definitions_in, read_definitions
from contentmodels.summarization.query.parsing import Query
from contentmodels.text import languages

AspectsLike: TypeAlias = str | PathLike[str] | Sequence[Any] | Mapping[str, Any]

MAX_ASPECTS = 100
_KEYS = ("question", "cues", "finds")
_SHIPPED = Path(__file__).with_name("templates.json")
_FORM = (
    'Write one aspect a line as NAME: QUESTION, or a JSON list of {"name": ..., "question": ...}.'
)
KINDS = ("date", "place", "name", "figure", "phrase", "subject")  # what an aspect may find
_GENERIC = ("when", "where", "why", "casualties", "damage", "response")


@dataclass(frozen=True)
class Aspect:
    """One slot of a template, which `finds` one of KINDS.

    It is filled by the event's latest figure if it `counts` some kinds of them; else by the answer
    to its question if it `is_asked`; else by sentences that hold one of its `cues`, if it has any.
    `unit` is that of the figure that it finds, or "" for any.
    """

    name: str
    question: str
    finds: str
    cues: tuple[str, ...] = ()
    counts: tuple[str, ...] = ()
    unit: str = ""
    is_asked: bool = False


Template: TypeAlias = tuple[Aspect, ...]


@dataclass(frozen=True)
class Templates:
    """Aspects by category. A plain list of aspects is the category "", which serves for all."""

    by_category: Mapping[str, Template]

    def find(self, category: str | None) -> Template | None:
        """Look a category up by its name, or by any word of it: "attack", "Natural Disasters"."""
        if "" in self.by_category or (category is None and len(self.by_category) == 1):
            return next(iter(self.by_category.values()))
        if category is not None and category in self.by_category:
            return self.by_category[category]
        wanted = _terms(category or "")
        best = max(self.by_category, key=lambda name: len(wanted & _terms(name)))
        return self.by_category[best] if wanted & _terms(best) else None

    def unknown(self, category: str) -> str:
        return (
            f"Unknown category {category!r}. Choose from: {', '.join(self.by_category)}; "
            "or give aspects of your own."
        )


def read_templates(source: AspectsLike | None = None) -> Templates:
    """Read a file, or the same structure in memory. With none, return the shipped templates."""
    if source is None:
        return _shipped()
    if isinstance(source, str | PathLike):
        origin, given = str(source), read_definitions(source, _KEYS)
    else:
        origin, given = "aspects", definitions_in(source, "aspects", _KEYS)
    by_category: dict[str, Template] = {}
    for one in given:
        known = (one.category and _shipped().find(one.category)) or _generic()
        by_category[one.category] = (*by_category.get(one.category, ()), _aspect(one, known))
        if len(by_category[one.category]) > MAX_ASPECTS:
            break
    if not 0 < max(map(len, by_category.values()), default=0) <= MAX_ASPECTS:
        raise InputError(f"{origin}: expected from 1 to {MAX_ASPECTS} aspects. {_FORM}")
    return Templates(by_category)


@cache
def _shipped() -> Templates:
    content = json.loads(_SHIPPED.read_text(encoding="utf-8"))
    given = definitions_in(content, _SHIPPED.name, _KEYS)
    return Templates(
        {name: tuple(_aspect(one) for one in given if one.category == name) for name in content}
    )


def _generic() -> Template:
    return tuple(one for one in _shipped().find("disasters") or () if one.name in _GENERIC)


def _terms(text: str) -> set[str]:
    return set(languages.terms_in(text))


def _aspect(given: Definition, known: Template = ()) -> Aspect:
    """An aspect that says nothing of its subject, such as "why", is its `known` namesake."""
    origin, name, row = given.where, given.name, given.values
    question, cues = row.get("question") or "", row.get("cues") or []
    cues = cues.split(",") if isinstance(cues, str) else cues
    if not isinstance(cues, list | tuple) or not all(isinstance(x, str) for x in (question, *cues)):
        raise InputError(f"{origin}: `question` must be a string, and `cues` a list of strings.")
    plain, stated = name.replace("_", " "), row.get("finds")
    if stated and (not isinstance(stated, str) or stated not in KINDS):
        raise InputError(f"{origin}: `finds` is {stated!r}. Choose from: {', '.join(KINDS)}.")
    namesake = next((one for one in known if one.name == plain.lower()), None)
    if namesake and not (cues or Query.parse(question, "en").terms):
        return replace(namesake, name=name, finds=stated or namesake.finds)
    query = Query.parse(question or plain, "en")
    is_figure = stated in (None, "", "figure")
    counts = figures_asked(name, question or " ".join(cues)) if is_figure else ()
    unit = unit_asked(query.text)
    is_named = counts or (unit and not query.is_question)  # as by a column called "price"
    asked = query.asks_for or ({"figure"} if is_named else ())
    finds = stated or next((kind for kind in KINDS if kind in asked), "phrase")
    is_asked = bool(query.terms) and not cues
    return Aspect(name, question or plain, finds, tuple(cues), counts, unit, is_asked)
