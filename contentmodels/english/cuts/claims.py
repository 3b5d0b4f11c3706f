"""What a cut must leave alone if the sentence is still to say the same."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from contentmodels.english.cues import shortening as cues
from contentmodels.english.figures.numbers import ordinal_at, padded
from contentmodels.english.lexicon import WORDS, is_superlative
from contentmodels.english.noun_phrases import PRONOUN_CLASSES
from contentmodels.english.parser.marks import enclosures
from contentmodels.english.parser.trees import SUBJECTS, Parse
from contentmodels.english.reading import SentenceReading
from contentmodels.english.spans import Span
from contentmodels.text.languages import terms_in

_DATING_SCALES = frozenset(("year", "month", "weekday", "hour", "days from now"))


class Claims:
    """The negations, hedges, figures, times and quotations of one sentence.

    A phrase is known by its head word.
    """

    def __init__(self, reading: SentenceReading, parse: Parse) -> None:
        self._reading, self._parse, self._plain = reading, parse, parse.plain
        self.enclosures = enclosures(parse.words)
        self._quotations = list(map(self._words_of, reading.quotations))
        self._figures = {self._words_of(one)[-1]: one.kind for one in reading.quantities}
        hedges = (Span(one.start, one.number_start) for one in reading.quantities if one.hedged)
        self._hedges = {k for one in hedges for k in self._words_of(one)}
        self.verbs = {k: one for one in reading.verbs for k in self._words_of(one)}
        self.names = {k for one in reading.names for k in self._words_of(one)}
        self.nouns = {
            k
            for one in reading.noun_phrases
            for at in range(one.start, one.end)
            if reading.classes[at] in "nsN"
            or (at == one.head and reading.classes[at] not in PRONOUN_CLASSES)
            for k in self._words_of(Span(at, at + 1))
        }
        words = padded(reading.lower)
        ranks = filter(None, (ordinal_at(words, at) for at in range(len(reading.lower))))
        self._ranks = {k for one in ranks for k in self._words_of(one)}
        self._denials = {k for one in reading.negations for k in self._words_of(one)}
        self._denials |= {k for k, word in enumerate(parse.plain) if word in cues.NEAR_DENIALS}
        told = [at for at in reading.attributions if reading.lower[at] in cues.REPORTING_VERBS]
        self.reporting = {k for at in told for k in self._words_of(Span(at, at + 1))}
        self.dates = {k for one in reading.times if one.kind != "age" for k in self._words_of(one)}
        self.dates |= {parse.heads[k] for k in self.dates if parse.relations[k] == "pobj"}

    def is_asserted(self, verb: int) -> bool:
        """Tell whether the sentence, or someone that it reports, affirms the verb's own clause."""
        parse, head = self._parse, self._parse.heads[verb]
        is_reported = parse.relations[verb] == "ccomp" and head in self.reporting
        is_joined = parse.relations[verb] == "conj" and parse.heads_clause(head)
        opening = self._plain[parse.phrases[verb][0]]
        is_cause = parse.relations[verb] == "advcl" and opening in cues.CIRCUMSTANCES
        is_held = is_reported or is_joined or (is_cause and self._is_past(verb))
        if verb != parse.root and not (is_held and self.is_asserted(head)):
            return False
        return verb in self.verbs and self._denials.isdisjoint(self.own_words(verb))

    def tells_event(self, verb: int) -> bool:
        """Tell whether a clause says what happened, which stays true without its when or why.

        A rule, a rank or a rate does not: "sales rose 5% on Monday", "the first death this week".
        """
        own = self.own_words(verb)
        is_past = self._is_past(verb) and self._plain[verb] not in ("was", "were")
        figures = self._figures.keys() & own
        has_rate = any(k > verb and self._figures[k] != "count" for k in figures)
        unhedged = (self._plain[k] for k in own if k not in self._hedges)
        has_rank = any(map(is_superlative, unhedged)) or not self._ranks.isdisjoint(own)
        is_limited = has_rank or self.is_qualified(own, cues.NEEDS_LIMIT)
        return is_past and not (has_rate or is_limited or len(figures) > 1)

    def _is_past(self, verb: int) -> bool:
        return verb in self.verbs and self.verbs[verb].has_happened

    def is_the_day(self, phrase: range) -> bool:
        """Tell whether a phrase is a day of this week, and the sentence dates nothing else."""
        times = [one for one in self._reading.times if not _DATING_SCALES.isdisjoint(one.values)]
        if len(times) != 1 or self._words_of(times[0])[0] not in phrase:
            return False
        is_point = (
            WORDS[self._plain[phrase[0]]].letter not in "po" or self._plain[phrase[0]] == "on"
        )
        is_past = times[0].is_near_day and times[0].values.get("days from now", 0) <= 0
        return is_past and is_point and self.dates.issuperset(phrase)

    def parts_counts(self, cut: range) -> bool:
        """Counts stay together, as one that is left alone may read as the total."""
        return len({k in cut for k, kind in self._figures.items() if kind == "count"}) > 1

    def is_qualified(self, words: Iterable[int], by: frozenset[str] = cues.QUALIFIERS) -> bool:
        """Tell whether the words hold a negation, or one of `by`."""
        return any(k in self._denials or self._plain[k] in by for k in words)

    def splits_enclosure(self, cut: Iterable[int]) -> bool:
        """A quotation or a bracket stays or goes as a whole."""
        gone, wholes = set(cut), chain(self.enclosures, self._quotations)
        return any(0 < len(gone.intersection(whole)) < len(whole) for whole in wholes)

    def is_taken_up(self, cut: range, clause: int) -> bool:
        """Tell whether later words may point back into those that are cut from a clause."""
        parse, later = self._parse, range(cut.stop, len(self._plain))
        nouns = [k for k in cut if k in self.nouns]
        brought_in = {term for k in nouns for term in self._terms[k]}.difference(
            *self._terms[: cut.start]
        )
        if any(k in self.nouns and brought_in & self._terms[k] for k in later):
            return True
        subject_is_first = any(k < cut.start for k in parse.dependents(clause, *SUBJECTS))
        forms = {one.form for one in self._reading.pointers if self._words_of(one)[0] >= cut.stop}
        points_back = forms - {"definite", "pronoun" if subject_is_first else ""}
        return bool(points_back) and not self.dates.issuperset(nouns)

    def own_words(self, i: int) -> list[int]:
        """The words of a phrase, less those of the clauses and appositions within it."""
        parse, found = self._parse, [i]
        for head in found:
            found += [
                k
                for k in parse.children[head]
                if parse.relations[k] in ("aux", "auxpass", "amod")
                or not (parse.heads_clause(k) or parse.relations[k] == "appos")
            ]
        return found

    def _words_of(self, span: Span) -> list[int]:
        """The parser's words that a finding's tokens stand in, or else the word before them."""
        (start, end), words = self._reading.characters(span), self._parse.words
        inside = [i for i, word in enumerate(words) if start < word.end and word.start < end]
        return inside or [max(sum(word.end <= start for word in words) - 1, 0)]

    @cached_property
    def _terms(self) -> list[set[str]]:
        return [set(terms_in(word)) for word in self._plain]
