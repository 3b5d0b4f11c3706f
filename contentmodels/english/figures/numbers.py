"""Numbers in digits or in words, each read whole. `quantities` and `times` say what they count.

The functions take a sentence's `padded` lower-case tokens, and the place at which to read.
"""

import re
from dataclasses import dataclass

from contentmodels.english.spans import Span

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_ORDINAL = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"""
_VALUES = (*range(20), *range(20, 100, 10))
CARDINALS = dict(zip(_SMALL.split(), _VALUES, strict=True))
ORDINALS = dict(zip(_ORDINAL.split(), _VALUES, strict=True))
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "crore": 10**7}
SCALES |= {"lakhs": 10**5, "crores": 10**7, "trillion": 10**12}
SCALES |= dict.fromkeys(("million", "mln", "mn"), 10**6)
SCALES |= dict.fromkeys(("billion", "bln", "bn"), 10**9)
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "tenth": 10}
_PARTS |= {f"{word}s": parts for word, parts in _PARTS.items()}
# Every number in words holds one of these.
NUMBER_WORDS = frozenset((*CARDINALS, *SCALES, *_PARTS))

_HEDGES = """at least,at most,more than,over,about,around,some,nearly,almost,roughly,up to,close to
,approximately,as many as,an estimated,fewer than,less than,upwards of"""
_HEDGE_WORDS = frozenset(tuple(hedge.split()) for hedge in _HEDGES.split(","))
_DIGITS = re.compile(
    r"(?:(?P<plain>(?:\d{1,15}|\d{1,3}(?:,\d{2,3}){0,4},\d{3})(?:\.\d{1,9})?)"
    r"|(?P<comma>\d{1,9},\d\d?)|(?P<dotted>\d{1,3}(?:\.\d{3}){2,4}))(?P<suffix>[a-z]*)",
    re.ASCII,
)
_GROUP = re.compile(r"\d{3}(?:[.,]\d\d?)?", re.ASCII)
_MOST_GROUPS = 4
_PADDING = [""] * 8  # more than any finder looks ahead or back


@dataclass(slots=True, unsafe_hash=True)
class Number(Span):
    """`suffix` holds the letters that are joined to the digits, as in "5km" and "87th"."""

    value: int | float
    suffix: str = ""


def padded(lower: list[str]) -> list[str]:
    """Add empty tokens, so that a look past either end of the sentence finds ""."""
    return lower + _PADDING


def past(words: list[str], i: int, *optional: str) -> int:
    """Step from i over those of the optional words that stand there, in the order given."""
    for word in optional:
        i += words[i] == word
    return i


def tidy(value: float) -> int | float:
    """Return a whole number as an int, and any other without the noise of arithmetic."""
    value = round(value, 6)
    return int(value) if value == int(value) else value


def hedge_length(words: list[str], i: int) -> int:
    """The number of tokens in a hedge that ends before i, such as "at least"; 0 for none."""
    return next((n for n in (3, 2, 1) if tuple(words[i - n : i]) in _HEDGE_WORDS), 0)


def number_at(words: list[str], i: int) -> Number | None:
    """Read "1,20,000", "2.5 lakh", "two hundred and six" or "a quarter of a million"."""
    if not (words[i][:1].isdigit() or words[i] in CARDINALS or words[i] in ("a", "half")):
        return None
    first = _fraction(words, i) or _in_digits(words, i) or _in_words(words, i)
    if first is None and words[i] == "a" and words[i + 1] in SCALES:
        first = Number(i, i + 1, 1)
    if first is None or (first.suffix and first.suffix not in SCALES):
        return first
    total, group, end = 0.0, first.value * SCALES.get(first.suffix, 1), first.end
    if part := _fraction(words, past(words, end, "-", "and", "-")):  # "one and a half", "1 1/2"
        joined = "and" in words[end : part.start] or words[part.start].isdigit()
        group, end = (group + part.value, part.end) if joined else (group, end)
    largest = 0
    while scale := SCALES.get(words[at := past(words, end, "-", "of", "a")]):
        end, largest = at + 1, max(largest, scale)
        if scale < SCALES["thousand"]:
            group *= scale
        else:  # it closes a group, as in "two thousand | three hundred"
            total, group = (total + group * scale if group else total * scale), 0
        rest = _in_words(words, past(words, end, "and"))
        if words[end : end + 3] == ["and", "a", "half"]:
            group, end = group + scale / 2, end + 3
        elif rest and SCALES.get(words[rest.end]) not in (scale, largest):
            group, end = group + rest.value, rest.end
        if total + group > SCALES["trillion"] ** 2:
            return None
    return Number(i, end, tidy(total + group))


def ordinal_at(words: list[str], i: int) -> Number | None:
    """Read "87th", "third" or "twenty-first"."""
    if (digits := _in_digits(words, i)) and digits.suffix in ("st", "nd", "rd", "th"):
        return digits
    tens = CARDINALS[words[i]] if words[i] in CARDINALS and words[i].endswith("ty") else 0
    at = past(words, i + 1, "-") if tens else i
    return Number(i, at + 1, tens + ORDINALS[words[at]]) if words[at] in ORDINALS else None


def _in_digits(words: list[str], i: int) -> Number | None:
    end = i + 1
    while len(words[end - 1]) <= 3 and words[end - 1].isdigit() and end - i < _MOST_GROUPS:
        if not _GROUP.fullmatch(words[end]):  # "10 000"
            break
        end += 1
    if not (found := _DIGITS.fullmatch("".join(words[i:end]))):
        return None
    if found["plain"]:
        digits = found["plain"].replace(",", "")
    else:  # as on the Continent: "1.200.000" and "4,50"
        digits = (found["dotted"] or found["comma"]).replace(".", "").replace(",", ".")
    return Number(i, end, tidy(float(digits)), found["suffix"])


def _in_words(words: list[str], i: int) -> Number | None:
    """A number below a hundred."""
    if (value := CARDINALS.get(words[i])) is None:
        return None
    at = past(words, i + 1, "-")
    if value >= 20 and 0 < (units := CARDINALS.get(words[at], 0)) < 10:
        return Number(i, at + 1, value + units)
    return Number(i, i + 1, value)


def _fraction(words: list[str], i: int) -> Number | None:
    """Read "3/4", "half" or "two-thirds". "A third" and "two quarters" need an "of"."""
    if words[i + 1] in ("/", "⁄") and words[i + 3] != "/":
        above, below = _in_digits(words, i), _in_digits(words, i + 2)
        if above and below and above.value < below.value:
            return Number(i, below.end, above.value / below.value)
        if above and below and below.value and words[i + 1] == "⁄":  # the tokens of "2½"
            whole, part = divmod(above.value, 10)
            return Number(i, below.end, whole + part / below.value)
    if words[i] == "half" and words[past(words, i + 1, "-")] in ("of", "a", "an", "the", *SCALES):
        return Number(i, i + 1, 0.5)
    count, at = 1 if words[i] == "a" else CARDINALS.get(words[i], 0), past(words, i + 1, "-")
    if not 0 < count < _PARTS.get(words[at], 0):
        return None
    is_share = at > i + 1 or words[at] == "half" or words[at + 1] in ("of", *SCALES)
    return Number(i, at + 1, count / _PARTS[words[at]]) if is_share else None
