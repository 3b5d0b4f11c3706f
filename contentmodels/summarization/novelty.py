"""How much each sentence adds to the known documents.

A sentence is discounted by the share of its terms that one known sentence has. If one known
document has most of them it is no news, unless it changes a figure, or brings a name, a turn of
events or a denial.
"""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain, compress

import numpy as np
from scipy import sparse

from contentmodels.copies import differ_in_denial, earlier_versions, says_more
from contentmodels.documents import Document, comparable_date
from contentmodels.english.cues.novelty import TURNS, USUAL_SOURCES
from contentmodels.english.figures.tolls import TRACKED
from contentmodels.meaning.word_vectors import word_vectors
from contentmodels.summarization.events.article import event_names
from contentmodels.summarization.events.event import Event
from contentmodels.summarization.known import Known, is_earlier_summary
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.embeddings import Embeddings
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.sentences.readability import Readability, body_start
from contentmodels.summarization.sentences.similarity import Similarity
from contentmodels.summarization.sentences.terms import TermCounts
from contentmodels.text import languages
from contentmodels.text.vectors import count_matrix

_ECHO = (0.3, 0.8)  # of its terms in one known sentence: a sentence keeps all its worth, and none
_FRESH = 0.8  # of its worth is left to a sentence that echoes none
_RELATED_SHARE = 0.5  # a known document with this much of some sentence is on the same subject
_RETOLD_SHARE = 0.7  # of a sentence's terms
_OPENING = 2  # sentences, in which a figure is prominent
_MAX_RELATED = 100  # documents
_SYNONYM = 0.55  # the least cosine of two words' vectors
_PARAPHRASE = 0.8  # the least cosine of two sentences by an encoder
_SAME_CLAIM = 0.8  # of the terms of each of two sentences, of which one may deny or edit the other
_RISING = ("deaths", "injured")  # a lower count of these is an older one, unless it is a total
_TURN_TERMS = frozenset(languages.terms(list(TURNS)))


