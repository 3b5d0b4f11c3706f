"""The times that a sentence names, each as numbers on scales, so that two can be compared."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from contentmodels.english.figures.labels import LABELS, find_labels, is_year_in_name
from contentmodels.english.figures.numbers import (
    CARDINALS,
    ORDINALS,
    hedge_length,
    number_at,
    ordinal_at,
    padded,
    past,
)
from contentmodels.english.figures.units import CURRENCY_SIGNS, DAY, MINUTES_IN
from contentmodels.english.lexicon import (
    LETTERS,
    WORDS,
    is_content_word,
    is_plural,
    listed,
    singular,
)
from contentmodels.english.spans import Span
from contentmodels.english.word_lists import MONTHS, SHORT_MONTHS, WEEKDAYS
from contentmodels.text.layout import DASH_BULLETS, DOT_BULLETS, list_marker
from contentmodels.text.numeric_dates import days_of

_NO_SERIES = LABELS | {"age", "magnitude", *CARDINALS}
_MONTHS = {name.lower(): SHORT_MONTHS.index(name[:3]) + 1 for name in (*MONTHS, *SHORT_MONTHS)}
_ONLY_MONTHS = {name.lower() for name in MONTHS} - {"march", "april", "may", "june", "august"}
_WEEKDAYS = {name.lower(): number for number, name in enumerate(WEEKDAYS)}
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "overnight": 0, "tomorrow": 1}
_PARTS_OF_DAY = {"morning": 0, "afternoon": 1, "evening": 2, "night": 3}
_PART_ENDS = (12, 18, 22)  # the hours at which morning, afternoon and evening end
_HOURS = {"noon": 12, "midday": 12, "midnight": 24}
_FROM_NOW = {"last": -1, "past": -1, "this": 0, "next": 1}
_FROM_THEN = {"previous": -1, "following": 1, "next": 1}  # after "the"
_DIRECTIONS = {"later": 1, "after": 1, "afterwards": 1, "earlier": -1, "before": -1, "ago": -1}
_LAST_HOUR = 12  # "she left at 9" tells the hour, and "at 19" her age
_FIRST_UNMARKED_YEAR = 1800  # an earlier one needs a word such as "in" before it
_OLDEST = 120  # years
_A_FEW = 3  # the count in "days later"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii"
_NUMERALS = {numeral: value for value, numeral in enumerate(_ROMAN.split(), 1)}
_ITEM_LETTERS = {letter: value for value, letter in enumerate("abcdefgh", 1)}
_BEFORE_A_TIME = frozenset(("in", "on", "at", "by", "during", "after", "since", "until", "before"))
_BEFORE_A_DATE = _BEFORE_A_TIME | {"last", "next", "early", "late", "mid", "from", "to", "of"}
_HEDGES_OF_YEARS = ("around", "to")  # the last words of those that may stand before a year too
_DECORATION = f"{DASH_BULLETS}{DOT_BULLETS}_#> "
_BULLETS = frozenset((*_DECORATION, "(", "[", "and"))
_OPEN_CLASSES = "nsjvzeg"  # of words: any may end a name, or be a noun for a person
_QUARTERS = ("q1", "q2", "q3", "q4")
# Every time holds a digit or one of these words.
_NEAR_SIGNS = frozenset((*_WEEKDAYS, *_NEAR_DAYS, *_PARTS_OF_DAY, *_FROM_NOW, *_FROM_THEN))
_SIGNS = _NEAR_SIGNS | {*_MONTHS, *_HOURS, *CARDINALS, *ORDINALS, *_NUMERALS, *_QUARTERS, "half"}
_SIGNS |= {*MINUTES_IN, *(f"{unit}s" for unit in MINUTES_IN), "centuries"}
_YEAR = re.compile(r"(1\d|20)\d\d[a-fs]?", re.ASCII)  # "1990s", or "1990b" in a citation
_CLOCK = re.compile(r"([01]?\d|2[0-4])(?:([:.]?)([0-5]\d)(?::[0-5]\d)?)?([ap]m)?", re.ASCII)
_ITEM = re.compile(r"(\d{1,3})(?:\.(\d\d?)|([a-h]))?", re.ASCII)

# Scales from coarse to fine. Others follow.
_SCALES = ("year", "month", "day", "weekday", "age", "days from now", "hour", "part of day")
# Past these gaps a scale has come round again: 11 p.m. is taken to come before 1 a.m.
_WIDEST_GAPS = {"month": 9, "weekday": 4, "hour": 16}


@dataclass(slots=True, unsafe_hash=True)
class Time(Span):
    """A time, with its value on each scale that it names.

    `kind`    example                    `values`
    date      5 March 2020               year 2020, month 3, day 5
    weekday   Monday night               weekday 0, part of day 3
    clock     2:30 p.m.                  hour 14.5, part of day 1
    relative  last year; a week later    days from now -365, years from now -1; days later 7
    age       aged 78                    age 78
    counted   the 87th minute; on lap 3  minutes elapsed 87; lap 3
    step      Secondly; (b); Finally     step 2; step 2; step inf
    """

    kind: str
    values: Mapping[str, float] = field(hash=False)
    is_duration: bool = False  # its number is also a quantity: "after 9 minutes"

    @property
    def is_near_day(self) -> bool:
        """A weekday, or yesterday, today or tomorrow."""
        return self.kind == "weekday" or abs(self.values.get("days from now", inf)) <= 1

    @property
    def is_long_ago(self) -> bool:
        """It is counted back from now, by a week or more."""
        return self.values.get("days from now", 0) <= -len(WEEKDAYS)


def compare(first: Sequence[Time], second: Sequence[Time]) -> int:
    """Return -1 if the first sentence's times are earlier, 1 if later, and otherwise 0.

    The first time of each kind counts, and the coarsest scale on which the two differ decides.
    """
    one, other = _moment(first), _moment(second)
    shared = [scale for scale in (*_SCALES, *sorted(one)) if scale in one and scale in other]
    for scale in shared:
        if gap := one[scale] != other[scale] and one[scale] - other[scale]:
            if scale == "part of day" and abs(gap) == _PARTS_OF_DAY["night"]:
                return 0  # the morning may be the one before the night, or the one after
            wraps = scale == shared[0] and abs(gap) > _WIDEST_GAPS.get(scale, inf)
            return 1 if (gap > 0) != wraps else -1
    return 0


def _moment(times: Sequence[Time]) -> dict[str, float]:
    """A sentence's first value on each scale. Parts of two dates are not mixed."""
    dates = [one for one in times if one.kind == "date"]
    kept = (one for one in reversed(times) if one.kind != "date")
    return {scale: value for one in (*kept, *dates[:1]) for scale, value in one.values.items()}


