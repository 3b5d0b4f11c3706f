"""The quantities of a sentence, with value and unit: not its dates, ages or labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from contentmodels.english.figures import units
from contentmodels.english.figures.labels import find_labels, is_part_of_name
from contentmodels.english.figures.numbers import (
    NUMBER_WORDS,
    SCALES,
    hedge_length,
    number_at,
    padded,
    past,
    tidy,
)
from contentmodels.english.figures.times import Time
from contentmodels.english.lexicon import is_plural, singular
from contentmodels.english.noun_phrases import NounPhrase, phrase_at
from contentmodels.english.spans import Span

MAX_MAGNITUDE = 10

_VAGUE = frozenset(("several", "tens", "dozens", "scores", "hundreds", "thousands", "millions"))
_VAGUE |= {"billions", *SCALES}  # a scale is vague with no number before it: "a few hundred"
_NOBODY = frozenset(("nobody", "noone"))
_MAGNITUDES = {f"m{whole}" for whole in range(10)}  # the first token of "M6.5"
_SIGNS = NUMBER_WORDS | _VAGUE | _NOBODY | _MAGNITUDES
_BEFORE_PRONOUN_ONE = frozenset(("the", "this", "any", "each", "which", "every", "no"))
_QUAKE_REACH = 100  # tokens from a bare magnitude to the word that shows it to be one
_MONEY_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9}  # "$3m", whereas "3m" is a length


@dataclass(slots=True, unsafe_hash=True)
class Quantity(Span):
    """A number with its hedge and its unit: "at least 40 people", "$2.5 million".

    `value` is None for "dozens" and for a range. `kind` is "count", "money", "percent" or
    "measure". `unit` is singular and in lower case, or "" if none is named.
    """

    value: int | float | None
    kind: str
    unit: str
    hedged: bool
    number_start: int
    number_end: int


def may_have_quantities(lower: list[str]) -> bool:
    """A quick test that is true of every sentence with a quantity."""
    return not _SIGNS.isdisjoint(lower) or any(word[0].isdigit() for word in lower)


def find_quantities(
    text: str,
    tokens: list[str],
    lower: list[str],
    times: Sequence[Time],
    classes: str,
    phrases: Sequence[NounPhrase],
) -> tuple[Quantity, ...]:
    """Return the quantities from left to right. "After 9 minutes" is a time and a quantity too."""
    words, found, end = padded(lower), [], 0
    taken = {i for one in times if not one.is_duration for i in range(one.start, one.end)}
    taken.update(find_labels(text, tokens))
    taken.update(i for i, one in enumerate(classes) if one == "N" and lower[i].isalpha())
    for i, word in enumerate(lower):
        if word in _SIGNS or word[0].isdigit() or (word == "a" and words[i + 1] in _SIGNS):
            one = _quantity_at(text, words, phrases, i) if i >= end and i not in taken else None
            if one and one.start >= end:
                end = one.end
                found += [] if _counts_nothing(text, words, one) else [one]
    return tuple(found)


def _quantity_at(
    text: str, words: list[str], phrases: Sequence[NounPhrase], i: int
) -> Quantity | None:
    if words[i] in _MAGNITUDES and words[i + 1] == "." and words[i + 2].isdecimal():
        magnitude = float(f"{words[i][1]}.{words[i + 2]}")
        return Quantity(i, i + 3, magnitude, "measure", "magnitude", False, i, i + 3)
    if words[i] in _NOBODY or (words[i] == "one" and words[i - 1 - (words[i - 1] == "-")] == "no"):
        start = i if words[i] in _NOBODY else i - 1 - (words[i - 1] == "-")
        return Quantity(start, i + 1, 0, "count", "person", False, start, i + 1)
    if not (number := _value_at(words, i)):
        return None
    value, number_end, suffix = number
    start = i - (words[i - 1] == ".")  # "Rs. 450"
    if words[start - 1] in units.CURRENCY_SIGNS:
        kind, unit, start, end = "money", words[start - 1], start - 1, number_end
        if scale := _MONEY_SCALES.get(suffix or words[end]):
            value, end = value and tidy(value * scale), end + (not suffix)
        start -= words[start - 1] in ("us", "c", "hk", "nz")
    elif suffix and suffix not in units.MEASURES and suffix != "k":
        return None  # "87th", "3D"
    else:
        start, (kind, unit, end) = i, unit_at(words, phrases, number_end, suffix, value == 1)
        whole, _, decimals = words[i].partition(".")
        is_dotted = kind == "count" and unit and len(decimals) == 3 and whole != "0"
        if value and (suffix == "k" or (is_dotted and number_end == i + 1)):  # "1.200 people"
            value = tidy(value * 1000)
        if (
            kind == "count"
            and words[i][0].isdigit()
            and (scale_span := _magnitude(words, i, value))
        ):
            (start, end), kind, unit = scale_span, "measure", "magnitude"
    if value and (words[i - 1] == "minus" or (words[i - 1] == "-" and f" -{words[i]}" in text)):
        value, start = -value, i - 1
    hedge = hedge_length(words, start)
    return Quantity(start - hedge, end, value, kind, unit, bool(hedge), i, number_end)


def _value_at(words: list[str], i: int) -> tuple[int | float | None, int, str] | None:
    """A number's value, its end and its suffix. What is vague, or a range, has no value."""
    if number := number_at(words, i):
        is_change = words[i - 1 - (words[i - 1] in units.CURRENCY_SIGNS)] in ("from", "by")
        joins = (
            ("-", "and") if words[i - 1] == "between" else ("-", "or", "" if is_change else "to")
        )
        upper = number_at(words, number.end + 1) if words[number.end] in joins else None
        if upper and (upper.value > number.value or words[number.end] == "-"):
            return None, upper.end, upper.suffix
        return number.value, number.end, number.suffix
    end = i
    while words[end] in _VAGUE:
        end = past(words, end + 1, "of")
    return (None, end, "") if end > i else None


