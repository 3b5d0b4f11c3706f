"""Order, score and insert: from a document to a result."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Protocol

import numpy as np

from contentmodels.documents import Document, body_indices, reordered
from contentmodels.errors import InputError, check_count
from contentmodels.learners import softmax
from contentmodels.meaning.language_model import LanguageModelLike
from contentmodels.model.lexicon import Lexicon
from contentmodels.ordering.calibration import calibrated
from contentmodels.ordering.coherence.rating import rate
from contentmodels.ordering.doubts import doubt
from contentmodels.ordering.evidence.topics import state_posteriors
from contentmodels.ordering.headings import Headings
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.orderer import Orderer
from contentmodels.ordering.paragraphs import paragraph_starts
from contentmodels.ordering.pins import Pins
from contentmodels.ordering.placement import Placer
from contentmodels.ordering.plan import PlanLike, planned_pairs, planned_topics
from contentmodels.ordering.results import Alternative, Explanation, Insertion, Ordering, Score
from contentmodels.ordering.sentence_set import MAX_SENTENCES, SentenceSet, check_length

MAX_TOP = 1000
_DIGITS = 6


class Domain(Protocol):
    """What ordering uses of all that a model has learned."""

    @property
    def orderer(self) -> Orderer: ...

    @property
    def lexicon(self) -> Lexicon: ...


def agreement(before: np.ndarray, order: Iterable[int]) -> np.ndarray:
    """For each sentence of an order, the mean of `before` over its pairs as they stand there."""
    placed = list(order)
    if len(placed) < 2:
        return np.ones(len(placed))
    standing = np.triu(before[np.ix_(placed, placed)], 1)
    return (standing + standing.T).sum(axis=1) / (len(placed) - 1)


def _share(before: np.ndarray, order: Iterable[int]) -> float:
    """A text with no pairs has none wrong, and scores 1."""
    return round(float(agreement(before, order).mean()), _DIGITS) if len(before) else 1.0


def _honest_before(domain: Domain, sentences: SentenceSet, judged: Judgement) -> np.ndarray:
    """Return P(i before j). Training calibrated it for the domain's own texts alone."""
    if judged.follows is None:  # a baseline, or too few sentences
        return judged.before
    roughly = np.argsort(judged.before.sum(axis=0), kind="stable")
    if domain.orderer.is_general or domain.lexicon.fits_poorly(
        reordered(sentences.document, roughly)
    ):
        by_cues = domain.orderer.without_domain(sentences, judged)
        return calibrated(judged, sentences, by_cues)
    return judged.before


def order(
    domain: Domain,
    document: Document,
    pins: Pins,
    method: str | None = None,
    top: int | None = None,
    explain: bool = False,
    plan: PlanLike = None,
    language_model: LanguageModelLike | None = None,
) -> Ordering:
    orderer, method, n = domain.orderer, domain.orderer.method(method), len(document.sentences)
    if top is not None:
        check_count("top", top, most=MAX_TOP)
    check_length(document)
    planned = planned_topics(orderer, plan)
    try:
        headings = Headings.of(document, pins.among(n))
        pinned = headings.pins.constraints(n)
    except InputError as error:
        raise InputError(f"{document.id}: {error}" if document.id else str(error)) from None
    sentences = SentenceSet.of(reordered(document, headings.ordered), orderer.model, language_model)
    in_input = np.array(headings.ordered, int)[sentences.given]
    asked = pinned.select(in_input)
    if planned:
        topics = orderer.model.topics_.of_state[_states_alone(sentences)]
        asked = asked.adding(planned_pairs(planned, topics))
    judged = orderer.judge(sentences, method)
    found = judged.best_orders(asked, top or 1)
    before = _honest_before(domain, sentences, judged)

    def alternative(one: list[int]) -> Alternative:
        indices = headings.restore(in_input[one].tolist())
        texts = [document.sentences[index].text for index in indices]
        return Alternative(indices, texts, _share(before, one))

    def for_each_place(values: np.ndarray, fixed: float) -> list[float]:
        return headings.spread(in_input[found[0]].tolist(), values, fixed)

    ranked = list(map(alternative, found))
    best, explanations, states = ranked[0], None, {}
    if len(sentences) and (explain or not orderer.is_general):
        path = _states_alone(sentences)[found[0]] if planned else _states_in(sentences, found[0])
        states = dict(zip(in_input[found[0]].tolist(), path.tolist(), strict=True))
    if explain:
        support = orderer.support(sentences, method, judged)
        gains = {
            name: for_each_place(agreement(logits, found[0]) * (len(sentences) > 1), 0.0)
            for name, logits in support.items()
        }
        explanations = _explain(orderer, best.order, states, gains)
    tied = {later for _, later in headings.pins.next}
    tied |= {in_input[i] for i in _leaning_on_the_last(sentences, found[0])}
    return Ordering(
        document.id,
        best.order,
        best.sentences,
        best.score,
        for_each_place(agreement(before, found[0]).round(_DIGITS), 1.0),
        method,
        ranked if top else None,
        explanations,
        warning=doubt(sentences.document, judged, before, found[0], asked.must),
        paragraphs=_paragraphs(orderer, document, best.order, states, tied),
    )


