"""The kinds of file that the commands write, and which existing files each may replace."""

import os
import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from contentmodels.errors import InputError
from contentmodels.io.atomic import STDIN, PathName, check_writable, is_same_file, is_stream

_HEAD_BYTES = 16_384  # enough for a table's header
_SEAL = b"# Checksum, by which an edited file is kept from being replaced: %08x\n"


class Kind(NamedTuple):
    """`start` matches the first bytes of such a file, as any release has written it.

    `ending` is given only if no other program uses it. A damaged file is then known by its name.
    A kind that is `to_edit` is written `sealed`, and is replaced only while its seal holds.
    """

    start: bytes
    ending: str | None = None
    to_edit: bool = False


KINDS = {
    # A zip file that opens with the manifest, dated 1 January 1980.
    "model": Kind(rb"PK\x03\x04.{6}\0\0\x21\0.{16}manifest\.json", ".cm"),
    "page": Kind(rb'<!DOCTYPE html>.*default-src \'none\'.*<body>\s*<div class="cm-report '),
    "topics file": Kind(rb"(?:\xef\xbb\xbf)?# Topics for contentmodels\.", to_edit=True),
    # A spreadsheet that saves an edited copy drops these quotation marks, so that copy is safe.
    "table of results": Kind(rb'\xef\xbb\xbf"id",(?:"[^\r\n]*",)?"warning","error"\r\n'),
    # It is never sealed, so never replaced.
    "review sheet": Kind(rb'(?:\xef\xbb\xbf)?"?before\W+sentence\W+after\W+topic\W', to_edit=True),
    "table of features": Kind(rb"(?:\xef\xbb\xbf)?id,index,text,(?:sentence,)?satellite_penalty,"),
}


def sealed(content: bytes) -> bytes:
    """Add a last line by which any later change to the content shows."""
    return content + _SEAL % zlib.crc32(content)


def _is_edited(path: Path) -> bool:
    content = path.read_bytes()
    return content != sealed(content[: -len(_SEAL % 0)])


def written_by_us(path: Path) -> str | None:
    """Name the kind of a file that this package wrote. Any other file gives None."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError:
        return None
    return next((name for name, kind in KINDS.items() if re.match(kind.start, head, re.S)), None)


def check_output(path: PathName, kind: str, inputs: Iterable[PathName] = ()) -> None:
    """Refuse to write a file of this kind where that would destroy something else.

    `inputs` names the files and folders that the same command reads. What may be replaced is an
    empty file, or an earlier one of this kind that is not among them.
    """
    check_writable(path)
    target = Path(path).resolve()
    if not target.is_file() or target.stat().st_size == 0:
        return
    found = written_by_us(target)
    places = [STDIN if name == "-" else name for name in inputs]
    # An input folder passes over what we wrote, so that alone is not read with its folder.
    read_through = [target] if found else [target, *target.parents]
    if any(is_same_file(one, place) for one in read_through for place in places):
        raise InputError(f"{path}: this is also an input. Name another file to write.")
    if found == kind and KINDS[kind].to_edit and _is_edited(target):
        raise InputError(
            f"{path}: this {kind} may hold your edits, which would be lost. "
            "Name another file to write, or delete this one first."
        )
    named_as_ours = found is None and target.suffix == KINDS[kind].ending
    if found == kind or named_as_ours or is_stream(path):
        return
    holds = f"a {found}, not a {kind}" if found else f"not a {kind} that contentmodels wrote"
    raise InputError(
        f"{path}: this file is {holds}, and would be lost. "
        "Name another file to write, or delete this one first."
    )


def check_output_folder(folder: Path) -> None:
    """Refuse, before long work starts, a folder that its results could not be written in."""
    if os.path.isfile(folder):  # noqa: PTH113 (unlike Path's, it never raises)
        raise InputError(f"{folder}: this is a file, and a folder is to be written. Name a folder.")
    check_writable(folder / "any name")


def check_distinct(paths: Iterable[Path]) -> None:
    """Refuse two outputs of one command in one file, where the second would replace the first."""
    files = [os.path.realpath(path) for path in paths if not is_stream(path)]
    for file in files:
        if files.count(file) > 1:
            raise InputError(f"{file}: this is named for two outputs. Give each a file of its own.")
