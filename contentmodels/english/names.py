"""Names of people, places and organisations, by their capitals and the lexicon."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from contentmodels.english.figures.times import Time, may_have_year
from contentmodels.english.lexicon import WORDS, listed, singular
from contentmodels.english.spans import Span, find_dashes
from contentmodels.english.word_lists import CALENDAR, MONTHS, SHORT_MONTHS, words
from contentmodels.text.abbreviations import TITLES
from contentmodels.text.memo import TokenMemo

_PARTICLES = words("de del della da di du van von der den bin ibn al el la le dos au")
_COMPANIES = words("inc corp co ltd plc llc ag sa nv")
_BODIES = _COMPANIES | words("bank airlines airways group force forces service office news times")
_TITLES = TITLES - {"mt"} | words("miss sir dame")
_SEXES = {"mr": "he", "sir": "he", "mrs": "she", "ms": "she", "miss": "she", "dame": "she"}
_NO_NAMES = CALENDAR | {*SHORT_MONTHS, "I"}
_BEFORE_PLACES = words("in near across outside")
_BEFORE_GOALS = ("p", "o", "e")  # as classes of words: a preposition, or a past form
_COUNTRIES = words("u.s. us usa u.s.a. u.k. uk")
_APPOSITIONS = (",a", ",d", ",w")  # as classes of words
_NO_SHORT_FORMS = _COMPANIES | words("of jr sr ii iii")
_MOST_WORDS = 12
_REMEMBERED_NAMES = 1000
_AUTHORS_REACH = 10  # tokens from a first author to the year
_MOST_TOKENS_IN_CAPITALS = 2  # of a line that may still be only a name

# A token's shape is a letter. A capitalised word is N (no common word), A (an acronym), I (an
# initial), T (a short title), R (a noun for a person), G (for a group or area) or C (another).
# A month is m.
_NAME = re.compile(
    rf"(?:[TIS]\.?|a\.|p-?(?=[NC])){{0,4}}+[NARGC](?!t)"
    rf"(?:(?:(?<!A)-(?:p-)?|&|(?<=[NC])q[pNRGC]{{1,3}}q|(?<=[GR])od?|(?<=[NC])'(?=G)|(?:I'|[TISa]\.?|p-?){{0,4}}+)[NARGC])"
    rf"{{0,{_MOST_WORDS}}}"
)
_MARK_SHAPES = {"of": "o", "the": "d", "'s": "'", "'t": "t", '"': "q", ".": ".", "-": "-", "&": "&"}

Times = Callable[[], Sequence[Time]]  # few sentences need theirs for their names


@dataclass(slots=True, unsafe_hash=True)
class Name(Span):
    """A name without the title before it. `words` are in lower case, less marks and particles.

    `kind` is person, place, organisation, nationality, or "" where that cannot be told. A name
    `is_described` by a title or role before it, or by an apposition after it. `pronoun` is "he" or
    "she" where a title or a given name tells.
    """

    words: tuple[str, ...]
    kind: str = ""
    is_described: bool = False
    pronoun: str = ""

    @property
    def key(self) -> str:
        return " ".join(self.words)

    @property
    def short_forms(self) -> frozenset[str]:
        """The keys by which a text may go on: a surname, a first word, an acronym."""
        return _short_forms(self.words, self.kind) if len(self.words) > 1 else frozenset()


@lru_cache(maxsize=_REMEMBERED_NAMES)
def _short_forms(parts: tuple[str, ...], kind: str) -> frozenset[str]:
    full = [word for word in parts if word not in _NO_SHORT_FORMS]
    if not full or kind == "nationality":
        return frozenset()
    if kind == "person":
        return frozenset((full[0], full[-1]))
    acronyms = {"".join(word[0] for word in one) for one in (full, parts) if len(one) > 1}
    ends = () if kind == "place" else (full[0], full[-1])
    return frozenset((*acronyms, *ends))


def _shape(token: str) -> str:
    word, lower = WORDS[token], token.lower()
    if not token[0].isupper():
        return _MARK_SHAPES.get(token) or ("p" if token in _PARTICLES else "x")
    if token in _NO_NAMES:
        return "m" if token in MONTHS else "x"
    if token.isupper():
        return "A" if len(token) > 1 else "a" if token == "A" else "I"
    if lower in _TITLES or lower in ("st", "mt", "ft"):
        return "T" if lower in _TITLES else "S"
    if lower in _PARTICLES:
        return "p"
    if not word.is_common or lower in listed("man", "woman"):
        return "C" if word.is_common else "N"
    if word.letter not in "nsjvzeg0":
        return "x"
    return {"person": "R", "group": "G", "area": "G"}.get(word.kind, "C")


def _uncased_shape(token: str) -> str:
    """Where capitals tell nothing, only the lexicon's own names are found."""
    names = listed("place", "nationality", "organisation", "man", "woman", "surname")
    is_listed = token.lower() in names and token.title() not in _NO_NAMES
    return "N" if is_listed and not WORDS[token].is_common else "x"


