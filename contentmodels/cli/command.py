"""Turn a command's `run` function into the function that Typer calls.

A parameter whose type is a dataclass is a group of flags (see `groups`). Typer is shown its fields
in its place, and `run` gets them back as one object.

A flag's annotation may carry `READS` or `Writes(kind)`. Before the command starts, each file that
it would write is checked against the files that it reads, and against what is there already.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Any, get_args

READS = "names files or folders that the command reads"


@dataclass(frozen=True)
class Writes:
    """Marks a flag that names a file to write. `kind` is a key of `io.outputs.KINDS`.

    If a parameter named in `folder_with` is given too, the flag names a folder of such files.
    It does so too if the parameter `like` names a folder.
    """

    kind: str
    folder_with: tuple[str, ...] = ()
    like: str | None = None


def command(run: Callable[..., None]) -> Callable[..., None]:
    parameters = signature(run).parameters.values()
    flags = [flag for parameter in parameters for flag in _flags(parameter)]

    @wraps(run)
    def called(**given: Any) -> None:
        _check_outputs(flags, given)
        run(**{parameter.name: _value(parameter, given) for parameter in parameters})

    called.__signature__ = Signature(flags)  # type: ignore[attr-defined]
    called.__annotations__ = {flag.name: flag.annotation for flag in flags}
    return called


def _flags(parameter: Parameter) -> list[Parameter]:
    """The fields of a group, or else the parameter itself."""
    group = parameter.annotation
    members = signature(group).parameters.values() if _is_group(group) else [parameter]
    return [member.replace(kind=Parameter.KEYWORD_ONLY) for member in members]


def _value(parameter: Parameter, given: dict[str, Any]) -> Any:
    if not _is_group(parameter.annotation):
        return given[parameter.name]
    return parameter.annotation(**{flag.name: given[flag.name] for flag in _flags(parameter)})


def _is_group(annotation: object) -> bool:
    return isinstance(annotation, type) and is_dataclass(annotation)


def _marks(flags: list[Parameter], given: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    """Yield each value that the user gave, with each of its flag's annotations."""
    for flag in flags:
        value = given[flag.name] or []
        for one in value if isinstance(value, list) else [value]:
            yield from ((one, mark) for mark in get_args(flag.annotation))


def _check_outputs(flags: list[Parameter], given: dict[str, Any]) -> None:
    marked = list(_marks(flags, given))
    read = [path for path, mark in marked if mark is READS]
    written = [(path, mark) for path, mark in marked if isinstance(mark, Writes)]
    if not written:
        return
    from contentmodels.io.outputs import check_distinct, check_output, check_output_folder

    check_distinct([path for path, _ in written])
    for path, mark in written:
        is_like_a_folder = mark.like and given[mark.like] and Path(given[mark.like]).is_dir()
        if is_like_a_folder or any(given[name] for name in mark.folder_with):
            check_output_folder(path)
        else:
            check_output(path, mark.kind, read)