def with_years(times: Sequence[Sequence[Time]], words: Sequence[list[str]]) -> list[list[Time]]:
    """Add the year of each age, if just one of the sentences gives a year of birth."""
    years = [
        _moment(own).get("year") for own, one in zip(times, words, strict=True) if "born" in one
    ]
    found = [list(own) for own in times]
    if len(years) == 1 and years[0] is not None:
        for own in found:
            for age in [time for time in own if time.kind == "age"]:
                year = years[0] + age.values["age"] + 0.5  # an age spans two years
                own.append(Time(age.start, age.end, "date", {"year": year}))
    return found


def may_have_year(text: str) -> bool:
    """A quick test that is true of every sentence with a year in four digits."""
    return bool(_YEAR.search(text))


def find_times(text: str, tokens: list[str], lower: list[str]) -> tuple[Time, ...]:
    """Return the times from left to right."""
    words = padded(lower)
    found = [step] if (step := _step(text, words)) else []
    for i in [i for i, word in enumerate(lower) if word in _SIGNS or word[0].isdigit()]:
        if words[i] in _NEAR_SIGNS:
            one = _near(words, i)
        else:
            one = _date(words, i) or _clock(words, i) or _numbered(tokens, words, i)
            one = one or _age(words, i) or _counted(words, i)
        if one and _YEAR.fullmatch(words[i]) and is_year_in_name(text, tokens, words, i):
            continue
        if one and not (found and one.start < found[-1].end):
            found.append(one)
    # "Chapter 3:" may open a series.
    unsure = [x for x in found if x.kind in ("date", "clock") or (x.kind == "counted" and x.start)]
    if unsure and (labels := set(find_labels(text, tokens))):
        in_labels = {one.start for one in unsure} & labels
        found = [one for one in found if one.start not in in_labels]
    return tuple(found)