_SHAPES, _UNCASED_SHAPES = TokenMemo(_shape), TokenMemo(_uncased_shape)


def find_names(
    text: str,
    tokens: list[str],
    lower: list[str],
    letters: str,
    attributions: Sequence[int],
    times: Times,
) -> Iterator[Name]:
    """`letters` has each token's class, as `lexicon.py` describes."""
    shapes = _shapes(text, tokens, lower, letters, times)
    for run in _NAME.finditer(shapes):
        start, end = run.span()
        if shapes[start] in "CRG" and _only_opens(lower, letters, start, end, times):
            if not (rest := _NAME.search(shapes, start + 1, end)):
                continue
            start = rest.start()
        title = _last_title(lower, shapes, start, end) if end - start > 1 else None
        if title is None:
            if not _is_role(lower, shapes, start, end):
                speaks = end in attributions and lower[end] != "according"
                yield _name(lower, letters, shapes, start, end, speaks)
            continue
        for part in _NAME.finditer(shapes[start:title].replace("R", "x").replace("T", "x")):
            if part[0].strip("CG"):  # "French President ...", "Bank of Kesh Governor ..."
                yield _name(lower, letters, shapes, start + part.start(), start + part.end())
        first = title + 1 + (shapes[title + 1] == ".")
        pronoun = _SEXES.get(lower[title]) or _pronoun(lower[first])
        is_described = lower[title] not in _SEXES or letters[end : end + 2] in _APPOSITIONS
        yield Name(first, end, _words(lower, shapes, first, end), "person", is_described, pronoun)


def find_places(names: list[Name], classes: str, speakers: Sequence[Span]) -> list[Name]:
    """The places, and then each name of unknown kind that may be one: "struck Orlen"."""
    unknown = [
        one for one in names if not one.kind and classes[: one.start].endswith(_BEFORE_GOALS)
    ]
    silent = [one for one in unknown if not any(map(one.overlaps, speakers))]
    return [one for one in names if one.kind == "place"] + silent


def _shapes(text: str, tokens: list[str], lower: list[str], letters: str, times: Times) -> str:
    is_shouted = text.isupper() and len(tokens) > _MOST_TOKENS_IN_CAPITALS
    is_headline = "x" in letters and not any(map(str.islower, tokens))
    is_cased = tokens != lower and not is_shouted and not is_headline
    shapes = "".join((_SHAPES if is_cased else _UNCASED_SHAPES).each(tokens))
    if "m" in shapes:
        shapes = "".join(
            [
                "N" if _is_month_in_name(lower, shapes, at, times) else one
                for at, one in enumerate(shapes)
            ]
        )
    if any(shape + "-" in shapes for shape in "NRGCp"):
        for at in find_dashes(text, tokens):
            shapes = f"{shapes[:at]}x{shapes[at + 1 :]}"
    return shapes


def _is_month_in_name(lower: list[str], shapes: str, at: int, times: Times) -> bool:
    """Tell "Theresa May" and "April Jones" from "in Virginia May 5"."""
    if shapes[at] != "m":
        return False
    is_surname = shapes[at - 1 : at] == "N" and _pronoun(lower[at - 1])
    has_surname = shapes[at + 1 : at + 2] == "N" and lower[at + 1] in listed("surname")
    is_given = has_surname and _pronoun(lower[at])
    return bool(is_surname or is_given) and not any(map(Span(at, at + 1).overlaps, times()))


def _only_opens(lower: list[str], letters: str, start: int, end: int, times: Times) -> bool:
    """Tell whether a common word has its capital only for opening a sentence or a quotation."""
    if start and letters[start - 1] not in '";-':
        return False
    word = lower[start]
    if end - start > 1:
        is_modifier = letters[start] in "njv" and WORDS[word].kind != "time"
        return not (is_modifier or _pronoun(word) or "_".join(lower[start:end]) in listed("place"))
    if lower[end : end + 2] == ["et", "al"]:
        return False
    is_before_verb = letters[end : end + 1] in ("e", "x", "z", "'")
    is_subject = is_before_verb or _is_dated(lower, end, times)
    is_person = letters[start] != "s" and (word in listed("surname") or bool(_pronoun(word)))
    return not (is_subject and (is_person or word in listed("place")))


