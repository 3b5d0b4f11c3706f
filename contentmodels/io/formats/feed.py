"""RSS and Atom, through feedparser: a document for each entry."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from contentmodels.documents import Document
from contentmodels.errors import InputError, warn
from contentmodels.io import markup
from contentmodels.io.dates import iso_date
from contentmodels.io.prose import Block, from_blocks, length
from contentmodels.io.source import Source

# feedparser would file a picture's caption with the story, so it gets a name that it does not know.
_CAPTION_TAG = re.compile(r"<(/?)media:description\b[^<>]*?(/?)>")


def read(source: Source) -> Iterator[Document]:
    feed = _parse(source)
    if not feed.entries:
        raise source.no_text("The feed has no entries.")
    if feed.bozo:
        warn(
            f"{source.name}: not well-formed XML ({feed.bozo_exception}), so entries may be "
            "missing or cut short. Download the feed again."
        )
    for number, entry in enumerate(feed.entries, 1):
        bodies = [*entry.get("content", ()), entry.get("summary_detail")]
        # The longest is the whole story, where there is also a teaser.
        story = max((_blocks(source, body) for body in bodies), key=length)
        title = " ".join(block.text for block in _blocks(source, entry.get("title_detail")))
        yield from_blocks(
            source,
            story if length(story) else _blocks(source, _of_recording(entry)) or [Block(title)],
            id=entry.get("id") or entry.get("link") or f"{source.name}:{number}",
            title=" ".join(title.split()) or None,
            date=_date(entry),
        )


def _parse(source: Source) -> Any:
    import feedparser

    # A stream, as feedparser would take a string for an address and fetch it.
    text = _CAPTION_TAG.sub(r"<\1media:caption\2>", source.text().lstrip())
    stream = io.BytesIO(text.encode(errors="replace"))
    try:
        return feedparser.parse(
            stream,
            response_headers={"content-type": "application/xml; charset=utf-8"},
            resolve_relative_uris=False,
            sanitize_html=False,
        )
    except MemoryError:
        raise
    except Exception as error:  # on a damaged file it raises errors of any class
        raise InputError(
            f"{source.name}: cannot be read as RSS or Atom. Download the feed again."
        ) from error


def _blocks(source: Source, content: Any) -> list[Block]:
    value, kind = (content or {}).get("value", ""), (content or {}).get("type", "html")
    if value and "html" in kind:
        return list(markup.blocks(value, source.name))
    return [Block(part) for part in value.split("\n\n") if part and kind.startswith("text")]


def _of_recording(entry: Any) -> dict[str, str] | None:
    """The description of a video or of sound, which may be all the text that an entry has."""
    kinds = (
        one.get("medium") or one.get("type", "image") for one in entry.get("media_content", ())
    )
    is_recording = any(not kind.startswith("image") for kind in kinds)
    return {"value": entry.get("media_caption", ""), "type": "text"} if is_recording else None


def _date(entry: Any) -> str | None:
    """The date as written, with its offset, or else as feedparser makes it out in UTC."""
    for name in ("published", "updated"):
        if name in entry:
            parsed = entry.get(f"{name}_parsed")
            with suppress(ValueError):  # a placeholder, such as 0000-00-00
                return iso_date(entry[name]) or (parsed and iso_date(datetime(*parsed[:5])))
    return None
