"""The Discourse GraphBank: a text of one segment a line, and its links in `NAME-annotation`."""

import re
from pathlib import Path

from contentmodels.errors import InputError, LimitError
from contentmodels.io.annotations.records import Annotation, SegmentLink, join_pieces

ENDING = "-annotation"
MAX_PAIRS = 2_000_000  # of segments, over all links

_LINE = re.compile(r"\s*" + r"([0-9]{1,12})\s+" * 4 + r"(\S.*)")
_UNDIRECTED = {"par", "contr", "same"}
_STRAY_SPELLINGS = {
    "ayyt": "attr",
    "cont": "contr",
    "contrast": "contr",
    "elabdet": "elab",
    "exam": "examp",
    "exv": "expv",
    "parallel": "par",
    "sme": "same",
}


def text_file(path: Path) -> Path:
    name = path.name.removesuffix(ENDING)
    for candidate in (path.parent / name, path.parent / f"{name}.txt"):
        if candidate.is_file():
            return candidate
    raise InputError(f"{path}: its text is missing. Put the file {name!r} beside it.")


def read_graphbank(content: str, path: Path, segments: str) -> Annotation:
    text, units = join_pieces(filter(str.strip, segments.split("\n")))
    links = [
        _link(line, len(units), f"{path}, line {number}")
        for number, line in enumerate(content.split("\n"), 1)
        if line.strip()
    ]
    if sum(len(link.source) * len(link.target) for link in links) > MAX_PAIRS:
        raise LimitError(
            f"{path}: its links join more than the limit of {MAX_PAIRS:,} pairs of segments. "
            "Split the text."
        )
    return Annotation(str(path), text, units, links=tuple(links))


def _link(line: str, size: int, where: str) -> SegmentLink:
    found = _LINE.match(line)
    if not found:
        raise InputError(f"{where}: not START END START END RELATION. Mend or delete this line.")
    a, b, c, d = map(int, found.groups()[:4])
    if not (a <= b < size and c <= d < size):
        raise InputError(
            f"{where}: {a} to {b} and {c} to {d} are not both runs of the text's {size} segments. "
            "Number the segments from 0, and include both ends."
        )
    label = found[5].split()[0].partition("-")[0].lower()
    label = _STRAY_SPELLINGS.get(label, label)
    return SegmentLink(range(a, b + 1), range(c, d + 1), label, label not in _UNDIRECTED)