def _is_dated(lower: list[str], end: int, times: Times) -> bool:
    """Tell whether a year follows at once, as in "Green (1992)" and "Green and Orrel 1992"."""
    following = lower[end : end + _AUTHORS_REACH]
    while following[:1] in ([","], ["and"], ["&"]) and "".join(following[1:2]).isalpha():
        step = 1 + (following[1] != "and")
        following, end = following[step:], end + step
    may_follow = may_have_year(" ".join(following[:2]))
    return may_follow and any(0 <= one.start - end < 2 and "year" in one.values for one in times())


def _last_title(lower: list[str], shapes: str, start: int, end: int) -> int | None:
    """The place of the last title or role that a person's name follows."""
    for at in range(end - 2, start - 1, -1):
        if shapes[at] == "T" and shapes[at + 1 : end].strip("."):
            return at
        is_role = shapes[at] == "R" or (shapes[at - 2 : at] == "Ro" and shapes[at] != "N")
        follows_given_name = at > start and _pronoun(lower[at - 1])
        is_next_a_name = shapes[at + 1] in "NIp" or _pronoun(lower[at + 1])
        if is_role and is_next_a_name and shapes[end - 1] != "G" and not follows_given_name:
            return at
    return None


def _is_role(lower: list[str], shapes: str, start: int, end: int) -> bool:
    """Tell an office that stands alone, "Prime Minister", from a surname that is also a noun."""
    if shapes[end - 1] != "R" or shapes[start:end].strip("RCG") or _pronoun(lower[start]):
        return False
    is_phrase = end - start > 1 or shapes[start - 1] == "d"
    return is_phrase and lower[end - 1] not in listed("surname")


def _pronoun(given_name: str) -> str:
    return "he" if given_name in listed("man") else "she" if given_name in listed("woman") else ""


def _words(lower: list[str], shapes: str, start: int, end: int) -> tuple[str, ...]:
    return tuple([lower[at] for at in range(start, end) if shapes[at] not in ".-&'pdq"])


def _name(
    lower: list[str], letters: str, shapes: str, start: int, end: int, speaks: bool = False
) -> Name:
    parts = _words(lower, shapes, start, end)
    before, after = lower[start - 1] if start else "", lower[end : end + 2]
    if before == "of" and start > 1 and WORDS[lower[start - 2]].kind == "area":
        before = "in"  # "the town of Kesh" tells as much as "in Kesh"
    kind = _kind(parts, shapes[start:end], before, after, speaks)
    has_role = WORDS[before].kind in ("person", "group", "area") if before else False
    is_described = has_role or letters[end : end + 2] in _APPOSITIONS
    pronoun = _pronoun(parts[0]) if kind == "person" else ""
    return Name(start, end, parts, kind, is_described, pronoun)


def _kind(parts: tuple[str, ...], shape: str, before: str, after: list[str], speaks: bool) -> str:
    """By the lexicon, then by the name's own words, then by the words beside it."""
    key, head = "_".join(parts), parts[parts.index("of") - 1 if "of" in parts else -1]
    has_role = bool(before) and WORDS[before].kind == "person"
    is_surname = has_role and key in listed("surname")
    if key in _COUNTRIES or (key in listed("place") and not is_surname):
        return "place"
    has_given_name = bool(_pronoun(parts[0])) or "I" in shape
    head_kind = "group" if head in _BODIES else WORDS[head].kind
    may_be_surname = head_kind not in ("group", "area") or head in listed("surname")
    if has_given_name and may_be_surname and len(parts) > 1 and before != "the":
        return "person"
    if not listed("nationality").isdisjoint((head, singular(head))):
        return "nationality"
    if head_kind == "group" or shape == "A" or key in listed("organisation"):
        return "organisation"
    if head_kind == "area" or shape[0] == "S" or before in _BEFORE_PLACES:
        return "place"
    if len(parts) == 2 and (parts[1] in listed("place") or WORDS[parts[0]].kind == "area"):
        return "place"
    acts = after == [",", "who"] or (shape == "NN" and speaks)
    is_listed = has_given_name or (head in listed("surname") and shape[0] != "C")
    return "person" if before != "the" and (acts or has_role or is_listed) else ""
