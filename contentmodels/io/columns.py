"""Column names: which mean what, however they are spelled, and which holds the text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from contentmodels.errors import InputError

# The first that a row has is its text.
OWN_NAMES = ("documents", "sentences", "text")
# Any one of these is, if it has no other.
_USUAL_NAMES = frozenset(
    [
        "article",
        "articlebody",
        "articletext",
        "body",
        "bodytext",
        "content",
        "contents",
        "document",
        "fulltext",
        "narrative",
        "story",
        "transcript",
        "txt",
    ]
)
_NEVER_TEXT = frozenset(
    [
        "id",
        "title",
        "headline",
        "date",
        "summary",
        "references",
        "labels",
        "query",
        "category",
        "wordlimit",
        "url",
    ]
)
_OF_OUR_SUMMARIES = frozenset(["summary", "method", "warning", "error"])  # a table of results
PROSE_WORDS = 4
_MOST_LISTED = 12


class ColumnError(InputError):
    """No column holds the text."""


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """Make "Word limit", "word_limit" and "wordLimit" one name."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold()) or name.strip()


def named_text_columns(names: Iterable[str], wanted: str | None) -> list[str]:
    """Return the columns that hold the text by their names. More than one is ambiguous."""
    names = list(names)
    if wanted in names:
        return [name for name in names if name == wanted]
    for own in [plain(wanted)] if wanted else OWN_NAMES:
        if found := [name for name in names if plain(name) == own]:
            return found
    if wanted:
        return []
    if set(names) >= _OF_OUR_SUMMARIES:
        return ["summary"]
    return [name for name in names if plain(name) in _USUAL_NAMES]


def text_column(
    where: str,
    names: Sequence[str],
    rows: Sequence[Mapping[str, Any]],
    wanted: str | None,
    in_memory: bool = False,
) -> str:
    """Return a table's column of text: by its name, or else by what its first `rows` hold."""
    found = named_text_columns(names, wanted)
    if not found and not wanted:
        found = prose_columns(rows)
    if len(found) != 1:
        raise unclear_column(where, found, names, wanted, in_memory)
    return found[0]


def prose_columns(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """Return the columns, of no known meaning, whose cells are mostly running text."""
    votes: dict[str, int] = {}
    for row in rows:
        for name, value in row.items():
            if plain(name) not in _NEVER_TEXT and isinstance(value, str) and value.strip():
                votes[name] = votes.get(name, 0) + (1 if is_prose(value) else -1)
    return [name for name, vote in votes.items() if vote >= 0]


def date_of(row: object) -> object:
    """Return what a row has under any spelling of "date"."""
    fields = row.items() if isinstance(row, dict) else ()
    return next((value for name, value in fields if plain(name) == "date"), None)


def is_prose(cell: str) -> bool:
    return len(cell.split(None, PROSE_WORDS)) >= PROSE_WORDS or "。" in cell


def unclear_column(
    where: str,
    candidates: Sequence[str],
    names: Sequence[str],
    wanted: str | None,
    in_memory: bool = False,
) -> InputError:
    how = "read_documents(table, text_column=...)" if in_memory else "--text-column"
    if len(set(candidates)) < len(candidates):
        return InputError(f"{where}: two columns are named {candidates[0]!r}. Rename one of them.")
    if len(candidates) > 1:
        return InputError(
            f"{where}: the text could be in {_listed(candidates)}. Pick one with {how}."
        )
    return ColumnError(
        f"{where}: no column or field is named {wanted or 'text'!r}; there is {_listed(names)}. "
        f"Name the one that holds the text with {how}."
    )


def _listed(names: Sequence[str]) -> str:
    shown = [repr(name[:40]) for name in names[:_MOST_LISTED]] or ["none"]
    return ", ".join(shown) + (" and more" if len(names) > _MOST_LISTED else "")
