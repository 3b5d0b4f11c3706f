"""The table of summarisers. Each is a module of this package, imported on use.

A module has `summarize(task: Task, settings: SummarySettings) -> Choice`. Most compute one score
for each sentence and return `selection.pick(task, scores, reasons)`.

One that learns also has `FEATURES` (their names), `fit(examples, random_state)`, which returns
an object with `to_state()`, and `restore(state)`, which rebuilds it. It gets that object back
from `settings.learned(name)`: the user's `weights`, or else the shipped `summarizer-NAME.cm`.
"""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType


@dataclass(frozen=True)
class Method:
    """`takes` names the settings that it reads, beyond the budget, the query and the language."""

    takes: tuple[str, ...] = ()
    learns: bool = False
    uses_query: bool = True
    weights_of: str | None = None  # the learner whose weights it borrows
    in_folder: bool = False  # it is NAME/method.py, beside parts of its own, and not NAME.py


METHODS = {
    "lead": Method(uses_query=False),
    "states": Method(uses_query=False),
    "lexrank": Method(takes=("bias", "threshold", "prior_weight")),
    "textrank": Method(),
    "lsa": Method(),
    "luhn": Method(),
    "sumbasic": Method(),
    "kl": Method(),
    "edmundson": Method(takes=("bonus_words", "stigma_words")),
    "mead": Method(),
    "classy": Method(takes=("weights",), learns=True),
    "fastsum": Method(takes=("weights",), learns=True),
    "classifier": Method(takes=("weights",), learns=True, uses_query=False),
    "coverage": Method(takes=("weights", "prior_weight"), learns=True, in_folder=True),
    "learned": Method(takes=("weights", "prior_weight"), learns=True),
    "guided": Method(
        takes=("category", "aspects", "reader", "weights", "prior_weight"),
        weights_of="coverage",
        in_folder=True,
    ),
    "discourse": Method(takes=("annotations", "weights"), learns=True, uses_query=False),
}

LEARNERS = [name for name, method in METHODS.items() if method.learns]


def implementation(name: str) -> ModuleType:
    return import_module(
        f"{__name__}.{name}.method" if METHODS[name].in_folder else f"{__name__}.{name}"
    )


def default_method(documents: int) -> str:
    """The method that measures best for one document, or for several."""
    return "coverage" if documents > 1 else "learned"
