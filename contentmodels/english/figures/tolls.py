"""What a quantity counts: the dead, the injured and their like, or a quake's magnitude or depth.

A count takes its kind from the verb before it ("killing 12"), the words after it ("12 people were
hurt"), or a running total that it completes ("the toll rose to 12").
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from contentmodels.english.figures.numbers import padded, past
from contentmodels.english.figures.quantities import MAX_MAGNITUDE, Quantity
from contentmodels.english.figures.units import OF_QUAKES
from contentmodels.english.lexicon import WORDS
from contentmodels.english.noun_phrases import NounPhrase
from contentmodels.english.spans import Span
from contentmodels.english.verbs import Verb
from contentmodels.english.word_lists import words

# For each kind of count: the words that take it as their object, and those that follow it.
_CUES = {
    "deaths": (
        "kill kills killed killing murdered massacred drowning deaths death bodies lives",
        "killed dead die died dies death deaths fatalities fatally perished drowned slain murdered "
        "bodies lives",
    ),
    "injured": (
        "injure injures injured injuring wounds wounded wounding hurt hurting",
        "injured wounded hurt injuries hospitalized hospitalised",
    ),
    "missing": ("searching", "missing unaccounted"),
    "homeless": ("displaced displacing", "homeless displaced"),
    "evacuated": ("evacuated evacuating evacuation", "evacuated evacuees"),
    "rescued": ("rescued rescuing", "rescued survived survivors"),
    "arrested": ("arrested arresting detained detaining arrest", "arrested detained arrests"),
    "infected": ("infected infecting sickened sickening", "infected sickened infections ill"),
    "aboard": ("carrying", "aboard onboard"),
}
_BEFORE = {word: kind for kind, (cues, _) in _CUES.items() for word in cues.split()}
_AFTER = {word: kind for kind, (_, cues) in _CUES.items() for word in cues.split()}
# A sentence with a figure of a kind holds one of these words.
SIGNS = {kind: words(" ".join(cues)) for kind, cues in _CUES.items()}
SIGNS["deaths"] |= {"toll"}
SIGNS["magnitude"] = OF_QUAKES
SIGNS["depth"] = words("depth deep")
MEASURES = ("magnitude", "depth")
CASUALTIES = ("deaths", "injured", "missing")
TRACKED = (*CASUALTIES, "magnitude")  # a summary gives one value of each, and an update any change

ANYONE = frozenset(("", "person", "other", "victim", "life", "body", "death", "fatality"))
# These are no nouns for a person, and yet a number before them counts people.
_OF_PEOPLE = words("troop crew staff personnel police injury arrest infection")
_LINKS = words("confirmed reported found believed presumed feared left known thought remained shot")
_LINKS |= words("crushed burned suffered lost listed declared pronounced fell")
_LOSSES = words("claimed claiming claims cost costing lost loss took taken")  # of lives
_BEFORE_A_TOTAL = words(
    "to at is was of now reached passed surpassed topped exceeds exceeded hit :"
)
_MARKS = (",", "-", "(", ")")
_REACH = 30  # tokens from a count to the word that gives its kind
_JOINT_REACH = 5  # tokens between two counts that are added: "9 aboard the plane and 2 others"
_MAX_TOKENS = 400  # of a sentence that is read
_LEAST_ROUNDED = 100  # "at least 20" is a count, and no rounding of 22
_ROUNDING = 0.15  # "more than 200" agrees with any figure that is within this share of it


@dataclass(slots=True, unsafe_hash=True)
class Statement(Span):
    """A figure of a `kind`, such as "deaths". The span is the quantity's.

    `group` is who was counted, such as "soldier", or "" for people in general. `cue` is the token
    that gives the kind. `value` is None for "dozens".
    """

    kind: str
    value: int | float | None
    cue: int
    group: str = ""
    hedged: bool = False
    is_total: bool = False  # a running total: "the toll rose to 40"
    sentence: int = 0  # its number in a text, for whoever collects the figures of several

    @property
    def phrase(self) -> Span:
        """The quantity and its cue."""
        return Span(min(self.start, self.cue), max(self.end, self.cue + 1))

    @property
    def is_rounded(self) -> bool:
        return self.hedged and (self.value or 0) >= _LEAST_ROUNDED and (self.value or 0) % 10 == 0

    def agrees_with(self, other: "Statement") -> bool:
        """Tell whether the values are equal, or one is a rounding of the other."""
        if self.value is None or other.value is None or self.value == other.value:
            return True
        rounded = self.is_rounded or other.is_rounded
        return rounded and abs(self.value - other.value) <= _ROUNDING * min(self.value, other.value)


def may_have_figure(lower: list[str], kind: str) -> bool:
    """A quick test that is true of every sentence with a figure of a kind."""
    return not SIGNS[kind].isdisjoint(lower) and len(lower) <= _MAX_TOKENS


def find_measures(lower: list[str], quantities: Sequence[Quantity], kind: str) -> list[Statement]:
    """A sentence's magnitudes, or its depths."""
    cued = ((one, _measure_cue(lower, one, kind)) for one in quantities)
    return [
        Statement(one.start, one.end, kind, one.value, cue, hedged=one.hedged)
        for one, cue in cued
        if cue is not None
    ]