def _date(words: list[str], i: int) -> Time | None:
    if words[i][0].isdigit() and (date := _date_in_digits(words, i)):
        return date
    if _MONTHS.keys().isdisjoint(words[i : i + 5]):
        return _year(words, i)
    day = _day(words, i)
    at = past(words, day[1], "of") if day else i
    if words[at] not in _MONTHS:
        return _year(words, i)
    values, end = {"month": _MONTHS[words[at]]}, at + 1
    after = end + (words[end] == "." and words[at].title() in SHORT_MONTHS)
    if not day and (day := _day(words, past(words, after, "the"))):
        end = after = day[1]
    values |= {"day": day[0]} if day else {}
    if _YEAR.fullmatch(words[at := past(words, after, ",", "of")]):
        values, end = {"year": int(words[at][:4]), **values}, at + 1
    is_verb = words[end - 1] == "may" and is_content_word(words[end])  # "12 may die"
    is_sure = len(values) > 1 and not is_verb
    before = words[i - 1 - (words[i - 1] == "-")]
    if is_sure or words[i] in _ONLY_MONTHS or before in _BEFORE_A_DATE:
        return Time(i, end, "date", values)
    return None


def _day(words: list[str], i: int) -> tuple[int, int] | None:
    """A day of the month, and where it ends."""
    day = ordinal_at(words, i) or (number_at(words, i) if words[i].isdigit() else None)
    return (int(day.value), day.end) if day and 1 <= day.value <= 31 else None


def _date_in_digits(words: list[str], i: int) -> Time | None:
    """Of "3/4/2020", which may be March or April, only the year is known."""
    end = i + 5 if words[i + 1] == words[i + 3] in ("-", "/") else i + 1
    written = "".join(words[i:end])
    has_parts = end > i + 1 or written.count(".") == 2
    if not (has_parts and may_have_year(written) and (days := sorted(days_of(written)))):
        return None
    known = ("year", "month", "day") if len(days) == 1 else ("year",)
    return Time(i, end, "date", {scale: getattr(days[0], scale) for scale in known})


def _year(words: list[str], i: int) -> Time | None:
    if words[i + 1] in ("bc", "bce", "b.c.") and (number := number_at(words, i)):
        return Time(i, i + 2, "date", {"year": -number.value})
    if not _YEAR.fullmatch(words[i]) or words[i - 1] in CURRENCY_SIGNS:
        return None
    if hedge_length(words, i) and words[i - 1] not in _HEDGES_OF_YEARS:
        return None
    year, after = int(words[i][:4]), words[i + 1]
    before = WORDS[words[i - 1] or "."]
    is_subject = before.letter == "." or not before.is_common  # "Brune 1990 proposes"
    counts = is_plural(after) and not (is_subject and WORDS[after].letter == "z")
    is_marked = words[i - 1] in _BEFORE_A_TIME or words[i - 1] in ("the", "its", "")
    is_recent = year >= _FIRST_UNMARKED_YEAR and (is_marked or not counts)
    if is_recent or (not counts and words[i - 1] in _BEFORE_A_DATE):
        is_range = words[i + 1] in ("-", "/") and len(words[i + 2]) == 2 and words[i + 2].isdigit()
        return Time(i, i + 1 + 2 * is_range, "date", {"year": year})
    return None


def _clock(words: list[str], i: int) -> Time | None:
    hour: float | None = _HOURS.get(words[i])
    written, end = words[i], i + 1
    if words[i] in CARDINALS and (number := number_at(words, i)):  # "eleven forty-five"
        minutes = number_at(words, number.end) if words[number.end] in CARDINALS else None
        written = f"{number.value}{minutes.value:02}" if minutes else str(number.value)
        end = (minutes or number).end
    if found := _CLOCK.fullmatch(written):
        hour, half = int(found[1]) + int(found[3] or 0) / 60, found[4]
        if words[end].replace(".", "") in ("am", "pm"):
            half, end = words[end], end + 1
        elif words[end : end + 3] == ["o", "'", "clock"]:
            end += 3
        elif not (half or found[2] == ":" or words[end] in ("gmt", "utc")):
            return None
        hour = hour % 12 + 12 * (half[0] == "p") if half else hour
    if hour is None:
        return None
    part = sum(hour >= last for last in _PART_ENDS)
    return Time(i, end, "clock", {"hour": hour, "part of day": part})


