"""Dates as people and spreadsheets write them, made ISO 8601 where they can be read one way."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import islice
from typing import Any

from contentmodels.text.numeric_dates import (
    ANY_ORDER,
    NUMERIC_DATE,
    Orders,
    by_order,
    days_of,
    full_year,
)

_LONGEST = 64
_SAMPLE = 200
_SPREADSHEET_DAY = re.compile(r"\d{5}(?:\.\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")  # seconds or milliseconds
_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")  # dateutil takes GMT+2 to be behind GMT
_ZONE_HOURS = {
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "AEST": 10, "AEDT": 11,
}  # fmt: skip


def column_orders(values: Iterable[object]) -> Orders:
    """Settle 03/04/2021 by the other dates of its column. No order fits one that mixes them.

    Values past the first few are read only for as long as they are needed to settle it.
    """
    readings = (by_order(str(value).strip()) for value in values)
    sample = [one for one in islice(readings, _SAMPLE) if one]
    orders = ANY_ORDER.intersection(*sample)
    if sample and len(orders) > 1:
        for later in filter(None, readings):
            if len(orders := orders.intersection(later)) <= 1:
                break
    return orders


def iso_date(value: object, orders: Orders = ANY_ORDER) -> str | None:
    """Return "2021-04-03", with any time and offset; None if unreadable or ambiguous."""
    text = str(value).strip()
    if re.fullmatch(r"\d{4}(?:-\d\d)?", text):
        return text
    try:
        moment = _moment(text, orders) if len(text) <= _LONGEST else None
        if moment is None:
            return None
        is_day = moment.time() == time() and not moment.utcoffset()
        return (moment.date() if is_day else moment).isoformat()
    except (ValueError, ArithmeticError):
        return None


def _moment(text: str, orders: Orders) -> datetime | None:
    if _SPREADSHEET_DAY.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
    if unix := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if numeric := NUMERIC_DATE.match(text):
        if len(days := days_of(text, orders)) != 1:
            return None
        text = days.pop().isoformat() + text[numeric.end() :]
    # A date with a part missing takes it from the default, and so comes out two ways.
    one, other = (
        _parser().parse(_BEFORE_OFFSET.sub("", text), default=default, tzinfos=_offset)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    return one if one == other else None


def _offset(zone: str | None, seconds: int | None) -> int | None:
    """Seconds ahead of UTC: as written in figures, or else by the zone's name if we know it."""
    return _ZONE_HOURS[zone] * 3600 if seconds is None and zone in _ZONE_HOURS else seconds


@cache
def _parser() -> Any:
    from dateutil.parser import parser, parserinfo

    class PastYears(parserinfo):
        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return year if century_specified else full_year(year)

    return parser(PastYears())
