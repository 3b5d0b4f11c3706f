"""What a sentence offers to its successor and asks of its predecessor, found without a parser."""

from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Self

from contentmodels.english.word_lists import RARER_SPEECH_VERBS, SPEECH_VERBS
from contentmodels.english.word_lists import words as word_set
from contentmodels.frozen.masks import masked_as_names
from contentmodels.frozen.ordering.wording import CLASSES, TITLES
from contentmodels.text.languages import stop_words, terms
from contentmodels.text.tokens import is_word

# Each pronoun's forms, as the subject form.
PRONOUNS = {
    **dict.fromkeys(("he", "him", "his"), "he"),
    **dict.fromkeys(("she", "her"), "she"),
    **dict.fromkeys(("they", "them", "their"), "they"),
    **dict.fromkeys(("it", "its"), "it"),
}
DEMONSTRATIVES = frozenset(CLASSES["demonstrative"])
_SPEAKING = frozenset((*SPEECH_VERBS, *RARER_SPEECH_VERBS))
MALE = word_set("he him his himself mr sir spokesman chairman man boy father son husband brother")
FEMALE = word_set("she her herself mrs ms spokeswoman chairwoman woman girl mother daughter wife")
FIRST_PERSON = frozenset(CLASSES["first person"])
_PLURALS = word_set("police people men women children")
BODIES = word_set("inc corp co ltd plc group bank ministry agency department association council")
_AUXILIARIES = word_set("is are was were has have had will would can could may might must did does")
_PREPOSITIONS = word_set("at in on of for by with from after before since during to")
_NO_SPEAKERS = _AUXILIARIES | _PREPOSITIONS | word_set("and but be been not who which that")
_OPENING_TOKENS = 5
_SUBJECT_TOKENS = 10
_NAME_TOKENS = 5


@dataclass(frozen=True)
class Quoting:
    """`inside` tells for each token whether it is quoted. A quotation may span sentences."""

    inside: list[bool]
    starts_inside: bool
    ends_inside: bool

    @classmethod
    def of(cls, words: list[str]) -> Self:
        marks = [at for at, word in enumerate(words) if word == '"']
        starts_inside = bool(marks) and _closes(words, marks[0])
        inside, now = [], starts_inside
        for word in words:
            now ^= word == '"'
            inside.append(now)
        return cls(inside, starts_inside, now and words[-1] != '"')


def _closes(words: list[str], at: int) -> bool:
    """Tell whether a sentence's first quotation mark ends a quotation that began earlier."""
    following = words[at + 1 : at + 2 + _NAME_TOKENS]
    if at == 0:
        return False
    if not following or not is_word(following[0]):
        return True
    after_speech = not _SPEAKING.isdisjoint(words[max(0, at - 3) : at])
    return words[at - 1] in ",.?!" and not after_speech and not _SPEAKING.isdisjoint(following)


@dataclass(frozen=True)
class Profile:
    words: list[str]  # the tokens in lower case
    quotation: Quoting
    speaker: str  # the last word of whoever is said to speak, or ""
    subject: list[str]  # the tokens before the first verb, roughly
    open_pronouns: frozenset[str]  # those that need an antecedent in an earlier sentence
    pointed_at: frozenset[str]  # the stems after a demonstrative: "that price"
    people: int  # how many it names in a way that a pronoun can take up

    @classmethod
    def of(cls, tokens: list[str], language: str) -> Self:
        words = [token.lower() for token in tokens]
        names = masked_as_names(tokens, language) if tokens else []
        quotation = Quoting.of(words)
        narration = [w for w, quoted in zip(words, quotation.inside, strict=True) if not quoted]
        speaker = _speaker(words, names, quotation)
        opening = [word for word in narration if is_word(word)][:_OPENING_TOKENS]
        stop = stop_words(language)
        before_any_noun = [*takewhile(stop.__contains__, opening), speaker]
        return cls(
            words,
            quotation,
            speaker,
            list(takewhile(lambda word: not _is_verb(word), narration[:_SUBJECT_TOKENS])),
            frozenset(PRONOUNS[word] for word in before_any_noun if word in PRONOUNS),
            frozenset(terms(_after_demonstratives(words), language)),
            _people(words, names),
        )

    def has(self, wanted: frozenset[str]) -> bool:
        return not wanted.isdisjoint(self.words)

    @property
    def quotes(self) -> bool:
        return any(self.quotation.inside)

    @property
    def plural_subject(self) -> bool:
        heads = [*self.subject[-2:], self.speaker]
        return any(w in _PLURALS or (len(w) > 3 and w[-1] == "s" != w[-2]) for w in heads)

    @property
    def opens_with_demonstrative(self) -> bool:
        return not DEMONSTRATIVES.isdisjoint([word for word in self.words if is_word(word)][:2])


def _is_verb(word: str) -> bool:
    return word in _AUXILIARIES or word in _SPEAKING or (word.endswith("ed") and word != "united")


def _speaker(words: list[str], names: list[bool], quotation: Quoting) -> str:
    """Read "Orrel said" and "said Dan Orrel" and "according to Orrel" alike."""
    for at, word in enumerate(words):
        if quotation.inside[at] or (word not in _SPEAKING and word != "according"):
            continue
        earlier = [one for one in words[max(0, at - 2) : at] if one not in ("also", "has", "had")]
        if word == "according" or earlier[-1:] == ['"']:
            later = list(takewhile(is_word, words[at + 1 : at + 2 + _NAME_TOKENS]))
            return _last_of_first_name(later, names[at + 1 :]) or "".join(later[-1:])
        if earlier[-1:] == [","]:  # "Orrel, the mayor, said"
            return words[0] if words[1:2] == [","] else _last_of_first_name(words[:at], names)
        if earlier and is_word(earlier[-1]) and earlier[-1] not in _NO_SPEAKERS:
            return earlier[-1]
    return ""


def _last_of_first_name(words: list[str], names: list[bool]) -> str:
    ends = pairwise([*names[: len(words)], False])
    return next((w for w, (now, then) in zip(words, ends, strict=True) if now and not then), "")


def _after_demonstratives(words: list[str]) -> list[str]:
    """A "that" counts only at a sentence's start or after a preposition; elsewhere it joins."""
    return [
        word
        for at, pointer in enumerate(words)
        if pointer in DEMONSTRATIVES
        and (pointer != "that" or at < 2 or words[at - 1] in _PREPOSITIONS)
        for word in words[at + 1 : at + 3]
    ]


def _people(words: list[str], names: list[bool]) -> int:
    """Count the names that have a title, or that a verb of speech or a description follows."""
    count = 0
    for at, (now, then) in enumerate(pairwise([*names, False])):
        if now and not then and words[at] not in BODIES:
            earlier, later = words[max(0, at - 3) : at], words[at + 1 : at + 3]
            described = (
                at > 0 and names[at - 1] and later in ([",", "a"], [",", "the"], [",", "who"])
            )
            speaks = not _SPEAKING.isdisjoint([*earlier, *later[:1]])
            count += described or speaks or any(word in TITLES for word in earlier)
    return count
