"""The wording of headings, which `structure.py` finds; and their names, kinds and numbers."""

import re

from contentmodels.text.layout import SECTION_NUMBER, list_marker
from contentmodels.text.marks import is_finished

_HEADING_WORDS, _TITLE_WORDS = 12, 25

# The first kind that a heading matches is its kind.
_KINDS = {
    "abstract": r"^abstract$",
    "acknowledgements": r"acknowledge?ment|^funding",
    "introduction": r"introduction|motivation",
    "related work": r"related|relation(?:ship)? to|previous|prior (?:work|art|research)|earlier"
    r"|past work|other (?:work|approaches)|literature|state of the art|existing",
    "conclusion": r"conclu|summary|final remarks",
    "future work": r"future|further (?:work|research)|limitations|outlook",
    "background": r"background|preliminar|overview",
    "comparison": r"compar",
    "discussion": r"discussion",
    "results": r"result|evaluat|experiment|findings|performance",
    "problem": r"problem",
    "example": r"example",
    "method": r"method|approach|algorithm|model|implementation|system|data|materials",
}
_KIND_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
_NUMBERING = re.compile(rf"(?:#{{1,6}} )?(?:{SECTION_NUMBER} )?")
_USUAL = """abstract, introduction, background, related work, previous work, future work, method,
methods, materials and method, materials and methods, experiments, evaluation, results,
results and discussion, discussion, conclusion, conclusions, acknowledgment, acknowledgments,
acknowledgement, acknowledgements, references, bibliography"""
USUAL_NAMES = frozenset(map(str.strip, _USUAL.split(",")))
BIBLIOGRAPHIES = frozenset(("references", "bibliography", "works cited", "literature cited"))
_RUN_IN_CAPITALS = re.compile(r"[A-Z][A-Z-]+(?: [A-Z][A-Z-]+){3}.{0,200}[a-z]{3}")
_RUN_IN_ABSTRACT = re.compile(r"abstract ?[.:—–-]", re.IGNORECASE)
_ONLY_A_NUMBER = re.compile(rf"{SECTION_NUMBER}|[IVX]{{1,4}}")


def is_heading(line: str, is_first: bool = False) -> bool:
    """Tell by its wording alone whether a line that stands by itself is a heading or a title."""
    name = heading_name(line)
    if name in USUAL_NAMES or is_section_number(line) or line.startswith("#"):
        return True
    is_short = 0 < len(name.split()) <= (_TITLE_WORDS if is_first else _HEADING_WORDS)
    is_open = not (is_finished(line) or line.endswith(tuple(",;:")))
    has_capital = is_first or without_number(line)[:1].isupper()
    return is_short and is_open and has_capital and "=" not in line


def may_be_title(first_line: str) -> bool:
    """A heading at the top is the text's title, unless it is the usual name of a section."""
    return heading_name(first_line) not in USUAL_NAMES


def without_number(heading: str) -> str:
    rest = _NUMBERING.sub("", heading, count=1)
    marker = list_marker(rest)
    return rest[marker.end() :] if marker and marker.lastgroup else rest


def heading_name(heading: str) -> str:
    """The heading in lower case, less its number and any underline."""
    return without_number(heading).lower().strip(" .:*=-")


def heading_kind(heading: str) -> str:
    """Sort a heading into one of a few kinds; "none" if it is empty, "topic" if it is its own."""
    name = heading_name(heading)
    found = (kind for kind, pattern in _KIND_PATTERNS.items() if pattern.search(name))
    return next(found, "topic" if name else "none")


def is_section_number(text: str) -> bool:
    return bool(_ONLY_A_NUMBER.fullmatch(text))


def has_run_in(sentence: str) -> bool:
    """Tell whether a heading in capitals has run into the sentence after it."""
    return bool(_RUN_IN_CAPITALS.match(sentence))


def opens_abstract(sentence: str) -> bool:
    """Tell whether the heading has run into the text: "Abstract. We show ..."."""
    return bool(_RUN_IN_ABSTRACT.match(sentence))
