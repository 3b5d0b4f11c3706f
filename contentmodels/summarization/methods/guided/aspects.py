"""Templates for guided summaries: the aspects that a category of news should cover."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from contentmodels.errors import InputError
from contentmodels.io.definitions import Definition, definitions_in, read_definitions
from contentmodels.summarization.events.questions import figures_asked, noun_asked
from contentmodels.summarization.methods.guided.entities import KINDS
from contentmodels.text import languages
from contentmodels.text.tokens import tokenize

AspectsLike: TypeAlias = str | PathLike[str] | Sequence[Any] | Mapping[str, Any]

MAX_ASPECTS = 100
_KEYS = ("question", "cues", "finds")
_SHIPPED = Path(__file__).with_name("templates.json")
_FORM = (
    'Write one aspect a line as NAME: QUESTION, or a JSON list of {"name": ..., "question": ...}.'
)
# What a question asks for, by how it is put.
_ASKS = {
    "date": r"\bwhen\b|\b(?:what|which) (?:date|day|time|year)\b",
    "place": r"\bwhere\b|\b(?:what|which) (?:place|city|town|country|region)\b",
    "figure": r"\bhow (?:many|much|long|big|large|far|high|deep)\b",
}
# Other names for the shipped aspects, whose cues a user's aspect of that name inherits.
_OTHER_NAMES = {
    "who affected": ("casualties", "who"),
    "victims": ("casualties",),
    "deaths": ("casualties",),
    "damages": ("damage",),
    "countermeasures": ("response",),
    "cause": ("why",),
    "perpetrators": ("who",),
    "who inv": ("investigators",),
    "plead": ("plea",),
}
_MONEY_CUES = ("cost", "losses", "damage", "worth")
_GENERIC = ("when", "where", "why", "casualties", "damage", "response")


@dataclass(frozen=True)
class Aspect:
    """A sentence fills it by holding one of the `cues` and a thing of the kind that it `finds`.

    One that finds a figure may know which kinds it `counts`, and of what `noun`. Those need no cue.
    """

    name: str
    cues: tuple[str, ...]
    finds: str
    counts: tuple[str, ...] = ()
    noun: str = ""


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
    return Templates(
        {
            name: tuple(
                Aspect(
                    one["name"],
                    tuple(one.get("cues", ())),
                    one["finds"],
                    tuple(one.get("counts", ())),
                )
                for one in rows
            )
            for name, rows in content.items()
        }
    )


def _generic() -> Template:
    return tuple(one for one in _shipped().find("disasters") or () if one.name in _GENERIC)


def _terms(text: str) -> set[str]:
    return set(languages.terms_in(text))


def _aspect(given: Definition, known: Template) -> Aspect:
    """Without cues of its own, an aspect takes its question's words, and its namesake's cues."""
    origin, name, row = given.where, given.name, given.values
    question, cues = row.get("question") or "", row.get("cues") or []
    cues = cues.split(",") if isinstance(cues, str) else cues
    if not isinstance(cues, list | tuple) or not all(isinstance(x, str) for x in (question, *cues)):
        raise InputError(f"{origin}: `question` must be a string, and `cues` a list of strings.")
    plain = name.lower().replace("_", " ")
    names = (plain, *_OTHER_NAMES.get(plain, ()))
    namesake = next((one for other in names for one in known if one.name == other), None)
    asked = [kind for kind, way in _ASKS.items() if re.search(way, f"{plain} {question}".lower())]
    finds = row.get("finds") or (namesake.finds if namesake else (*asked, "phrase")[0])
    if not isinstance(finds, str) or finds not in KINDS:
        raise InputError(f"{origin}: `finds` is {finds!r}. Choose from: {', '.join(KINDS)}.")
    counts: tuple[str, ...] = ()
    if row.get("finds") in (None, "figure") and finds not in ("date", "place"):
        counts = figures_asked(name, f"{question}. {' '.join(cues)}", finds == "figure")
        counts = counts or (namesake.counts if namesake else ())
        finds = "figure" if counts else finds
    if not cues and finds not in ("date", "place"):
        cues = [word for word in tokenize(f"{plain} {question}") if languages.terms([word])]
        cues += namesake.cues if namesake else ()
        cues += _MONEY_CUES if "money" in counts else ()
    return Aspect(
        name,
        tuple(cues),
        finds if cues or finds != "phrase" else "subject",
        counts,
        noun_asked(question),
    )
