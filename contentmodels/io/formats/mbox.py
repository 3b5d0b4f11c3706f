"""A mailbox, read as a stream: a document for each mail."""

import re
from collections.abc import Iterator
from itertools import groupby

from contentmodels.documents import Document
from contentmodels.errors import InputError
from contentmodels.io.formats import mail
from contentmodels.io.items import Fault
from contentmodels.io.source import MAX_LINE_LENGTH, Source

_OPENS_MAIL = re.compile(rb"From \S++ ++\w{3},? .{0,20}\d:\d\d")
_ESCAPED = re.compile(rb"^>(?=>*+From )")


def read(source: Source) -> Iterator[Document | Fault]:
    with source.open() as file:
        lines = iter(lambda: file.readline(MAX_LINE_LENGTH), b"")
        runs = groupby(lines, lambda line: bool(_OPENS_MAIL.match(line)))
        for number, run in enumerate((run for opens, run in runs if not opens), 1):
            id, data = f"{source.name}:{number}", bytearray()
            for line in run:
                data += _ESCAPED.sub(b"", line)
                source.check_size(len(data))
            try:
                yield mail.parse(source, bytes(data), id)
            except InputError as error:
                yield Fault(id, error)
