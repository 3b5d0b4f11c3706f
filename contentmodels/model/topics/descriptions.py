"""The topics file: one `NAME: DESCRIPTION` a line. In Python, a dict does as well."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from contentmodels.documents import Document
from contentmodels.errors import InputError, LimitError, SettingError
from contentmodels.io.atomic import replacing
from contentmodels.io.definitions import read_definitions
from contentmodels.io.modelfile import PathName
from contentmodels.io.outputs import sealed
from contentmodels.model.topics.table import OTHER

TopicsLike: TypeAlias = Mapping[str, str] | PathName

MOST_TOPICS = 50
_LONGEST_NAME = 40  # characters
_EXAMPLE = "casualties: people killed, injured or missing"
_HEADER = (
    "# Topics for contentmodels. Rename, merge or drop them, then: train --topics THIS_FILE\n"
    "# Each line is NAME: DESCRIPTION. Describe a topic in words that its sentences use.\n"
)
_JOINERS = dict.fromkeys([0x200C, 0x200D])  # invisible, but part of Persian and Indic spelling


def read_topics(given: TopicsLike) -> dict[str, str]:
    """Return each topic's description by its name. Every model has `other`, so that is left out."""
    if isinstance(given, Mapping):
        return _checked("topics", (("topics", name, text) for name, text in given.items()))
    if not isinstance(given, str | os.PathLike):
        raise SettingError(
            "topics must be a dict of names and descriptions, or a file's path, "
            f"not {type(given).__name__}."
        )
    found = read_definitions(given, ["description"])
    entries = ((one.where, one.name, one.values.get("description", "")) for one in found)
    return _checked(str(given), entries)


def write_topics(path: PathName, descriptions: Mapping[str, str]) -> None:
    lines = (f"{name}: {text}\n" for name, text in descriptions.items() if name != OTHER)
    with replacing(path) as file:
        file.write(sealed("".join([_HEADER, *lines]).encode()))


def description_sentences(topics: Mapping[str, str], language: str) -> Document:
    """A document with a sentence for each topic: its name and its description."""
    lines = [f"{name.replace('_', ' ')}: {text}" for name, text in topics.items()]
    return Document.from_sentences(lines, language=language)


def _checked(source: str, entries: Iterable[tuple[str, object, object]]) -> dict[str, str]:
    topics: dict[str, str] = {}
    for where, name, description in entries:
        if not isinstance(name, str) or not isinstance(description, str):
            raise InputError(f"{where}: the name {name!r} and its description must be strings.")
        name, description = " ".join(name.split()), " ".join(description.split())
        if name.casefold() == OTHER:
            continue
        if fault := _fault(name, description, topics):
            raise InputError(f"{where}: {fault}")
        topics[name] = description
        if len(topics) > MOST_TOPICS:
            raise LimitError(f"{where}: past the limit of {MOST_TOPICS} topics. Merge some.")
    if not topics:
        raise InputError(f"{source}: holds no topic. Give at least one, as in '{_EXAMPLE}'.")
    return topics


def _fault(name: str, description: str, earlier: Iterable[str]) -> str | None:
    if not name:
        return f"the topic has no name. Put one before the colon, as in '{_EXAMPLE}'."
    if not any(map(str.isalpha, description)):
        return f"{name!r} has no description. Put a few words after a colon, as in '{_EXAMPLE}'."
    printable = name.translate(_JOINERS).isprintable()
    if len(name) > _LONGEST_NAME or re.search("[,:：]|^#", name) or not printable:
        return (
            f"{name[:_LONGEST_NAME]!r} cannot be a name. Use at most {_LONGEST_NAME} characters, "
            "with no comma or colon."
        )
    if name.casefold() in map(str.casefold, earlier):
        return f"{name!r} is named twice. To merge two topics, join their descriptions on one line."
    return None
