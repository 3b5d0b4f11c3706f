"""Errors and warnings. Every message names the cause and, where there is one, the remedy."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Integral, Real


class ContentModelsError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(ContentModelsError, ValueError):
    """A text, file or row cannot be used as it is."""


class LimitError(InputError):
    """The input is past a stated limit."""


class TooFewDocumentsError(InputError):
    """There is not enough to learn from."""


class SettingError(ContentModelsError, ValueError):
    """An argument has a value, or is in a combination, that makes no sense."""


class ModelError(ContentModelsError, ValueError):
    """A model is missing, damaged, too new or of the wrong kind."""


@cache
def _not_trained_error() -> type[ModelError]:
    from sklearn.exceptions import NotFittedError

    class NotTrainedError(ModelError, NotFittedError):
        """Also an AttributeError, so that `hasattr` can ask for what a model has learned."""

        __qualname__ = "NotTrainedError"

        def __init__(
            self, message: str = "This model has not been trained. Call fit() first, or load one."
        ) -> None:
            super().__init__(message)

    return NotTrainedError


def __getattr__(name: str) -> type[ModelError]:
    """`NotTrainedError` is made when first imported, as its base class loads scikit-learn."""
    if name != "NotTrainedError":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _not_trained_error()


class MissingExtraError(ContentModelsError, ImportError):
    """The work needs an optional dependency."""

    @classmethod
    def needing(cls, extra: str, work: str) -> "MissingExtraError":
        return cls(
            f"{work} needs the '{extra}' extra. In your clone of contentmodels, run: "
            f'pip install ".[{extra}]"'
        )


class ContentModelsWarning(UserWarning):
    """The work went on, but the result may not be what was wanted."""


class SkippedItemWarning(ContentModelsWarning):
    """Training went on without an item that could not be read."""


_collected: ContextVar[list[Warning] | None] = ContextVar("collected", default=None)


def warn(message: str | Warning, kind: type[ContentModelsWarning] = ContentModelsWarning) -> None:
    warning = message if isinstance(message, Warning) else kind(message)
    if (collected := _collected.get()) is None:
        warnings.warn(warning, stacklevel=3)
    else:
        collected.append(warning)


@contextmanager
def collecting_warnings() -> Iterator[list[Warning]]:
    """Yield a list that takes this thread's calls of `warn`, in place of showing them.

    `warnings.catch_warnings` acts on the whole process, so threads would lose each other's.
    """
    collected: list[Warning] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise SettingError(f"Unknown {name} {value!r}. Choose from: {', '.join(choices)}.")


def check_count(name: str, value: object, least: int = 1, most: int | None = None) -> None:
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not whole or value < least or (most is not None and value > most):  # type: ignore[operator]
        span = f"of at least {least}" if most is None else f"from {least} to {most:,}"
        raise SettingError(f"{name} must be a whole number {span}, not {value!r}.")


def check_seed(seed: object) -> None:
    check_count("The seed", seed, 0, 2**32 - 1)


def check_share(name: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise SettingError(f"{name} must be a number from 0 to 1, not {value!r}.")