def _measure_cue(lower: list[str], one: Quantity, kind: str) -> int | None:
    if kind == "magnitude":
        return one.start if one.unit == kind and 0 < (one.value or 0) < MAX_MAGNITUDE else None
    near = range(max(one.start - 2, 0), min(one.end + 1, len(lower)))
    return next((i for i in near if one.kind == "measure" and lower[i] in SIGNS[kind]), None)


def find_counts(
    lower: list[str],
    classes: str,
    quantities: Sequence[Quantity],
    phrases: Sequence[NounPhrase],
    negations: Sequence[Span],
    verbs: Sequence[Verb],
    verb_forms: set[int],
) -> list[Statement]:
    """Every count of people, with the kind "" where none is told. "And" adds two up."""
    people = _people(lower, classes, quantities, phrases)
    marked = ("V" if at in verb_forms and c not in "xbrg" else c for at, c in enumerate(classes))
    classes = "".join(marked) + "."  # V is a verb that ends a count's words: "4 officers involved"
    lower = padded(lower)
    starts, denials = {one.start for one in people}, {one.start for one in negations}
    passives = {one.end - 1 for one in verbs if one.is_passive}
    counts: list[Statement] = []
    for one in people:
        total = _total_before(lower, one) if one.unit in ANYONE else None
        before = _cue_before(lower, one)
        after = _cue_after(lower, classes, one, starts, denials, passives)
        is_next = after and after[0] == one.number_end and after[1] != "aboard"  # "9 dead 4 hurt"
        cue, kind = (after if is_next else before or after) or total or (one.start, "")
        group = "" if one.unit in ANYONE else one.unit
        count = Statement(one.start, one.end, kind, one.value, cue, group, one.hedged)
        if total and total[1] == kind:
            count = replace(count, cue=total[0], is_total=True)
        while counts and (both := _joined(lower, classes, counts[-1], count)):
            counts.pop()
            count = both
        counts.append(count)
    return counts


def _people(
    lower: list[str], classes: str, quantities: Sequence[Quantity], phrases: Sequence[NounPhrase]
) -> list[Quantity]:
    """The quantities that may count people, with "a soldier" and "the pilot" as one each."""
    found = [
        one
        for one in quantities
        if one.kind == "count" and not (one.value or 0) % 1 and _is_person(classes, one)
        if lower[one.start - 1] != "including"
    ]
    for phrase in phrases:
        start, end, noun = phrase.start, phrase.end, lower[phrase.head]
        is_one = lower[start] in ("a", "an", "the") and classes[phrase.head] == "n"
        is_person = WORDS[noun].kind == "person" or noun in _OF_PEOPLE
        is_owner = classes.startswith("'", end)
        if is_one and is_person and not (is_owner or any(map(phrase.overlaps, found))):
            found.append(Quantity(start, end, 1, "count", noun, False, start, start + 1))
    return sorted(found, key=lambda one: one.start)


