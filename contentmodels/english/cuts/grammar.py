"""Which phrases of a parsed sentence may be deleted. When in doubt, a phrase stays.

Only what adds a second claim beside the main one may go, and never what narrows a claim: so no
adjective, no object, no part of a list, no phrase of place or amount, and no source.
"""

from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from contentmodels.english.cues import shortening as cues
from contentmodels.english.cuts.claims import Claims
from contentmodels.english.lexicon import WORDS
from contentmodels.english.parser.marks import separator
from contentmodels.english.parser.trees import SUBJECTS, Parse
from contentmodels.english.reading import SentenceReading

_MOST_DOUBT = 0.2  # the chance of a wrong parse beyond which a phrase stays
_DOUBT_COST = 2.0  # in words that a short form is sure to keep


class Grammar:
    """The cuts that one sentence allows. A phrase is known by its head word."""

    def __init__(self, reading: SentenceReading) -> None:
        assert reading.parse is not None
        self.parse = _with_and_in_its_conjunct(reading.parse)
        self._claims, self._plain = Claims(reading, self.parse), self.parse.plain
        links = (reading.lower[one.start] for one in reading.references if one.form == "connective")
        self._links = cues.NEEDLESS_CONNECTIVES.intersection(links)

    @cached_property
    def costs(self) -> dict[int, float]:
        """The phrases that may go. To cut one costs more, the less sure its parse is."""
        parse = self.parse
        phrases = (i for i in range(len(parse.words)) if i != parse.root and self._may_go(i))
        return {i: _DOUBT_COST * parse.doubt(i) for i in phrases}

    def _may_go(self, i: int) -> bool:
        parse, claims, phrase = self.parse, self._claims, self.parse.phrases[i]
        clause = parse.heads[i]
        while not parse.heads_clause(clause):
            clause = parse.heads[clause]
        kinds = (self._is_aside, self._is_link, self._is_second_claim, self._is_circumstance)
        return (
            any(is_of_kind(i) for is_of_kind in kinds)
            and parse.doubt(i) <= _MOST_DOUBT
            and not claims.splits_enclosure(phrase)
            and not claims.parts_counts(phrase)
            and not claims.is_qualified(phrase)
            and not claims.is_taken_up(phrase, clause)
        )

    def _is_aside(self, i: int) -> bool:
        """A bracket, or what describes a noun between marks: "Orrel, who leads it, said"."""
        parse, head, phrase = self.parse, self.parse.heads[i], self.parse.phrases[i]
        if phrase in self._claims.enclosures:
            return i > head and (head in self._claims.nouns or "(" in parse.words[phrase[0]].before)
        if i < head or head not in self._claims.nouns or not self._is_between_commas(i):
            return False
        if parse.relations[i] == "appos":  # of a name, and neither a second name nor a list
            is_description = head in self._claims.names and i not in self._claims.names
            is_listed = parse.dependents(i, "cc", "conj", "appos") or parse.dependents(head, "conj")
            return is_description and not is_listed and head not in self._claims.dates
        return parse.relations[i] == "acl" or self._plain[phrase[0]] in cues.ASIDE_OPENERS

    def _is_link(self, i: int) -> bool:
        """A word that ties the sentence to the one before it."""
        is_alone = len(self.parse.phrases[i]) == 1 and self.parse.relations[i] in ("advmod", "cc")
        return is_alone and i == 0 and self._plain[i] in self._links

    def _is_second_claim(self, i: int) -> bool:
        """A closing clause that tells more: ", killing twelve", "and the port was shut"."""
        parse, verb, opening = self.parse, self.parse.heads[i], self.parse.phrases[i][0]
        if not (
            parse.heads_clause(i) and self._closes_clause(i) and self._claims.is_asserted(verb)
        ):
            return False
        if parse.relations[i] == "conj":
            is_clause = bool(parse.dependents(i, *SUBJECTS)) and i in self._claims.verbs
            return is_clause and self._plain[opening] == "and" and parse.is_set_off(i)
        is_reduced = (
            opening == i and i not in self._claims.verbs and WORDS[self._plain[i]].letter != "e"
        )
        tells_more = is_reduced or self._plain[opening] == "which"
        return tells_more and parse.relations[i] in ("advcl", "relcl") and parse.is_set_off(i)

    def _is_circumstance(self, i: int) -> bool:
        """The day of a past event, what it came after or because of, or where it was told."""
        parse, verb, phrase = self.parse, self.parse.heads[i], self.parse.phrases[i]
        claims, opening = self._claims, self._plain[phrase[0]]
        if parse.relations[i] not in ("prep", "npadvmod", "advmod", "advcl"):
            return False
        if not (claims.is_asserted(verb) and claims.tells_event(verb)):
            return False
        complements = set(parse.dependents(verb, "dobj", "ccomp", "prep")) - {i} - claims.dates
        is_complete = bool(complements) and self._plain[verb] not in cues.NEEDS_TIME
        if claims.is_the_day(phrase):
            return is_complete or self._plain[verb] not in cues.NEEDS_TIME
        if verb in claims.reporting and opening in ("in", "at") and i > verb:
            return bool(parse.dependents(verb, "ccomp")) and not any(
                map(parse.heads_clause, phrase)
            )
        if opening not in cues.CIRCUMSTANCES:
            return False
        if i < verb:
            return parse.is_set_off(i) and phrase[0] == 0
        return self._closes_clause(i) and (is_complete or parse.is_set_off(i))

    def _is_between_commas(self, i: int) -> bool:
        """Or dashes; the sentence's end will do for the second."""
        words, phrase = self.parse.words, self.parse.phrases[i]
        opening, closing = separator(words[phrase[0]].before), separator(words[phrase[-1]].after)
        is_closed = closing or phrase.stop == len(words)
        return bool(opening and is_closed and opening[0] not in ":;")

    def _closes_clause(self, i: int) -> bool:
        """Tell whether nothing runs on after the phrase that might be read as part of it."""
        parse, phrase, verb = self.parse, self.parse.phrases[i], self.parse.heads[i]
        is_parted = phrase.stop == len(parse.words) or separator(parse.words[phrase[-1]].after)
        after = [k for k in parse.children[verb] if k > i and self._plain[k] != "according"]
        return i > verb and bool(is_parted) and not after


def _with_and_in_its_conjunct(parse: Parse) -> Parse:
    heads = list(parse.heads)
    for head, siblings in enumerate(parse.children):
        for i, following in pairwise(k for k in siblings if k > head):
            if parse.relations[i] == "cc" and parse.relations[following] == "conj":
                heads[i] = following
    return replace(parse, heads=heads)