def _near(words: list[str], i: int) -> Time | None:
    """A time that is named from the present or from the last one: "Monday", "the next day"."""
    word, unit = words[i], words[i + 1]
    part = {"part of day": _PARTS_OF_DAY[unit]} if unit in _PARTS_OF_DAY else {}
    if word in _WEEKDAYS:
        return Time(i, i + 1 + len(part), "weekday", {"weekday": _WEEKDAYS[word], **part})
    if word in _NEAR_DAYS:
        return Time(i, i + 1 + len(part), "relative", {"days from now": _NEAR_DAYS[word], **part})
    if word in _PARTS_OF_DAY and words[i - 1] in ("the", "that"):
        return Time(i - 1, i + 1, "clock", {"part of day": _PARTS_OF_DAY[word]})
    days = 1 if part else MINUTES_IN.get(unit, 0) / DAY
    if days >= 1 and word in _FROM_THEN and words[i - 1] == "the":
        return Time(i - 1, i + 2, "relative", {"days later": _FROM_THEN[word] * days, **part})
    if days >= 1 and word in _FROM_NOW:
        steps = _FROM_NOW[word]  # "this year" is no number of days from now
        values: dict[str, float] = {f"{'day' if part else unit}s from now": steps, **part}
        values |= {"days from now": steps * days} if steps else {}
        return Time(i, i + 2, "relative", values)
    return None


def _numbered(tokens: list[str], words: list[str], i: int) -> Time | None:
    """One of a series: "the third lap", "87th-minute", "on day 3", "Part II:", "Q3"."""
    if words[i] in _QUARTERS:
        return _nth(i, i + 1, "quarter", int(words[i][1]))
    if (nth := ordinal_at(words, i)) and words[i - 1] not in ("-", "per", *CARDINALS):
        added = words[nth.end] == "+" and words[nth.end + 1].isdigit()  # "90th+2 minute"
        noun = words[at := past(words, nth.end + 2 * added, "-")]
        is_noun = is_content_word(noun) and (
            LETTERS[noun] not in "ej" or noun in listed("also-noun")
        )
        has_capital = is_noun and tokens[at].istitle() and noun not in MINUTES_IN  # "First Bank"
        is_series = is_noun and not (has_capital or is_plural(noun))
        return _nth(i, at + 1, noun, nth.value) if is_series else None
    start = i - 1 - (words[i - 1] == "#")
    noun, value, end = words[start], _item(words[i]), i + 1
    if words[i] in CARDINALS and (number := number_at(words, i)):
        value, end = number.value, number.end
    if not value or not is_content_word(noun) or is_plural(noun) or noun in _NO_SERIES:
        return None
    if words[i] == "i" and words[i + 1] != ":":
        return None
    is_placed = words[start - 1] in _BEFORE_A_TIME and not is_plural(words[end])
    is_marked = words[end] in (":", ")", "-", ",") and not words[end + 1].isdigit()
    is_marked = is_marked and LETTERS[noun] not in "er"
    if noun == "step" or is_placed or (is_marked and _opens(words, start)):
        return _nth(start, end, noun, value)
    return None


def _nth(start: int, end: int, noun: str, value: float, is_duration: bool = False) -> Time:
    if noun == "century" and not is_duration:
        return Time(start, end, "date", {"year": 100 * (value - 1)})
    if noun == "birthday":
        return Time(start, end, "age", {"age": value})
    values = {"minutes elapsed": value * MINUTES_IN[noun]} if noun in MINUTES_IN else {noun: value}
    return Time(start, end, "step" if noun == "step" else "counted", values, is_duration)


def _age(words: list[str], i: int) -> Time | None:
    if not (number := number_at(words, i)) or number.suffix or number.value > _OLDEST:
        return None
    before, end, unit = words[i - 1], number.end, past(words, number.end, "-")
    minutes = MINUTES_IN.get(singular(words[unit]))
    if minutes and words[old := past(words, unit + 1, "-")] in ("old", "olds"):
        return Time(i, old + 1, "age", {"age": number.value * minutes / MINUTES_IN["year"]})
    is_said = before in ("age", "aged", "ages") or (before == "of" and words[i - 2] == "age")
    is_apposed = before == "," and i > 1 and words[i].isdigit()  # "Ada, 40,", "the pilot, 40,"
    is_implied = (
        (is_apposed and WORDS[words[i - 2]].letter in _OPEN_CLASSES)
        or (before in ("was", "turned") and words[i - 2] in ("he", "she", "i"))
        or (before == "at" and (i == 1 or words[0] in ("he", "she")) and number.value > _LAST_HOUR)
    )
    if is_said or (is_implied and words[end] in (",", ".", ";", "when", "and", "he", "she")):
        return Time(i, end, "age", {"age": number.value})
    return None


