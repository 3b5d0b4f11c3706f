"""The day of an article."""

import math
import re
from dataclasses import replace
from datetime import date

from contentmodels.documents import Document, day_of

_ISO_DAY = re.compile(r"(?<!\d)(?:19|20)\d\d-\d\d-\d\d(?!\d)")


def day_number(article: Document) -> float:
    day = day_of(article.date)
    return date.fromisoformat(day).toordinal() if day else math.nan


def dated_by_path(article: Document) -> Document:
    """A text file has no date of its own, so one in its name or its folder's serves."""
    in_path = [] if article.date else _ISO_DAY.findall(str(article.fields.get("source_path", "")))
    day = day_of(in_path[-1]) if in_path else ""
    return replace(article, date=day) if day else article
