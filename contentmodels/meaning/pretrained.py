"""The one way in which a pretrained network is taken from a user, opened, or found missing."""

import os
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, ClassVar, Self

from contentmodels.errors import MissingExtraError, ModelError, SettingError


class Pretrained:
    """A hub's name, a folder, or the user's own object or function.

    A subclass names its `role`, and has `_open`. It calls `network` while it holds `_lock`.
    """

    role: ClassVar[str]  # what messages call it
    own_forms: ClassVar[str]  # what a user may give, other than a name or a folder
    method: ClassVar[str] = "__call__"  # what a user's object must have, if it is no function

    def __init__(self, source: Any, download: bool = True) -> None:
        self.source, self._download, self._lock = source, download, Lock()

    @classmethod
    def of(cls, given: Any) -> Self:
        """Take what a user gave. Those who give one name share its network."""
        if isinstance(given, cls):
            return given
        if (name := name_or_folder(given)) is not None:
            return _shared(cls, name, True)  # type: ignore[arg-type]  # a class is hashable
        if not callable(getattr(given, cls.method, given)):
            raise SettingError(
                f"The {cls.role} must be a name, a folder, {cls.own_forms}, "
                f"not {type(given).__name__}."
            )
        return cls(given)

    @property
    def is_named(self) -> bool:
        """Whether it was given by its name or folder."""
        return isinstance(self.source, str)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker gets the name, and opens the network itself, once."""
        if self.is_named:
            return _shared, (type(self), self.source, self._download)
        return type(self), (self.source,)

    def _open(self, name: str, **options: bool) -> Any:
        """Import the libraries and open `name`, passing on `options`, which are transformers'."""
        raise NotImplementedError

    @cached_property
    def network(self) -> Any:
        """The user's own, or else what `_open` gives, on first use, since that takes seconds.

        A copy on this machine comes first, so that nothing is asked of the hub twice.
        """
        if not self.is_named:
            return self.source
        name, is_folder = self.source, _is_folder_name(self.source)
        if is_folder and not os.path.isdir(name):  # noqa: PTH112, never raises
            raise ModelError(f"{name}: there is no such folder. Check the path of the {self.role}.")
        for local in (True, False) if self._download and not is_folder else (True,):
            try:
                return self._open(name, local_files_only=local, trust_remote_code=False)
            except (ImportError, OSError, ValueError) as error:
                cause = error
        if isinstance(cause, ImportError):
            raise self._missing_extra() from cause
        raise ModelError(
            f"The {self.role} {name!r} cannot be opened: {str(cause).partition(os.linesep)[0]} "
            "Check its name and the network, or give a folder that holds it."
        ) from cause

    def _missing_extra(self) -> MissingExtraError:
        return MissingExtraError.needing("encoder", f"The {self.role} {self.source!r}")


@lru_cache(maxsize=8)
def _shared(kind: Any, name: str, download: bool) -> Any:
    return kind(name, download)


def quiet_transformers() -> Any:
    """Import transformers, without its bar for loading weights, which takes no time."""
    import transformers

    transformers.logging.disable_progress_bar()
    return transformers


def name_or_folder(given: object) -> str | None:
    """A hub's name as it is, or a folder's absolute path. None for a model or a function."""
    if isinstance(given, os.PathLike) or (isinstance(given, str) and _is_folder_name(given)):
        return os.path.abspath(os.path.expanduser(given))  # noqa: PTH100, PTH111
    return given if isinstance(given, str) else None


def _is_folder_name(name: str) -> bool:
    """A hub's name is NAME or OWNER/NAME. What starts at a folder here is a path."""
    first, *rest = Path(name).parts or ["."]
    return name.startswith((".", "~")) or len(rest) > 1 or os.path.isdir(first)  # noqa: PTH112
