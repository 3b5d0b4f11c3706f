"""One e-mail, through the standard library: its body, and the mails that it forwards."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from itertools import groupby
from typing import Any

from contentmodels.documents import Document
from contentmodels.errors import ContentModelsError, InputError
from contentmodels.io import markup
from contentmodels.io.dates import iso_date
from contentmodels.io.prose import Block, from_blocks, length
from contentmodels.io.source import Source
from contentmodels.text.marks import is_finished
from contentmodels.text.replies import own_lines

# A few lines under "-- ", and any short ones after them that end the mail.
_SIGNATURE = re.compile(r"\n-- (?:\n.++){1,6}+(?=\n\n|\n?\Z)((?:\n.{0,50}+){1,9}+\Z)?")
# Mail programs give these names also to text in UTF-8 or Windows-1252.
_VAGUE_CHARSETS = {"us-ascii": ["utf-8"], "iso-8859-1": ["utf-8", "cp1252"]}
_QUOTED_HTML = "//*[self::blockquote or @class='yahoo_quoted'][not(ancestor::blockquote)]"
_STUB_SHARE = 0.5  # a plain version this much shorter than the HTML only points to the web


def read(source: Source) -> Iterator[Document]:
    mail = parse(source, source.data(), source.name)
    if not mail.text:
        raise source.no_text("Attachments are not read: save them, and name them as files.")
    yield mail


def parse(source: Source, data: bytes, id: str) -> Document:
    try:
        mail = message_from_bytes(
            data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=policy.default
        )
        blocks = _body(source, mail, mail)
        title, date = _subject(source, mail), iso_date(mail.get("date", ""))
    except (ContentModelsError, MemoryError):
        raise
    except Exception as error:  # on damaged headers the parser raises errors of any class
        raise InputError(f"{id}: cannot be read as an e-mail. Save it again.") from error
    return from_blocks(source, blocks, id=id, title=title or None, date=date)


def _subject(source: Source, mail: Any) -> str:
    """A subject in raw bytes is in the body's charset, or else in Windows-1252."""
    subject = mail.get("subject", "")
    raw = next((value for name, value in mail.raw_items() if name.lower() == "subject"), "")
    if "\ufffd" in subject and not raw.isascii():
        charsets = [*filter(None, mail.get_charsets()), "cp1252"]
        subject = _decoded(source, raw.encode(errors="surrogateescape"), charsets)
    return " ".join(subject.split())


def _body(source: Source, part: Any, mail: Any) -> list[Block]:
    """A picture within the text cuts it into several parts, which are all read."""
    kind = part.get_content_type()
    if kind == "message/rfc822":
        return [block for inner in part.get_payload() for block in _body(source, inner, inner)]
    if part.is_attachment():
        return []
    if part.is_multipart():
        parts = [_body(source, one, mail) for one in part.get_payload()]
        if kind != "multipart/alternative":
            return [block for blocks in parts for block in blocks]
        longest = max(map(length, parts), default=0)
        return next((one for one in parts if length(one) >= _STUB_SHARE * longest), [])
    if kind != "text/html" and (kind != "text/plain" or part.get_filename()):
        return []
    text = _decoded(source, part.get_payload(decode=True), [part.get_content_charset()])
    thread = _subject(source, mail), "in-reply-to" in mail
    if kind == "text/html":
        blocks, tree = list(markup.blocks(text, source.name)), markup.parse(text, source.name)
        quotes = tree.xpath(_QUOTED_HTML) if blocks and tree is not None else ()
        quoted = {one for quote in quotes for one in markup.parts(quote)}
        lines = own_lines([">" * (one.text in quoted) + one.text for one in blocks], *thread)
        return [
            Block(line, one.is_heading) for one, line in zip(blocks, lines, strict=True) if line
        ]
    if part.get_param("format", "").lower() == "flowed":
        text = _unflowed(text, part.get_param("delsp", "").lower() == "yes")
    text = "\n".join(own_lines(_SIGNATURE.sub(_after_signature, text).split("\n"), *thread)).strip()
    return [Block(text, keeps_lines=True)] if text else []


def _unflowed(text: str, deletes_spaces: bool) -> str:
    """In flowed text (RFC 3676), a line that ends in a space goes on, if quoted alike."""
    pieces = []
    for depth, lines in groupby(text.split("\n"), lambda line: len(line) - len(line.lstrip(">"))):
        goes_on = False
        for line in (line[depth:].removeprefix(" ") for line in lines):
            pieces.append("" if goes_on and line else "\n" + ">" * depth)
            goes_on = line.endswith(" ") and line != "-- "
            pieces.append(line[:-1] if goes_on and deletes_spaces else line)
    return "".join(pieces)


def _decoded(source: Source, data: bytes, declared: list[str]) -> str:
    for name in () if source.options.encoding else filter(None, declared):
        for charset in _VAGUE_CHARSETS.get(name, [name]):
            with suppress(LookupError, UnicodeError):
                return data.decode(charset).replace("\r\n", "\n").replace("\r", "\n")
    return source.decode(data) if data.strip() else ""


def _after_signature(signature: re.Match[str]) -> str:
    """The short lines below it belong to it, unless one is a sentence."""
    below = signature[1] or ""
    return below if any(map(is_finished, below.split("\n"))) else ""
