"""Dates in figures, such as 03/04/2021, whether in a sentence or in a table's column."""

import re
from contextlib import suppress
from datetime import date
from typing import TypeAlias

# The orders of day, month and year in which some dates can all be read.
Orders: TypeAlias = frozenset[str]
ANY_ORDER: Orders = frozenset({"dmy", "mdy", "ymd"})

NUMERIC_DATE = re.compile(r"(\d{1,2})([-/. ])\s?(\d{1,2})\2\s?(\d{4}|\d\d)(?!\d)")
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d{1,2})\2(\d{1,2})")


def by_order(text: str) -> dict[str, date]:
    """The day that the date at the front of a text means, in each order that it can have."""
    numeric = NUMERIC_DATE.match(text)
    if not numeric:
        return {}
    first, separator, second, last = numeric.groups()
    spellings = {"dmy": (last, second, first), "mdy": (last, first, second)}
    if separator == "-" and len(first) == len(second) == len(last):  # ISO 8601, cut short
        spellings["ymd"] = (first, second, last)
    return {order: day for order, parts in spellings.items() if (day := _day(*parts))}


def days_of(text: str, orders: Orders = ANY_ORDER) -> set[date]:
    """The days that it may mean. With full stops the day comes first, if `orders` allow that."""
    if found := _YEAR_FIRST.fullmatch(text):
        return set(filter(None, [_day(*found.group(1, 3, 4))]))
    readings = by_order(text)
    if "." in text[:3] and "dmy" in orders and "dmy" in readings:
        return {readings["dmy"]}
    return {day for order, day in readings.items() if order in orders} or set(readings.values())


def full_year(year: int) -> int:
    """Texts are dated in the past, so a year of two digits is next year at the latest."""
    latest = date.today().year + 1
    return year if year >= 100 else latest - (latest - year) % 100


def _day(year: str, month: str, day: str) -> date | None:
    with suppress(ValueError):
        return date(full_year(int(year)), int(month), int(day))
    return None
