"""Finite verbs by rules over word lists and endings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from contentmodels.english.citations import CITATION
from contentmodels.english.verbs import Verb
from contentmodels.english.word_lists import (
    ADVERBS,
    AUXILIARIES,
    DETERMINERS,
    MODALS,
    PAST_AUXILIARIES,
    PREPOSITIONS,
    PRESENT_AUXILIARIES,
    words,
)
from contentmodels.text.memo import TokenMemo

_BE = words("am is are was were be been being 'm 're 's")
_HAVE = words("has have had having 've")
_SUBJECTS = words("i we you they he she it who")
_PLURAL_SUBJECTS = words("i we they you")
_THIRD_PERSON = words("he she it this that which who there what")
_OBJECT_OPENERS = DETERMINERS | words("that us them him me it how whether to")
_ONLY_PAST = words(
    "arose ate became began blew broke came chose drank drew drove fell flew forgot gave grew "
    "hid knew ran rang rode rose sang sank saw shook spoke stole swam threw took went woke wore "
    "wrote"
)
_PAST_OR_PARTICIPLE = words(
    "bought brought built caught dealt felt fought found heard held kept laid led left lost made "
    "meant met paid said sat sent shot slept sold sought spent stood struck taught thought told "
    "understood won"
)
_ONLY_PARTICIPLE = words(
    "become begun born bound broken chosen cut done drawn driven eaten forgotten given grown "
    "hidden hit known put read run seen set shown split spoken stolen taken thrown worn written"
)
_COMMON_VERBS = words(
    "allow appear argue become begin believe come consider consist contain demonstrate depend "
    "describe discuss exist explain find follow get give go help include indicate introduce "
    "involve keep know let make mean occur offer produce propose provide receive remain represent "
    "require say see seem suggest take tell tend think want"
)
_NOT_PAST = words("bed red need speed seed feed indeed hundred exceed proceed succeed embed united")
_NOT_ADVERBS = words("apply rely supply imply reply family")
_GROUP_REACH = 7  # the words after an auxiliary that may belong to its verb group


def find_verbs(tokens: Sequence[str]) -> Iterator[Verb]:
    """Yield the sure verbs, or else the first word that may be a past tense.

    A present form that looks like a noun is missed, as in "Crews search ruins".
    """
    lower = [*map(str.lower, tokens), ""]
    doubtful, previous, reached = None, "", 0
    for place, word in enumerate(lower[:-1]):
        if _IS_NO_VERB[word] and previous not in _PLURAL_SUBJECTS:  # as most words are
            previous = word
            continue
        following = lower[place + 1]
        named = place > 0 and tokens[place].istitle() and previous not in ('"', ":")
        if named or place < reached or _is_adverb(word):
            previous = word if named or place < reached else previous
            continue
        if tense := _auxiliary_tense(previous, word):
            yield (verb := _group(tense, lower, place))
            reached = verb.end
        elif previous != "to" and (tense := _lexical_tense(previous, word, following)):
            yield Verb(place, reached := place + 1, tense)
        elif doubtful is None and _may_be_past(previous, word) and following != "by":
            doubtful = Verb(place, place + 1, "past")
        previous = word
    if doubtful and not reached and _is_finished(tokens):
        yield doubtful


def first_verb(tokens: list[str]) -> Verb:
    """Present forms look like nouns, so a sentence with no other sign counts as present."""
    plain = [  # a citation is a subject, as "what" is, but its "'s" is no verb
        "what" if token == CITATION and following != "'s" else token
        for token, following in pairwise([*tokens, ""])
    ]
    return next(find_verbs(plain), Verb(0, 0, "present" if _is_finished(tokens) else "none"))


def _is_finished(tokens: Sequence[str]) -> bool:
    """Tell a sentence, which must have a verb, from a heading or a scrap."""
    return len(tokens) > 3 and any(mark in tokens[-2:] for mark in ".!?:")


def _is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and word not in _NOT_ADVERBS)


def _ends_like_past(word: str) -> bool:
    return word in _PAST_OR_PARTICIPLE or (word.endswith("ed") and word not in _NOT_PAST)


def _is_participle(word: str) -> bool:
    return word in _ONLY_PARTICIPLE or _ends_like_past(word)


def _is_no_verb(word: str) -> bool:
    """Tell a word that is neither a verb nor an adverb by its own form."""
    is_listed = word in AUXILIARIES or word in _ONLY_PAST or word in _COMMON_VERBS
    return not (is_listed or word.endswith("s") or _ends_like_past(word) or _is_adverb(word))


_IS_NO_VERB = TokenMemo(_is_no_verb)


def _auxiliary_tense(previous: str, word: str) -> str | None:
    if previous == "to":
        return None
    if word in MODALS and previous not in ("the", "a"):
        return "modal"
    if word in PRESENT_AUXILIARIES or (word == "'s" and previous in _THIRD_PERSON):
        return "present"
    return "past" if word in PAST_AUXILIARIES else None


def _may_be_past(previous: str, word: str) -> bool:
    modifies = previous in DETERMINERS - {"this"} or previous in PREPOSITIONS
    return _ends_like_past(word) and not modifies and previous not in ("", "-", "'s", "(")


def _lexical_tense(previous: str, word: str, following: str) -> str | None:
    """The tense of a word that is surely a finite verb, by its neighbours."""
    after_subject = previous in _SUBJECTS or previous in _THIRD_PERSON
    if word in _ONLY_PAST:
        return "past"
    if _may_be_past(previous, word):
        sure = after_subject or following in _OBJECT_OPENERS - {"to"} or word == "said"
        return "past" if sure else None
    closed = word in DETERMINERS or word in PREPOSITIONS or word in ("and", "or", "as", "its")
    if closed or not word.isalpha() or not previous or word in _SUBJECTS:
        return None
    if previous in _PLURAL_SUBJECTS:
        return None if word.endswith("ing") else "present"
    if previous in DETERMINERS - {"this"} or previous in PREPOSITIONS or previous == "-":
        return None
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        takes_object = following in _OBJECT_OPENERS - {"to", "that", "such"}
        return "present" if after_subject or takes_object or word[:-1] in _COMMON_VERBS else None
    return "present" if word in _COMMON_VERBS and previous.endswith("s") else None


def _group(tense: str, lower: Sequence[str], start: int) -> Verb:
    """Follow a chain of auxiliaries to its main verb."""
    last, perfect = start, False
    for place, word in enumerate(lower[start + 1 : start + 1 + _GROUP_REACH], start + 1):
        if _is_adverb(word):
            continue
        perfect = perfect or (lower[last] in _HAVE and (word == "been" or _is_participle(word)))
        if word not in _BE and word not in _HAVE:
            passive = lower[last] in _BE and _is_participle(word)
            is_main = _is_participle(word) or (tense == "modal" and word.isalpha())
            return Verb(start, (place if is_main else last) + 1, tense, passive, perfect)
        last = place
    return Verb(start, last + 1, tense, False, perfect)