def _is_person(classes: str, one: Quantity) -> bool:
    is_listed = one.unit in ANYONE or one.unit in _OF_PEOPLE
    return is_listed or classes[one.end - 1] == "N" or WORDS[one.unit].kind == "person"


def _kind(cues: dict[str, str], lower: list[str], i: int) -> str:
    return "" if lower[i] == "lives" and _LOSSES.isdisjoint(lower) else cues.get(lower[i], "")


def _cue_before(lower: list[str], one: Quantity) -> tuple[int, str] | None:
    i = one.start - 1
    while lower[i] in ("all", "the", "of", "for", "another", "only", "a", "further", "total"):
        i -= 1
    if lower[i - 1 : i + 1] == ["shot", "dead"]:
        return i - 1, "deaths"
    return (i, kind) if (kind := _kind(_BEFORE, lower, i)) else None


def _cue_after(
    lower: list[str],
    classes: str,
    one: Quantity,
    starts: set[int],
    denials: set[int],
    passives: set[int],
) -> tuple[int, str] | None:
    """Read on, past any aside, until the clause ends, is denied or starts another count."""
    in_aside, found = False, None
    whole = past(lower, one.end + 1, "the", "its") if lower[one.end] == "of" else None
    for i in range(one.number_end, min(one.end + _REACH, len(classes) - 1)):
        if i >= one.end and lower[i] in _MARKS:
            in_aside = not (classes[i + 1] == "x" or lower[i + 1] in ("died", "dead"))
        elif in_aside:
            continue
        elif kind := _kind(_AFTER, lower, i):
            has_object = i + 1 in starts or classes[i + 1] in "dQs"
            if lower[i] in _BEFORE and has_object and i not in passives and classes[i - 1] != "b":
                break
            found = i, kind
            if kind != "aboard" and lower[i + 1 : i + 3] != ["and", "presumed"]:
                break  # otherwise the sentence may go on to say what became of them
        elif lower[i] in _LINKS or i < one.end or lower[i + 1] == "presumed":
            continue
        elif (
            (i in starts and i != whole)
            or classes[i] in "Vch;"
            or i in denials
            or lower[i] == "by"
            or (classes[i] == "g" and not found)
        ):
            break
    return found


def _total_before(lower: list[str], one: Quantity) -> tuple[int, str] | None:
    if lower[one.start - 1] not in _BEFORE_A_TOTAL:
        return None
    for i in reversed(range(max(one.start - _REACH, 0), one.start)):
        if lower[i] == "toll":
            return i, "injured" if lower[i - 1] == "injury" else "deaths"
        if lower[i] in ("number", "count", "total", "tally"):
            kinds = (_AFTER[word] for word in lower[max(i - 1, 0) : i + 5] if word in _AFTER)
            return next(((i, kind) for kind in kinds), None)
    return None


def _joined(lower: list[str], classes: str, first: Statement, last: Statement) -> Statement | None:
    """Make one count of "killed 3 men and 2 boys", "3 men and 2 boys died", "4 of the 9 died"."""
    if first.value is None or last.value is None or first.is_total:
        return None
    joint, value = lower[last.start - 1], first.value + last.value
    told = first if first.kind else last
    added = replace(told, start=first.start, end=last.end, value=value, group="")
    are_clauses = first.kind == last.kind and first.end <= first.cue < last.start < last.cue
    if joint == "and" and are_clauses:  # "3 died in Orlen, and 2 were killed in Selwick"
        return replace(added, cue=last.cue)
    if last.start - first.end > _JOINT_REACH:
        return None
    if lower[first.end] == "of" and first.cue == last.cue > last.end:
        if "x" not in classes[last.end : last.cue] and lower[last.cue] != "died":
            return last  # "4 of the 9 dead"
        is_rest = lower[first.start - 2 : first.start] == ["all", "but"]
        return replace(first, value=last.value - first.value) if is_rest else first
    is_listed = joint == "and" or (joint == "," and first.group and last.group)
    if not is_listed or set(classes[first.end : last.start]) & set("Vx"):
        return None
    are_objects = first.cue < first.start and not last.kind and classes[last.end] not in "Vx"
    are_subjects = not first.kind and last.cue >= last.end
    return added if are_objects or are_subjects else None
