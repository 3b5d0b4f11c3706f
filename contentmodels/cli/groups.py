"""Groups of flags that commands share: which model, how to read and work, and how to print.

A command takes a group as one parameter. A field that is added here becomes a flag of every such
command. `--help` lists a base class's fields before those of its subclass.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from contentmodels.cli import options
from contentmodels.cli.command import READS, Writes
from contentmodels.cli.results import show_results
from contentmodels.errors import SettingError

if TYPE_CHECKING:
    from contentmodels.documents import Cluster, Document
    from contentmodels.domain.estimator import DomainModel
    from contentmodels.domain.routing import ModelSet
    from contentmodels.io.items import ReadOptions

_MODEL = Option("--model", "-m", help="A model file, a folder of them, or a shipped model's name.")


@dataclass(frozen=True, kw_only=True)
class ModelFlags:
    """`-m`, and the flags that go with it. Each field is a keyword of the library's functions."""

    model: Annotated[str | None, _MODEL, READS] = None

    def keywords(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True, kw_only=True)
class Model(ModelFlags):
    """For commands that take a domain model, or a set of them."""

    encoder: options.Encoder = None

    def load(self) -> "DomainModel | ModelSet":
        """Open the model that was named, or else the general one."""
        from contentmodels import api

        return api.resolve_model(**self.keywords())


@dataclass(frozen=True, kw_only=True)
class RequiredModel(Model):
    model: Annotated[str, _MODEL, READS] = field()  # a field with no default


@dataclass(frozen=True, kw_only=True)
class _Lines:
    lines: Annotated[
        bool, Option("--lines", help="Take each line of a text file as one sentence.")
    ] = False


@dataclass(frozen=True, kw_only=True)
class RowReading:
    """How to read the input, for commands that need rows and so have no use for `--lines`."""

    encoding: Annotated[
        str | None, Option("--encoding", help="If it is not UTF-8, UTF-16 or Windows-1252.")
    ] = None
    text_column: Annotated[
        str | None, Option("--text-column", help="The column or field that holds the text.")
    ] = None
    language: Annotated[
        str | None,
        Option(
            "--language", help="For stems, stop words and splitting. Default: the model's, or en."
        ),
    ] = None

    def keywords(self) -> dict[str, Any]:
        """The flags as keywords of `read_documents`, `read_items` and `train`."""
        return vars(self) | {"language": self.language or "en"}

    def read_items(self, inputs: list[str]) -> "list[Document | Cluster]":
        from contentmodels.io import read_items

        return read_items(inputs, **self.keywords())

    def read_documents(self, inputs: list[str]) -> "list[Document]":
        from contentmodels.io import read_documents

        return read_documents(inputs, **self.keywords())


@dataclass(frozen=True, kw_only=True)
class Reading(RowReading, _Lines):
    """How to read the input."""


@dataclass(frozen=True, kw_only=True)
class Batch(Reading):
    """How to read the input and work through it, for commands that stream it to workers."""

    keep_going: Annotated[
        bool,
        Option("--keep-going", help="Record a bad item's error in its place, and exit with 1."),
    ] = False
    n_jobs: options.Jobs = 1
    scheduler: Annotated[
        str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None

    def read_options(self, model_language: str | None = None) -> "ReadOptions":
        """Texts are read in the model's language; a flag that names another is a mistake."""
        from contentmodels.io.items import ReadOptions
        from contentmodels.text.languages import normalize

        asked = self.language
        if model_language and asked and normalize(asked) != normalize(model_language):
            raise SettingError(
                f"The model is for the language '{model_language}', not '{asked}'. "
                f"Train one with --language {asked}, or leave the flag out."
            )
        language = model_language or asked or "en"
        return ReadOptions(self.encoding, self.text_column, language, self.lines, self.keep_going)

    def map_items(self, work: Callable[[Any], Any], shards: Iterable[Any]) -> Iterator[Any]:
        """Yield `work(item)` for each document or cluster of the shards, in order."""
        from contentmodels.parallel import map_items

        return map_items(
            work, shards, n_jobs=self.n_jobs, scheduler=self.scheduler, keep_going=self.keep_going
        )

    def map_documents(
        self, work: Callable[[Any], Any], inputs: list[str], model_language: str | None = None
    ) -> Iterator[Any]:
        """Yield `work(document)` for each document of the input, in order."""
        from contentmodels.io.inputs import plan_shards
        from contentmodels.parallel import Members

        shards = plan_shards(inputs, self.read_options(model_language))
        return self.map_items(work, map(Members, shards))

    def apply(self, model: Model, action: str, inputs: list[str], **settings: Any) -> Iterator[Any]:
        """Yield what the model's method `action` gives for each document of the input."""
        loaded = model.load()
        work = partial(getattr(loaded, action), **settings)
        return self.map_documents(work, inputs, loaded.text_language)


@dataclass(frozen=True, kw_only=True)
class SkippingBatch(Batch):
    """For commands that give no result for each item, in whose place an error could stand."""

    keep_going: Annotated[
        bool, Option("--keep-going", help="Skip bad items with a warning, and exit with 1.")
    ] = False


@dataclass(frozen=True, kw_only=True)
class Results:
    """How to print, for commands that give a result for each item."""

    as_json: options.Json = False
    csv: Annotated[
        Path | None,
        Option("--csv", metavar="FILE", help="Also write a table for a spreadsheet here."),
        Writes("table of results"),
    ] = None

    def show(
        self, results: Iterable[Any], html: Path | None = None, describe: Callable[[Any], str] = str
    ) -> None:
        show_results(results, self.as_json, html, describe, self.csv)
