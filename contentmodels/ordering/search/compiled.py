"""Compile inner loops with numba, once for each installation where that can be stored.

A module that uses this is imported by the function that needs it, because importing numba takes
longer than tagging or summarising an article.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache

from contentmodels import progress

F = TypeVar("F", bound=Callable[..., Any])


WAIT = "Compiling the search for this machine. It takes some seconds, and is kept for later runs."


class _WaitNotice(event.Listener):
    """numba reports a compilation only when its cache could not supply the code."""

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith(__package__):
            progress.explain_wait(WAIT)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _WaitNotice())


class _ForgivingCache(FunctionCache):
    """numba's cache, except that a file which cannot be read or written only costs time."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise any error
            with suppress(OSError):
                self.flush()  # an empty index lets the new compilation be saved
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):  # saving reads the index, too
            super().save_overload(signature, result)


def compiled(function: F, *liberties: str) -> F:
    """Cache beside the source or in the user's cache folder; with neither, compile each run."""
    dispatcher = njit(nogil=True, fastmath=set(liberties))(function)
    with suppress(RuntimeError):  # numba found no folder that it can write to
        dispatcher._cache = _ForgivingCache(function)  # `cache=True` has no choice of class
    return dispatcher


def compiled_sums(function: F) -> F:
    """The same for a loop whose sums may be taken in any order, and so several terms at once."""
    return compiled(function, "reassoc", "contract")
