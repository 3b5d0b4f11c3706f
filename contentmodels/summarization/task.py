"""One summary to be made: what was asked for, and what is known of the sentences."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any, Self

import numpy as np

from contentmodels.documents import Cluster, Document
from contentmodels.english.figures.asked import figures_asked
from contentmodels.errors import SettingError
from contentmodels.meaning.encoder import Encoder
from contentmodels.meaning.reranker import Reranker
from contentmodels.summarization.budget import Budget
from contentmodels.summarization.events.event import Event
from contentmodels.summarization.known import Known
from contentmodels.summarization.model import SentenceStates, SentenceTopics, SummaryModel
from contentmodels.summarization.novelty import Novelty
from contentmodels.summarization.query.relevance import Relevance, relevance_to
from contentmodels.summarization.reports import TOP, Openings, Reports
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.embeddings import Embeddings
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.sentences.readability import Readability
from contentmodels.summarization.sentences.similarity import Similarity
from contentmodels.summarization.sentences.terms import TermCounts
from contentmodels.summarization.turns import changes_in_last_version, last_days_leads

NARROW_QUERY = 0.2  # one that matches less than this share of the sentences asks for a part
_PLENTY = 3  # times the budget
_RETELLS = 0.5  # the redundancy above which two sentences tell one thing


class Task:
    """What every method is given. Each part has one job, and computes only what it is asked for.

    - `candidates`: the sentences, their tokens and where they come from
    - `terms`: how often each term stands in each sentence
    - `similarity`: cosines, centrality and repeats
    - `readability`: which sentences read badly out of their place, and what they need
    - `event`: the main sentence, the background, and the latest figures
    - `relevance`: how well each answers the query
    - `novelty`: what each adds to the known documents; None if there are none

    Sentences are known by their place among the candidates.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        budget: Budget,
        *,
        query: str | None = None,
        title: str | None = None,
        category: str | None = None,
        model: SummaryModel | None = None,
        encoder: Encoder | None = None,
        reranker: Reranker | None = None,
        known: Known | None = None,
        only_answers: bool = False,
        topic: str | None = None,
        from_the_top: bool = False,
        from_one: bool = False,
    ) -> None:
        self.budget, self.model = budget, model
        self._from_the_top = from_the_top and not (query or topic) and len(documents) > 1
        self._from_one = self._from_the_top and from_one
        self.query, self.title, self.category = (query or "").strip() or None, title, category
        self.only_answers, self.topic, self._reranker = only_answers, topic, reranker
        encoder = encoder or (model.encoder if model else None)
        self.candidates = Candidates(documents)
        self.documents, self.language = self.candidates.documents, self.candidates.language
        self.terms = TermCounts(self.candidates)
        self.embeddings = Embeddings(encoder, self.candidates) if encoder else None
        self.readability = Readability(self.candidates)
        self.similarity = Similarity(self.candidates, self.terms, self.readability, self.embeddings)
        self.event = Event(self.candidates, self.readability, self.similarity)
        parts = self.candidates, self.terms, self.readability, self.event, self.embeddings
        self.novelty = None if known is None else Novelty(known, *parts)

    @classmethod
    def of(
        cls,
        item: Document | Cluster,
        *,
        query: str | None = None,
        words: int | None = None,
        sentences: int | None = None,
        budget: Budget | None = None,
        known: Known | None = None,
        **others: Any,
    ) -> Self:
        """The task of summarising an item. What is given here overrides the item's own fields."""
        own = item.fields.get("query")
        own = own if isinstance(own, str) else None
        cluster = item if isinstance(item, Cluster) else Cluster((item,), query=own)
        if cluster.known is not None and cluster.documents:
            both = [*cluster.known, *(known.documents if known else ())]
            known = Known(both, cluster.documents[0].language)
        return cls(
            cluster.documents,
            budget or Budget.of(cluster, words, sentences),
            query=cluster.query if query is None else query,
            title=cluster.title,
            category=cluster.category,
            known=known,
            from_the_top=isinstance(item, Reports),
            from_one=not (words or sentences or budget),
            **others,
        )

    def __len__(self) -> int:
        return len(self.candidates)

    @cached_property
    def costs(self) -> np.ndarray:
        """What each sentence takes from the budget."""
        if self.budget.count_tokens:
            counts = (self.budget.tokens_in(one.text) for one in self.candidates.sentences)
            return np.maximum(np.fromiter(counts, int), 1)
        return self.candidates.n_words if self.budget.in_words else np.ones(len(self), int)

    @cached_property
    def word_limit(self) -> int:
        """A budget in words or tokens, as a number of this text's words."""
        return int(
            self.budget.limit * int(self.candidates.n_words.sum()) // max(int(self.costs.sum()), 1)
        )

    @property
    def position(self) -> np.ndarray:
        """Each sentence's place in its document, not counting headlines and bylines at the top."""
        return self.readability.position

    @cached_property
    def relevance(self) -> Relevance:
        return self.relevance_to(self.query)

    def relevance_to(self, query: str | None) -> Relevance:
        """How well each sentence answers a query: the task's own, or an aspect's question."""
        parts = self.candidates, self.terms, self.readability
        topics = self.topics if query else None
        return relevance_to(query, *parts, self.embeddings, self._reranker, topics, self._on_topic)

    @cached_property
    def allowed(self) -> np.ndarray:
        """Which sentences a summary may hold."""
        return self._asked_for & self.novelty.is_new if self.novelty else self._asked_for

    @cached_property
    def _asked_for(self) -> np.ndarray:
        if self.only_answers:
            return self._on_topic & self.relevance.answers
        if not self._from_the_top:
            return self._on_topic
        top, source = self._usable & (self.position < TOP), self.candidates.source
        if self._opening is not None:
            top &= source == source[self._opening]
        elif self.costs[top].sum() < self.budget.limit:
            return self._usable if self._usable.any() else self._on_topic
        for sentences in self.essentials:
            top[sentences] |= not top[sentences].any()
        return top

    @cached_property
    def _opening(self) -> int | None:
        """The first sentence of the one report that a story is told from, if it is."""
        return self.openings.best(self._usable, self._changes) if self._from_one else None

    @cached_property
    def _changes(self) -> list[int]:
        return changes_in_last_version(self.candidates, self.readability)

    @property
    def openings(self) -> Openings:
        return Openings(self.candidates, self.readability, self.similarity, self.event)

    @property
    def n_reports(self) -> int:
        """How many documents the summary is told from. A briefing's story takes one if it can."""
        return len(self.documents) if self._opening is None else 1

    @cached_property
    def _usable(self) -> np.ndarray:
        return self.novelty.is_fresh if self.novelty else np.ones(len(self), bool)

    def with_retold(self) -> Self:
        """For a method that discounts what is known: the task with retold sentences allowed too.

        Where news is scarce they would only be padding, and stay out.
        """
        news = self.costs[self.novelty.is_new].sum() if self.novelty else 0
        if not self.novelty or self._from_the_top or news < _PLENTY * self.budget.limit:
            return self
        wider = copy(self)
        wider.allowed = self.allowed | (self._asked_for & self.novelty.is_retold)
        return wider

    @cached_property
    def freshness(self) -> np.ndarray:
        """How much of each sentence's worth is left for a reader of the known texts: 0 to 1."""
        return self.novelty.freshness if self.novelty else np.ones(len(self))

    def form(self, i: int) -> Flaw:
        """Sentence i's form. In a document that is off the query's subject, at least FRAGMENT."""
        least = Flaw.FRAGMENT if self._off_subject[self.candidates.source[i]] else Flaw.NONE
        return max(self.readability.form(i), least)

    def flaw(self, i: int) -> Flaw:
        """The same, or DANGLING if it needs more than its document's opening."""
        return self.form(i) or self.readability.flaw(i)

    def updated(self, answer: int | None) -> int | None:
        """An answer to the query; or, if it gives an old value of the figure asked, the latest."""
        if answer is None or not self.event.is_outdated(answer):
            return answer
        kinds = figures_asked("", self.query or "")
        latest = self.event.latest(kinds[0]) if kinds else None
        replaces = latest and self.event.conflict(answer, latest.sentence)
        return latest.sentence if latest and replaces and self.allowed[latest.sentence] else answer

    @cached_property
    def essentials(self) -> list[list[int]]:
        """A summary should hold one sentence of each list: the latest turn, main event and toll.

        A topic, or a query for a part of the text, sets them aside. An update holds the
        figures that have changed, and of the others what is new.
        """
        matched = self.relevance.matches.mean()
        if self.topic or (matched and (len(self.documents) == 1 or matched < NARROW_QUERY)):
            return []
        if len(self.documents) == 1 and not self.novelty:  # its opening tells the main event
            return list(filter(None, [self.event.toll_sentences]))
        main, toll = self.event.main_sentences, self.event.toll_sentences
        main = main if self._opening is None else []
        turns = [[i] for i in self._changes] or last_days_leads(
            self.candidates, self.readability, bool(main), self._from_the_top
        )
        if main and turns:  # a turn that retells the main event may stand for it
            retells = self.similarity.redundancy_with(main[0]) > _RETELLS
            main = [*main, *(i for one in turns for i in one if retells[i] and i not in main)]
        lists = self.novelty.essentials(turns, main) if self.novelty else [*turns, main, toll]
        if self._opening is not None:
            lists = [*(self._beside(self._opening, one) for one in lists), [self._opening]]
        return list(filter(None, lists))

    def _beside(self, opening: int, sentences: list[int]) -> list[int]:
        """Those of the opening's report; or else a figure or a lone turn that is not older."""
        source, day = self.candidates.source, self.candidates.day(opening)
        return [i for i in sentences if source[i] == source[opening]] or [
            i
            for i in sentences
            if self.candidates.day(i) >= day
            and (len(sentences) == 1 or self.event.states_figures(i))
        ]

    @cached_property
    def _off_subject(self) -> np.ndarray:
        """Where a query matches under half of the documents, the others would only be padding."""
        if not self.query:
            return np.zeros(len(self.documents), bool)
        matches = np.bincount(self.candidates.source, self.relevance.matches, len(self.documents))
        return (matches == 0) & (0 < (matches > 0).mean() < 0.5)

    @cached_property
    def _states(self) -> SentenceStates | None:
        return self.model.states(self.documents) if self.model and len(self) else None

    @property
    def topics(self) -> SentenceTopics | None:
        """Each sentence's topic; None without a domain's model."""
        return self._states.topics if self._states else None

    @cached_property
    def _on_topic(self) -> np.ndarray:
        """The sentences of the topic that was asked for, or else all."""
        if self.topic is None:
            return np.ones(len(self), bool)
        if self.topics is None:
            raise SettingError(
                "A summary of one topic needs a domain's model, and a prior weight above 0. "
                "Train one, and pass it (-m)."
            )
        return self.topics.tags == self.topics.table.index(self.topic)

    @property
    def posteriors(self) -> np.ndarray:
        """P(state | sentence, its document), as (sentences, states). It needs a model."""
        assert self._states is not None
        return self._states.posteriors

    @cached_property
    def content_prior(self) -> np.ndarray | None:
        """The model's chance that each sentence belongs in a summary; None with no model."""
        return None if self.model is None else self.model.content_prior(self.posteriors)

    @cached_property
    def joint_prior(self) -> np.ndarray | None:
        """The same, given the sentence's position as well as its states."""
        return self.model.joint_prior(self.posteriors, self.position) if self.model else None

    @cached_property
    def prior_excess(self) -> np.ndarray:
        """prior(s) / the mean prior - 1: how far above the average it is. Zero with no model."""
        prior = self.content_prior
        return np.zeros(len(self)) if prior is None or not prior.any() else prior / prior.mean() - 1
