"""Which sentences tell something that the known documents did not.

A sentence has been told if it stands in them word for word, or if one of them has most of its
terms. Even then it is new if it changes a figure, or brings a name, a turn of events or a denial.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain, compress

import numpy as np
from scipy import sparse

from contentmodels.copies import sentence_fingerprint
from contentmodels.documents import Document
from contentmodels.meaning.word_vectors import word_vectors
from contentmodels.summarization.events.event import Event
from contentmodels.summarization.events.figures import TRACKED
from contentmodels.summarization.known import Known
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.embeddings import Embeddings
from contentmodels.summarization.sentences.flaws import Flaw, without_dateline
from contentmodels.summarization.sentences.readability import Readability
from contentmodels.summarization.sentences.similarity import Similarity
from contentmodels.summarization.sentences.terms import TermCounts
from contentmodels.text import languages
from contentmodels.text.attributions import source_places
from contentmodels.text.tokens import tokenize
from contentmodels.text.vectors import count_matrix, row_sizes
from contentmodels.text.word_lists import MONTHS, SHORT_MONTHS, SPEECH_VERBS, WEEKDAYS

KNOWN_WEIGHT = 0.15  # of a word or concept that the reader knows, beside one that is new

_RELATED_SHARE = 0.5  # a known document with this much of some sentence is on the same subject
_TOLD_SHARE = 0.7  # of a sentence's terms
_OPENING = 2  # sentences, whose names say where and who
_FEW_DOCUMENTS = 2
_MAX_RELATED = 100  # documents
_SYNONYM = 0.55  # the least cosine of two words' vectors
_PARAPHRASE = 0.8  # the least cosine of two sentences by an encoder
_SAME_CLAIM = 0.8  # of the terms of each of two sentences, of which one may deny the other
_RISING = ("deaths", "injured")  # a lower count of these is an older one, unless it is a total
_NEGATIONS = frozenset(("not", "no", "never", "'t", "cannot", "nobody", "none"))
# One such word can be the whole news, in a sentence that is otherwise yesterday's.
_TURNS = """
acquitted approved arrested banned cancelled captured charged closed contained convicted
denied died dropped ended escaped extinguished failed fired found freed indicted lifted lost
postponed recovered rejected released reopened rescued resigned restored resumed sentenced
settled signed surrendered suspended withdrew won
"""
_TURN_STEMS = frozenset(languages.terms(_TURNS.split()))
# These say when or by whom a thing was reported, and are no news in themselves.
_FRAME_STEMS = frozenset(
    languages.terms([*MONTHS, *SHORT_MONTHS, *WEEKDAYS, *SPEECH_VERBS, "according", "officials"])
    + languages.terms(["authorities", "today", "yesterday"])
)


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

    @cached_property
    def is_new(self) -> np.ndarray:
        """Where nothing known is on the subject, all is new. Otherwise only the event's news is."""
        if not len(self.told):
            return np.ones(len(self._candidates), bool)
        changed = set(chain.from_iterable(self.changed_figures))
        return np.array([i in changed or self._is_news(i) for i in range(len(self._seen))], bool)

    @cached_property
    def told(self) -> Candidates:
        """The sentences of the known documents that are on this subject, and those seen before."""
        documents = [self._known.documents[place] for place in self._related()]
        language = self._candidates.language
        for source in np.unique(self._candidates.source[self._seen]):
            own = self._seen & (self._candidates.source == source)
            texts = [sentence.text for sentence in compress(self._candidates.sentences, own)]
            documents.append(Document.from_sentences(texts, language=language))
        return Candidates(documents)

    @cached_property
    def changed_figures(self) -> list[list[int]]:
        """For each changed figure of the event, such as its toll, the sentences that give it."""
        found = []
        for kind in TRACKED:
            now, before = self._event.latest(kind), self._earlier_event.latest(kind)
            if now and before and self._is_change(now.sentence, kind):
                giving = [one.sentence for one in self._event.repeats_of(now)]
                if self._is_prominent(giving):
                    found.append([i for i in giving if not self._seen[i]])
        return list(filter(None, found))

    @cached_property
    def essentials(self) -> list[list[int]]:
        """The changed figures, then the main event and a first toll, by their new sentences."""
        first_toll = [] if self._earlier_event.latest("deaths") else self._event.toll_sentences
        lists = *self.changed_figures, self._event.main_sentences, first_toll
        return [new for one in lists if (new := [i for i in one if self.is_new[i]])]

    def weights(self, stems: Iterable[str]) -> np.ndarray:
        """For each stem, KNOWN_WEIGHT if the reader has met it in this story, and otherwise 1."""
        return np.array([KNOWN_WEIGHT if stem in self._told_stems else 1 for stem in stems])

    def _related(self) -> list[int]:
        """The known documents that have a name of the text's opening, or much of a sentence.

        Two that each open with names, and have none of the other's, tell of different events.
        """
        by_term, rows = self._known.index
        has_term = count_matrix(self._candidates.terms, rows)[0].sign()
        shares = sparse.diags_array(1 / np.maximum(self._n_terms, 1)) @ has_term @ by_term
        names = set(chain.from_iterable(map(_opening_names, self._candidates.documents)))
        named = by_term[sorted(rows[name] for name in names if name in rows)].sum(axis=0)
        support = (shares >= _RELATED_SHARE).T @ self._n_terms + named

        def is_another_event(place: int) -> bool:
            theirs = set() if named[place] else _opening_names(self._known.documents[place])
            return bool(names and theirs) and theirs.isdisjoint(self._terms.vocabulary)

        best = np.argsort(-support, kind="stable")[:_MAX_RELATED].tolist()
        return sorted(place for place in best if support[place] and not is_another_event(place))

    def _is_news(self, i: int) -> bool:
        if self._seen[i] or (self._readability.flaw(i) >= Flaw.FRAGMENT and self._has_prose):
            return False
        event = self._event
        if event.is_background(i) or event.is_outdated(i) or self._is_behind(i):
            return False
        return not self._is_retold[i] or self._brings_change(i)

    def _is_prominent(self, sentences: list[int]) -> bool:
        """Among several articles, a figure far down in one of them is seldom the story's own."""
        if len(self._candidates.documents) <= _FEW_DOCUMENTS:
            return True
        return len(sentences) > 1 or self._readability.position[sentences[0]] < _OPENING

    def _is_change(self, i: int, kind: str) -> bool:
        now, before = self._event.stated(i, kind), self._earlier_event.latest(kind)
        if not (now and before and now.value and before.value):
            return False
        if not (now.is_total or now.group == before.group):
            return False
        if kind in _RISING and now.value < before.value:
            return now.is_total and not now.hedged and not self._is_older(i)
        return now.value != before.value

    def _is_behind(self, i: int) -> bool:
        """Tell whether it gives a count that the reader has already seen overtaken."""
        if not self._event.states_figures(i):
            return False
        for kind in _RISING:
            now = self._event.stated(i, kind)
            before = self._earlier_event.latest(kind)
            if now and before and now.group == before.group:
                is_lower = (now.value or 0) < (before.value or 0)
                if is_lower and not self._is_change(i, kind):
                    return True
        return False

    def _is_older(self, i: int) -> bool:
        date = self._candidates.documents[self._candidates.source[i]].date
        return bool(date) and any((one.date or "") > str(date) for one in self.told.documents)

    def _brings_change(self, i: int) -> bool:
        """Look in a sentence that is mostly known for the one word that makes it news."""
        tokens, language = self._candidates.tokens[i], self._candidates.language
        for place, term in enumerate(languages.term_of_each(tokens, language)):
            if term and term not in self._told_stems and term not in _FRAME_STEMS:
                is_name = place > 0 and tokens[place][0].isupper() and language != "de"
                if is_name or term in _TURN_STEMS:
                    return True
        if language != "en":
            return any(one[0].isnumeric() and one.lower() not in self._told_stems for one in tokens)
        values = {one.value for one in self._candidates.readings[i].quantities} - {None}
        return not values <= self._told_figures or self._denies(i)

    def _denies(self, i: int) -> bool:
        """Tell whether the known sentences that make the same claim all differ by a "not"."""
        own, denied = set(self._candidates.terms[i]), _is_negated(self._candidates.tokens[i])
        same = [
            _is_negated(tokens)
            for terms, tokens in zip(self._told_terms, self.told.tokens, strict=True)
            if own and len(own & terms) >= _SAME_CLAIM * max(len(own), len(terms))
        ]
        return bool(same) and denied not in same

    @cached_property
    def _seen(self) -> np.ndarray:
        prints = (sentence_fingerprint(sentence.text) for sentence in self._candidates.sentences)
        return np.array([one in self._known.fingerprints for one in prints], bool)

    @cached_property
    def _is_retold(self) -> np.ndarray:
        """Whether one known document has most of its terms, or their synonyms, or a paraphrase."""
        told, vocabulary = self.told, list(self._terms.vocabulary)
        counts, rows = count_matrix(told.terms)
        in_document = sparse.csr_array((np.ones(len(told)), (np.arange(len(told)), told.source)))
        table = word_vectors(self._candidates.language)
        alike = sparse.lil_array(table.cosines(vocabulary, table.of_stems(list(rows))) >= _SYNONYM)
        for column, term in enumerate(vocabulary):
            if term in rows:
                alike[column, rows[term]] = True
        held = (alike.tocsr() @ (counts.T @ in_document)).sign()  # (terms, told documents)
        weighty = np.array([term not in _FRAME_STEMS for term in vocabulary], float)
        has_term = self._terms.counts.sign() @ sparse.diags_array(weighty)
        shared = (has_term @ held).max(axis=1).toarray().ravel()
        retold = shared >= _TOLD_SHARE * has_term.sum(axis=1)
        if self._embeddings is not None:
            vectors = self._embeddings.encoder.vectors([one.text for one in told.sentences])
            cosines = self._embeddings.cosines(self._embeddings.vectors, vectors)
            retold |= cosines.max(axis=1) >= _PARAPHRASE
        return retold

    @cached_property
    def _n_terms(self) -> np.ndarray:
        return row_sizes(self._terms.counts)

    @cached_property
    def _has_prose(self) -> bool:
        return any(self._readability.flaw(i) < Flaw.FRAGMENT for i in range(len(self._candidates)))

    @cached_property
    def _told_stems(self) -> frozenset[str]:
        return frozenset(chain.from_iterable(self.told.stems))

    @cached_property
    def _told_terms(self) -> list[set[str]]:
        return list(map(set, self.told.terms))

    @cached_property
    def _told_figures(self) -> set[float | None]:
        readings = (reading for document in self.told.documents for reading in document.readings)
        return {one.value for reading in readings for one in reading.quantities}

    @cached_property
    def _earlier_event(self) -> Event:
        told, readability = self.told, Readability(self.told)
        return Event(told, readability, Similarity(told, TermCounts(told), readability))


def _opening_names(document: Document) -> set[str]:
    """Sources are left out: one agency reports on many events."""
    capitalised = []
    for index, sentence in enumerate(document.sentences[:_OPENING]):
        tokens = tokenize(without_dateline(sentence, document.text, index).text)
        passed = {0, *source_places(tokens)}
        capitalised += [one for i, one in enumerate(tokens) if one[0].isupper() and i not in passed]
    return set(languages.terms(capitalised, document.language)) - _FRAME_STEMS


def _is_negated(tokens: list[str]) -> bool:
    return any(token.lower() in _NEGATIONS for token in tokens)