def _states_alone(sentences: SentenceSet) -> np.ndarray:
    """Each sentence's likeliest state within its likeliest topic, by its own words alone.

    A plan goes by these, as the order that it asks for may be one that the model finds unlikely.
    """
    topics, posteriors = (
        sentences.model.topics_,
        state_posteriors(sentences.model, sentences.scores),
    )
    likeliest = topics.totals(posteriors).argmax(axis=1)
    return (posteriors * (topics.of_state == likeliest[:, None])).argmax(axis=1)


def _states_in(sentences: SentenceSet, order: list[int]) -> np.ndarray:
    """The states that `tag` gives the sentences in this order."""
    return sentences.model.paths([sentences.scores[order]])[0]


def _leaning_on_the_last(sentences: SentenceSet, order: list[int]) -> set[int]:
    previous = {later: earlier for earlier, later in pairwise(order)}
    return {
        one.sentence
        for one in sentences.needs
        if not one.sources or previous.get(one.sentence) in one.sources
    }


def _paragraphs(
    orderer: Orderer, document: Document, order: list[int], states: dict[int, int], tied: set[int]
) -> list[list[int]]:
    """A heading is a paragraph of its own. `states` and `tied` go by indices of the input."""
    in_body = set(body_indices(document))
    places = [place for place, index in enumerate(order) if index in in_body]
    body = [order[place] for place in places]
    starts = paragraph_starts(
        reordered(document, body),
        None if orderer.is_general else [orderer.model.topics_.of_state[states[i]] for i in body],
        tied={t for t, index in enumerate(body) if index in tied},
        headed={t for t in range(1, len(places)) if places[t] > places[t - 1] + 1},
    )
    of_headings = (place for place, index in enumerate(order) if index not in in_body)
    breaks = sorted([*(places[t] for t in starts), *of_headings])
    return [order[start:end] for start, end in zip(breaks, [*breaks[1:], len(order)], strict=False)]


def _explain(
    orderer: Orderer,
    order: list[int],
    states: dict[int, int],
    gains: dict[str, list[float]],
) -> list[Explanation]:
    """`gains` holds, for each family of evidence, a value for each place of the order.

    `states` has each sentence's by its index. A heading has none, and gets the insertion state.
    """
    path = [states.get(index, orderer.model.insertion_state_) for index in order]
    words = orderer.model.state_words(0 if orderer.is_general else 3)
    return [
        Explanation(
            index,
            path[t],
            words[path[t]],
            [
                {"name": name, "value": round(gains[name][t], 3) + 0.0}
                for name in sorted(gains, key=lambda name: -gains[name][t])
            ],
            None if orderer.is_general else orderer.model.topics_.name_of_state(path[t]),
        )
        for t, index in enumerate(order)
    ]


def score(
    domain: Domain,
    document: Document,
    method: str | None = None,
    language_model: LanguageModelLike | None = None,
) -> Score:
    """Headings are passed over, but count in the indices of the weakest join."""
    orderer, indices = domain.orderer, body_indices(document)
    body = reordered(document, indices)
    sentences = SentenceSet.of(body, orderer.model, language_model)
    judged = orderer.judge(sentences, orderer.method(method))
    share = _share(_honest_before(domain, sentences, judged), sentences.as_given)
    log_probability = round(orderer.model.score([body]), _DIGITS)
    coherence, weakest = rate(body, indices)
    return Score(share, document.id, log_probability, coherence=coherence, weakest_join=weakest)


def insert(
    orderer: Orderer,
    document: Document,
    sentence: str,
    language_model: LanguageModelLike | None = None,
) -> Insertion:
    if not isinstance(sentence, str):
        raise InputError(f"The sentence to insert must be a string, not {type(sentence).__name__}.")
    if not sentence.strip():
        raise InputError("The sentence to insert is empty. Give it some text.")
    texts = [*(one.text for one in document.sentences), " ".join(sentence.split())]
    whole = Document.from_sentences(texts, id=document.id, language=document.language)
    sentences = SentenceSet.of(whole, orderer.model, language_model)
    *rest, new = sentences.as_given.tolist()
    chances = softmax(Placer(orderer.judge(sentences, orderer.method(None))).scores(rest, new))
    place = int(chances.argmax())
    texts.insert(place, texts.pop())
    rounded = chances.round(_DIGITS).tolist()
    return Insertion(document.id, place, rounded[place], texts, rounded)


def arrange(
    orderer: Orderer, documents: list[Document], chosen: list[tuple[int, int]]
) -> list[int]:
    """Order a summary's (document, sentence) pairs.

    Those of one document keep their order, and stay together if they were neighbours there.
    """
    if len(chosen) > MAX_SENTENCES:
        return list(range(len(chosen)))
    texts = [documents[source].sentences[index].text for source, index in chosen]
    sentences = SentenceSet.of(
        Document.from_sentences(texts, language=documents[0].language), orderer.model
    )
    source, index = np.array(chosen)[sentences.given].T
    same_source = source[:, None] == source
    neighbours = [(i, j) for i, j in np.argwhere(same_source & (index[:, None] + 1 == index))]
    together = Pins.of(next=neighbours).constraints(len(chosen))
    pinned = together.adding(same_source & (index[:, None] < index))
    judged = orderer.judge(sentences, orderer.method(None))
    return sentences.given[judged.best_orders(pinned)[0]].tolist()