def unit_at(
    words: list[str],
    phrases: Sequence[NounPhrase],
    end: int,
    suffix: str = "",
    is_one: bool = False,
) -> tuple[str, str, int]:
    """The kind and the unit of a number that ends at `end`, and where the unit ends."""
    if suffix in units.MEASURES:
        return "measure", suffix, end
    at = past(words, end, "-", "square", "cubic", "an", "a" if words[end - 1] == "half" else "an")
    if words[at] in units.PERCENT or words[at : at + 2] == ["per", "cent"]:
        return "percent", "%", at + 1 + (words[at] == "per")
    if singular(words[at]) in units.MEASURES:
        return "measure", singular(words[at]), at + 1
    head = _counted_noun(words, phrases, past(words, end, "more", "other"), is_one)
    if head is None:
        return "count", "", end
    noun = singular(words[head])
    if noun not in units.CURRENCIES:
        return "count", noun, head + 1
    return "measure" if words[head : head + 2] == ["pounds", "of"] else "money", noun, head + 1


def _counted_noun(
    words: list[str], phrases: Sequence[NounPhrase], first: int, is_one: bool
) -> int | None:
    """In the phrase at `first`: a currency, or the last plural; after "one", the head."""
    if words[first] in units.CURRENCIES:
        return first
    phrase = phrase_at(phrases, first)
    if phrase is None or (phrase.start == first and phrase.determiner):
        return None
    counted = phrase.head if is_one else None
    for at in range(first, phrase.end):
        if words[at] in units.CURRENCIES:
            return at
        if words[at] in NUMBER_WORDS or words[at][0].isdigit():  # "two 40 foot pines"
            return None
        counted = at if is_plural(words[at]) else counted
    return counted


def _magnitude(words: list[str], i: int, value: float | None) -> tuple[int, int] | None:
    """The span of "magnitude of 6.1", "6.1 on the Richter scale", or a quake's bare "6.1"."""
    if words[after := past(words, i + 1, "-", "in", "on", "the")] in ("magnitude", "richter"):
        return i, past(words, after + 1, "scale")
    before = i - 1 - (words[i - 1] in ("-", "of"))
    if words[before] == "magnitude":
        return before, i + 1
    if not ("." in words[i] and 0 < (value or 0) < MAX_MAGNITUDE):
        return None
    near = words[max(i - _QUAKE_REACH, 0) : i + _QUAKE_REACH]
    return None if units.OF_QUAKES.isdisjoint(near) else (i, i + 1)


def _counts_nothing(text: str, words: list[str], one: Quantity) -> bool:
    """Tell a label, or the pronoun in "the one", from a quantity."""
    i = one.number_start
    if one.kind != "count" or one.hedged or one.value == 0:
        return False
    if words[i] == "one":
        return words[i - 1] in _BEFORE_PRONOUN_ONE or words[i + 1] in ("another", "'s")
    return is_part_of_name(text, words, i, bool(one.unit))
