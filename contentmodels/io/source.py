"""One file or pipe, as bytes, as text or line by line. Gzip is unpacked on the way."""

import gzip
import io
import re
import select
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from contentmodels.errors import InputError, LimitError, warn
from contentmodels.io.items import NoTextError, ReadOptions

MAX_FILE_BYTES = 200_000_000  # of a file that is read whole, once unpacked
MAX_LINE_LENGTH = 50_000_000  # in a file that is read line by line, and may be of any size

_GZIP = b"\x1f\x8b"
_PIECE = 1 << 16
_ENCODING_SAMPLE = 1 << 22
_SURE = 0.8  # chardet has this confidence in UTF-8, a byte-order mark or a declared charset
_JSON_LINE = re.compile(rb'(?:\xef\xbb\xbf)?\s*+\{[ \t]*+["}][^\n]*+\n')
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Source:
    """`name` is for ids and messages. `place` is an absolute path, or a pipe to be read once."""

    name: str
    place: Path | io.BufferedReader
    options: ReadOptions
    in_folder: bool = False

    @classmethod
    def from_pipe(
        cls, name: str, pipe: IO[bytes] | io.BufferedIOBase, options: ReadOptions
    ) -> "Source":
        with _explained(name):
            stream = _peekable(pipe)
            if stream.peek().startswith(_GZIP):
                stream = _peekable(gzip.GzipFile(fileobj=stream))
        return cls(name, stream, options)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with _explained(self.name), ExitStack() as stack:
            if isinstance(self.place, Path):
                file = stack.enter_context(self.place.open("rb"))
                packed = file.peek().startswith(_GZIP)
                yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if packed else file
            else:
                yield self.place

    def head(self, size: int = _PIECE) -> bytes:
        """The first bytes, which stay to be read."""
        with self.open() as file:
            return file.read(size) if isinstance(self.place, Path) else self.place.peek()[:size]

    def is_idle(self) -> bool:
        """Whether this is a pipe that holds nothing more for now, so that a read may wait."""
        if isinstance(self.place, Path):
            return False
        try:
            return not select.select([self.place], [], [], 0)[0]
        except io.UnsupportedOperation:  # it is in memory
            return False
        except OSError:  # Windows cannot tell
            return True

    def data(self, limit: int = MAX_FILE_BYTES) -> bytes:
        data = bytearray()
        with self.open() as file:
            while len(data) <= limit and (piece := file.read(_PIECE)):
                data += piece
        self.check_size(len(data), limit)
        return bytes(data)

    def check_size(self, size: int, limit: int = MAX_FILE_BYTES) -> None:
        if size > limit:
            raise LimitError(
                f"{self.name}: past the limit of {limit // 10**6} MB, once unpacked, for a file of "
                "its kind. Split it, or use JSON Lines or CSV, which may be of any size."
            )

    def text(self, limit: int = MAX_FILE_BYTES) -> str:
        return self.decode(self.data(limit))

    def decode(self, data: bytes) -> str:
        """Return text with no byte-order mark and with "\\n" for every line end."""
        encoding = self._encoding(data)
        try:
            text = data.decode(encoding).lstrip("\ufeff")
        except UnicodeError as error:
            raise self._undecodable(self.name, encoding) from error
        if not text or text.isspace():
            raise self.no_text()
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def line_encoding(self) -> str:
        """The encoding of a file that is read line by line, judged by its first lines."""
        sample = self.head(_ENCODING_SAMPLE)
        if sample.isascii():  # which says nothing about the lines to come
            return self.options.encoding or "utf-8"
        return self._encoding(sample)

    def lines(self, encoding: str) -> Iterator[str]:
        with self.open() as file:
            yield from self.decode_lines(file, encoding)

    def preview(self, encoding: str) -> Iterator[str]:
        """Yield the lines that can be read and still stay: all of a file, the first of a pipe."""
        if isinstance(self.place, Path):
            return self.lines(encoding)
        return iter(self.head().decode(encoding, "ignore").splitlines(keepends=True))

    def decode_lines(self, file: IO[bytes], encoding: str) -> Iterator[str]:
        """Yield lines. Bytes that do not decode are kept for `check_decoded` to find."""
        text = io.TextIOWrapper(file, encoding, "surrogateescape")
        try:
            while line := text.readline(MAX_LINE_LENGTH + 1):
                self.check_line_length(len(line))
                yield line.lstrip("\ufeff")
        except UnicodeError as error:
            raise self._undecodable(self.name, encoding) from error
        finally:
            if not file.closed:
                text.detach()

    def check_line_length(self, length: int) -> None:
        if length > MAX_LINE_LENGTH:
            raise LimitError(
                f"{self.name}: a line is past the limit of {MAX_LINE_LENGTH:,} characters. "
                "Put each document on a line of its own."
            )

    def check_decoded(self, text: str, where: str, encoding: str) -> None:
        if not text.isascii() and _UNDECODED.search(text):
            raise self._undecodable(where, encoding)

    def no_text(self, remedy: str = "Check that this is the right input.") -> NoTextError:
        return NoTextError(f"{self.name}: holds no text. {remedy}")

    def _encoding(self, data: bytes) -> str:
        if self.options.encoding:
            return self.options.encoding
        from chardet import EncodingEra, detect

        found = detect(
            data,
            encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO,
            max_bytes=MAX_FILE_BYTES,
            prefer_superset=True,  # Windows-1252 for ISO-8859-1, as browsers read it
            compat_names=False,
        )
        encoding = found["encoding"]
        if encoding is None:
            raise InputError(
                f"{self.name}: not text in any usual encoding. "
                "Name its encoding with --encoding, or save it as UTF-8."
            )
        if encoding != "cp1252" and found["confidence"] < _SURE and not data.isascii():
            warn(f"{self.name}: read as {encoding}. If letters look wrong, use --encoding.")
        return encoding

    @staticmethod
    def _undecodable(where: str, encoding: str) -> InputError:
        return InputError(
            f"{where}: not valid {encoding.replace('_', '-')} text. "
            "Name its encoding with --encoding, or save it as UTF-8."
        )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(
            f"{name}: the gzip data is damaged or cut off. Copy or download the file again."
        ) from error
    except OSError as error:
        raise InputError(
            f"{name}: cannot be read ({error.strerror}). Check the path and its permissions."
        ) from error


class _Pipe(io.RawIOBase):
    """Fills its first read, so that `peek` sees a whole head; later reads take what has come.

    One line of JSON is head enough: its sender may be waiting for the answer.
    """

    def __init__(self, pipe: Any) -> None:
        self._pipe, self._started = pipe, False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._pipe.fileno()

    def readinto(self, buffer: Any) -> int:
        filled = 0
        while filled < len(buffer) and (piece := self._pipe.read1(len(buffer) - filled)):
            buffer[filled : filled + len(piece)] = piece
            filled += len(piece)
            if self._started or _JSON_LINE.match(buffer[:filled]):
                break
        self._started = True
        return filled


def _peekable(pipe: Any) -> io.BufferedReader:
    return io.BufferedReader(_Pipe(pipe), _PIECE)
