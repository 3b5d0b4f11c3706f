"""What the readers are told, and what they hand on."""

import codecs
from dataclasses import dataclass
from typing import Any, TypeAlias

from contentmodels.documents import Cluster, Document
from contentmodels.errors import InputError, SettingError
from contentmodels.text import languages


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    text_column: str | None = None
    language: str = "en"
    lines: bool = False
    keep_going: bool = False
    results_too: bool = False  # read the tables of results in a folder, which are else passed over

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", languages.normalize(self.language or "en"))
        if not isinstance(self.text_column, str | None):
            raise SettingError(f"text_column must be a column's name, not {self.text_column!r}.")
        if self.encoding is not None:
            try:
                "\n".encode(self.encoding)
            except (LookupError, TypeError, ValueError) as error:
                raise SettingError(
                    f"Unknown encoding {self.encoding!r}. "
                    "Use a name such as utf-8, cp1250, latin-1 or shift_jis."
                ) from error
            object.__setattr__(self, "encoding", codecs.lookup(self.encoding).name)


@dataclass(frozen=True)
class Failure:
    """Stands in the place of an item that could not be read or worked on."""

    id: str
    error: str

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "error": self.error}


@dataclass(frozen=True)
class Fault:
    """An error held back until its place in the input is reached."""

    id: str
    error: InputError


class Pause:
    """Nothing more has come down a pipe for now. What came before is to be answered at once."""


class NoTextError(InputError):
    """A file has nothing to read: an error if it was named, a note if it was met in a folder."""


Item: TypeAlias = Document | Cluster | Failure