def _counted(words: list[str], i: int) -> Time | None:
    """A count from some start, or to an end: "after 9 minutes", "two days ago", "87'"."""
    if number := number_at(words, i):
        start, value, at = i, number.value, past(words, number.end, "-", "an")
        if words[at] == "'" and _opens(words, i):
            return _nth(i, at + 1, "minute", value)
    elif singular(words[i]) in MINUTES_IN:
        start, at = i - (words[i - 1] in ("a", "an")), i
        value = _A_FEW if is_plural(words[i]) else 1
    else:
        return None
    unit, after = singular(words[at]), words[at + 1]
    before = words[start - 1 - (hedge_length(words, start) or words[start - 1] in ("just", "only"))]
    if unit in MINUTES_IN and after in _DIRECTIONS:
        days = _DIRECTIONS[after] * value * MINUTES_IN[unit] / DAY
        scale = "days from now" if after == "ago" else "days later"
        return Time(start, at + 2, "relative", {scale: days}, True)
    is_from_end = after == "from" and words[past(words, at + 2, "the")] in ("end", "time")
    is_left = is_from_end or after in ("left", "remaining") or words[at + 2] == "go"
    if unit in MINUTES_IN and number and is_left:
        minutes = -value * MINUTES_IN[unit]
        return Time(start, at + 2, "counted", {"minutes to the end": minutes}, True)
    is_into = after in ("into", "mark") or words[at + 1 : at + 3] == ["in", ","]
    is_timed = unit in MINUTES_IN and (is_into or before in ("after", "on", "at", "within"))
    is_lap = before == "after" and is_plural(words[at]) and LETTERS[after or "."] != "e"
    if (is_timed and (number or start < i)) or (is_lap and number and after not in ("were", "had")):
        one = _nth(start, at + 1, unit, value, True)
        return replace(one, values={}) if before == "within" else one  # of what, it does not say
    return None


def _opens(words: list[str], i: int) -> bool:
    return i < len(_BULLETS) and _BULLETS.issuperset(words[:i])


def _opens_clause(words: list[str], i: int) -> bool:
    """Tell "he left" and "whisk the eggs" from "quarter sales"."""
    word, following = (WORDS[one or "."] for one in words[i : i + 2])
    return word.letter in "PQv" or (word.may_be_verb and following.letter in "daPQ0")


def _item(word: str) -> float | None:
    """The place in a list of "2", "ii", "2.1" or "2a"."""
    if not (found := _ITEM.fullmatch(word)):
        return _NUMERALS.get(word)
    part = _ITEM_LETTERS[found[3]] if found[3] else int(found[2] or 0)
    return int(found[1]) + part / 100


def _step(text: str, words: list[str]) -> Time | None:
    """The number with which a sentence opens, as an item of a list or as an adverb."""
    i = next(i for i, word in enumerate(words) if word not in _BULLETS)
    word, after = words[i], words[i + 1]
    is_adverb = after in (",", ":", "we", "you", "i", "the", "a", "an") or words[i + 2] == "all"
    value: float | None = None
    if words[(at := past(words, i, "the")) : at + 2] in (["last", "step"], ["final", "step"]):
        return Time(i, at + 2, "step", {"step": inf})
    if word in ("finally", "lastly") or (word == "last" and is_adverb):
        value = inf
    elif word.endswith("ly"):
        value = ORDINALS.get(word[:-2])
    elif nth := ordinal_at(words, i):
        value = nth.value if is_adverb or _opens_clause(words, nth.end) else None
    elif (marker := list_marker(text.lstrip(_DECORATION))) and marker.lastgroup:
        is_item = marker["closed"] or (words[i + 2].isalpha() and words[i + 2] not in MINUTES_IN)
        value = (_item(word) or _ITEM_LETTERS.get(word)) if is_item else None
    return Time(i, i + 1, "step", {"step": value}) if value else None
