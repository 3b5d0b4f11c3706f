"""Write files so that a failure leaves the earlier ones as they were.

The new content goes to a draft beside the file, and takes the file's place once it is complete.
"""

import os
import secrets
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, TypeAlias

from contentmodels.errors import InputError

PathName: TypeAlias = str | os.PathLike[str]

DRAFT_PREFIX = ".contentmodels-draft-"
STDIN, STDOUT, STDERR = 0, 1, 2
_SET_TMPDIR = "Make room, or set TMPDIR to another folder."


def is_same_file(one: PathName | int, other: PathName | int) -> bool:
    """Whether two paths or file descriptors lead to one file, through any kind of link."""
    try:
        return os.path.samestat(os.stat(one), os.stat(other))  # noqa: PTH116 (takes descriptors)
    except (OSError, ValueError):
        return False


def is_stream(path: PathName) -> bool:
    """Whether `path` is a pipe, a device or our own output: written to, and never replaced."""
    try:
        mode = Path(path).stat().st_mode
    except OSError:
        return False
    if stat.S_ISREG(mode):
        return is_same_file(path, STDOUT) or is_same_file(path, STDERR)
    return not stat.S_ISDIR(mode)


def check_writable(path: PathName) -> None:
    """Refuse, before long work starts, a path that its result could not be written to."""
    with _explained(path):
        with suppress(FileNotFoundError, NotADirectoryError):
            if stat.S_ISDIR(Path(path).stat().st_mode):
                raise InputError(f"{path}: this is a folder. Name a file to write.")
            if not os.access(path, os.W_OK):
                raise InputError(f"{path}: this file is read-only. Name another file to write.")
        if is_stream(path):
            return
        folder = next(parent for parent in Path(path).resolve().parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise InputError(f"{path}: cannot write in {folder}. Choose another place.")


@contextmanager
def replacing(path: PathName) -> Iterator[BinaryIO]:
    """Yield a file to write, whose content becomes that of `path` on success.

    An earlier file keeps its permissions and its links, and a pipe stays a pipe.
    """
    check_writable(path)
    with all_or_none() as drafts, _explained(path):
        draft = _Draft(path)
        drafts.append(draft)
        with draft.open() as file:
            yield file
            file.flush()
            os.fsync(file.fileno())


_open_drafts: ContextVar[list["_Draft"] | None] = ContextVar("open_drafts", default=None)


@contextmanager
def all_or_none() -> Iterator[list["_Draft"]]:
    """Hold back the files that are written in this block until every one of them is complete."""
    if (outer := _open_drafts.get()) is not None:
        yield outer
        return
    drafts: list[_Draft] = []
    token = _open_drafts.set(drafts)
    try:
        yield drafts
        for draft in drafts:
            with _explained(draft.path):
                draft.publish()
    finally:
        _open_drafts.reset(token)
        for draft in drafts:
            with suppress(OSError):
                draft.aside.unlink()


class _Draft:
    """The new content of `path`, kept in the file `aside` until it is published."""

    def __init__(self, path: PathName) -> None:
        self.path = path
        self.to_stream = is_stream(path)
        self.target = Path(path) if self.to_stream else Path(path).resolve()
        folder = Path(tempfile.gettempdir()) if self.to_stream else self.target.parent
        self.aside = folder / f"{DRAFT_PREFIX}{secrets.token_hex(8)}"

    def open(self) -> BinaryIO:
        """A new file gets the usual permissions. Any other draft is private until published."""
        self.aside.parent.mkdir(parents=True, exist_ok=True)
        self.aside.touch(0o600 if self.target.exists() else 0o666, exist_ok=False)
        return self.aside.open("wb")

    def publish(self) -> None:
        earlier = self.target.stat() if self.target.exists() else None
        if self.to_stream:
            self._copy("ab")
        elif earlier and earlier.st_nlink > 1:  # a rename would part hard links
            self._overwrite(earlier.st_size)
        else:
            self._rename(earlier)

    def _rename(self, earlier: os.stat_result | None) -> None:
        if earlier:
            # Only root may give a file away, and Windows has no chown.
            with suppress(OSError, AttributeError):
                os.chown(self.aside, -1, earlier.st_gid)
                os.chown(self.aside, earlier.st_uid, -1)
            shutil.copymode(self.target, self.aside)
        self.aside.replace(self.target)

    def _overwrite(self, earlier_size: int) -> None:
        """Add the new end first: that alone needs more room, and it can be undone."""
        try:
            self._copy("ab", start=earlier_size)
        except BaseException:
            os.truncate(self.target, earlier_size)
            raise
        self._copy("r+b")
        os.truncate(self.target, self.aside.stat().st_size)

    def _copy(self, mode: str, start: int = 0) -> None:
        with self.aside.open("rb") as content, self.target.open(mode) as file:
            content.seek(start)
            shutil.copyfileobj(content, file)


@contextmanager
def held_on_disk(lines: Iterable[str]) -> Iterator[Iterable[str]]:
    """Run through the lines, and yield them again from a temporary file."""
    with _explained("A temporary file", _SET_TMPDIR):
        file = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115 (closing can fail)
    try:
        for line in lines:
            with _explained("A temporary file", _SET_TMPDIR):
                print(line, file=file, flush=True)
        file.seek(0)
        yield file
    finally:
        with suppress(OSError):
            file.close()


@contextmanager
def _explained(path: PathName, remedy: str = "Choose another place.") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). {remedy}") from error
