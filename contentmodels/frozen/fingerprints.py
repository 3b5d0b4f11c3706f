"""The checksum by which an older zoning model knows its training data."""

import zlib
from collections.abc import Iterable

from contentmodels.documents import Document


def letters_fingerprints(documents: Iterable[Document]) -> list[int]:
    letters = ("".join(filter(str.isalnum, one.text)).lower() for one in documents)
    return [zlib.crc32(one.encode()) for one in letters]