class Novelty:
    """Sentences are known by their place among the candidates, and arrays are (sentences,)."""

    def __init__(
        self,
        known: Known,
        candidates: Candidates,
        terms: TermCounts,
        readability: Readability,
        event: Event,
        embeddings: Embeddings | None = None,
    ) -> None:
        self._known, self._candidates, self._terms = known, candidates, terms
        self._readability, self._event, self._embeddings = readability, event, embeddings
        self._seen = np.array([known.has(one.text) for one in candidates.sentences], bool)

    @cached_property
    def is_new(self) -> np.ndarray:
        """Where nothing known is on the subject, all is new. Otherwise only the event's news is."""
        if not len(self.told):
            return np.ones(len(self._seen), bool)
        is_new = self._is_current.copy()
        told = self._share_in([list(chain(*one.terms)) for one in self.told.documents])
        for i in np.flatnonzero(is_new & (told >= _RETOLD_SHARE)).tolist():
            is_new[i] = self._brings_turn(i) or self._brings_detail(i)
        is_new[list(chain(*self.changed_figures))] = True
        return is_new

    @property
    def is_retold(self) -> np.ndarray:
        """The sentences that tell known things in other words."""
        return self._is_current & ~self.is_new

    @cached_property
    def freshness(self) -> np.ndarray:
        """How much of each sentence's worth is left: 0 to 1."""
        if not len(self.told):
            return np.ones(len(self._seen))
        left = np.interp(self._share_in(self.told.terms), _ECHO, (1, 0))
        changes = [i for i in np.flatnonzero(left < 1).tolist() if self._brings_turn(i)]
        left[[*changes, *chain(*self.changed_figures)]] = 1
        return left

    @cached_property
    def is_fresh(self) -> np.ndarray:
        """The news that echoes no known sentence."""
        return self.is_new & (self.freshness > _FRESH)

    @cached_property
    def changed_figures(self) -> list[list[int]]:
        """For each changed figure of the event, such as its toll, the sentences that give it."""
        found = []
        for kind in TRACKED:
            if (now := self._event.latest(kind)) and self._trend(now.sentence, kind) > 0:
                giving = [one.sentence for one in self._event.repeats_of(now)]
                # Among several articles, a figure far down in one is seldom the story's own.
                is_prominent = len(giving) > 1 or self._readability.position[giving[0]] < _OPENING
                if is_prominent or len(self._candidates.documents) <= 2:
                    found.append([i for i in giving if not self._seen[i]])
        return list(filter(None, found))

    def essentials(self, turns: list[list[int]], main: list[int]) -> list[list[int]]:
        """The changed figures, any turns, the main event and a first toll, by what is new."""
        first_toll = [] if self._earlier_event.latest("deaths") else self._event.toll_sentences
        lists = *self.changed_figures, *turns, main, first_toll
        return [[i for i in one if self.is_fresh[i]] for one in lists]

    @cached_property
    def told(self) -> Candidates:
        """The sentences of the known documents that are on this subject, and those seen before."""
        documents = [self._known.documents[place] for place in self._related]
        for source in np.unique(self._candidates.source[self._seen]):
            own = self._seen & (self._candidates.source == source)
            texts = [sentence.text for sentence in compress(self._candidates.sentences, own)]
            documents.append(Document.from_sentences(texts, language=self._candidates.language))
        return Candidates(documents)

    @cached_property
    def _related(self) -> list[int]:
        """The known documents that have a name of the text's opening, or much of a sentence.

        Two that each open with names, and have none of the other's, tell of different events.
        """
        by_term, rows = self._known.index
        has_term = count_matrix(self._candidates.terms, rows)[0].sign()
        n_terms = np.array([len(set(terms)) or 1 for terms in self._candidates.terms])
        shares = sparse.diags_array(1 / n_terms) @ has_term @ by_term
        names = set(chain.from_iterable(map(_opening_names, self._candidates.documents)))
        named = by_term[sorted(rows[name] for name in names if name in rows)].sum(axis=0)
        support = (shares >= _RELATED_SHARE).T @ n_terms + named

        def is_another_event(place: int) -> bool:
            theirs = set() if named[place] else _opening_names(self._known.documents[place])
            return bool(names and theirs) and theirs.isdisjoint(self._terms.vocabulary)

        best = np.argsort(-support, kind="stable")[:_MAX_RELATED].tolist()
        return sorted(place for place in best if support[place] and not is_another_event(place))

    @cached_property
    def _is_current(self) -> np.ndarray:
        """Neither seen before, nor a fragment among prose, background or an overtaken figure."""
        event, places = self._event, range(len(self._seen))

        def is_past(i: int) -> bool:
            is_behind = event.states_figures(i) and any(self._trend(i, one) < 0 for one in _RISING)
            return is_behind or event.is_background(i) or event.is_outdated(i)

        is_prose = np.array([self._readability.form(i) == Flaw.NONE for i in places])
        unseen = ~self._seen & (is_prose | ~is_prose.any())
        return np.array([unseen[i] and not is_past(i) for i in places], bool)

    def _trend(self, i: int, kind: str) -> int:
        """1 if sentence i changes the known figure of a kind; -1 if it gives an overtaken one."""
        now, before = self._event.stated(i, kind), self._earlier_event.latest(kind)
        if not (now and before and now.value and before.value) or now.value == before.value:
            return 0
        if kind not in _RISING or now.value > before.value:
            return int(now.is_total or now.group == before.group)
        date = comparable_date(self._candidates.documents[self._candidates.source[i]].date)
        is_older = date and any(comparable_date(one.date) > date for one in self.told.documents)
        return 1 if now.is_total and not (now.hedged or is_older) else -(now.group == before.group)

    def _brings_detail(self, i: int) -> bool:
        """Tell whether sentence i has a name or a number that the reader has not met."""
        reading, told = self._candidates.readings[i], self._told_stems
        names = (languages.terms(list(name.words)) for name in reading.names)
        return any(
            name and told.isdisjoint(name) for name in names
        ) or not self._told_figures.issuperset(reading.exact_values)

    def _brings_turn(self, i: int) -> bool:
        """Look for a word such as "reopened", or a "not" that the same known claims all lack."""
        own = self._candidates.readings[i]
        denials = [
            differ_in_denial(own, one)
            for one in self.told.readings
            if len(own.terms & one.terms) >= _SAME_CLAIM * max(len(own.terms), len(one.terms), 1)
        ]
        denies = bool(denials) and all(denials)
        return denies or bool(own.terms & _TURN_TERMS - self._told_stems) or self._is_revised(i)

    def _is_revised(self, i: int) -> bool:
        """Tell whether its article is a version of known ones, and it is an edit that says more."""
        source, index = self._candidates.source[i], int(self._candidates.index[i])
        article, earlier = self._candidates.documents[source], self._earlier_versions[source]
        return bool(earlier) and all(says_more(article, index, one, _SAME_CLAIM) for one in earlier)

    @cached_property
    def _earlier_versions(self) -> list[list[Document]]:
        known = [self._known.documents[place] for place in self._related]
        whole = [one for one in known if not is_earlier_summary(one)]
        places = earlier_versions(self._candidates.documents, whole)
        return [[whole[j] for j in own] for own in places]

    def _share_in(self, texts: list[list[str]]) -> np.ndarray:
        """The most of a sentence's terms, or their synonyms, in one text; 1 for a paraphrase."""
        counts = count_matrix(texts, self._told_terms)[0]
        held = (self._alike @ counts.T).sign()  # (terms, texts)
        frame = _frame_terms(self._candidates)
        is_frame = np.array([term in frame for term in self._terms.vocabulary], bool)
        has_term = self._terms.counts.sign() * ~is_frame
        untold = has_term.sum(axis=1) - (has_term @ held).toarray().max(axis=1)
        share = 1 - untold / np.maximum(has_term.sum(axis=1), 1)
        if self._embeddings is not None:
            vectors = self._embeddings.encoder.vectors([one.text for one in self.told.sentences])
            cosines = self._embeddings.cosines(self._embeddings.vectors, vectors)
            share[cosines.max(axis=1) >= _PARAPHRASE] = 1
        return share

    @cached_property
    def _alike(self) -> sparse.csr_array:
        """(terms, told terms): above 0 for the same term or a synonym."""
        table, terms = word_vectors(self._candidates.language), list(self._terms.vocabulary)
        synonyms = table.cosines(terms, table.of_stems(list(self._told_terms))) >= _SYNONYM
        return (
            sparse.csr_array(synonyms) + count_matrix([[one] for one in terms], self._told_terms)[0]
        )

    @cached_property
    def _told_terms(self) -> Mapping[str, int]:
        return count_matrix(self.told.terms)[1]

    @cached_property
    def _told_stems(self) -> frozenset[str]:
        return frozenset(chain.from_iterable(self.told.stems))

    @cached_property
    def _told_figures(self) -> set[tuple[str, float | str]]:
        return set().union(*(one.exact_values for one in self.told.readings))

    @cached_property
    def _earlier_event(self) -> Event:
        told, readability = self.told, Readability(self.told)
        return Event(told, readability, Similarity(told, TermCounts(told), readability))


def _frame_terms(candidates: Candidates) -> set[str]:
    """The terms that say on which day or by whom a thing was reported. They are no news."""
    words = list(USUAL_SOURCES)
    for reading in candidates.readings:
        days = [one.start for one in reading.times if one.is_near_day]
        words += [reading.tokens[at] for at in (*days, *reading.attributions)]
    return set(languages.terms(words))


def _opening_names(document: Document) -> set[str]:
    return event_names(document.readings[body_start(document) :])
