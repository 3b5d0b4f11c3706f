"""How well each candidate sentence answers a query, and whether any does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from contentmodels.copies import sentence_fingerprint
from contentmodels.meaning.reranker import Reranker
from contentmodels.summarization.model import SentenceTopics
from contentmodels.summarization.query.features import found_shares, share_of_query
from contentmodels.summarization.query.matching import MATCH, WordMatches
from contentmodels.summarization.query.parsing import Query
from contentmodels.summarization.query.passages import Passages
from contentmodels.summarization.query.ranking import AnswerRanking
from contentmodels.summarization.query.topics import AskedTopic, asked_topic
from contentmodels.summarization.query.whole_answer import RIVAL, WholeAnswer, is_body
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.embeddings import Embeddings
from contentmodels.summarization.sentences.readability import Readability
from contentmodels.summarization.sentences.terms import TermCounts
from contentmodels.text.vectors import over_maximum

_ENCODER_MATCH = 0.35  # the cosine with the query above which a sentence bears on it
_POINTED = 0.5  # of the matches' scores: if the best two hold this, the query has one answer
_DIFFUSE = 0.1  # if the best sentence has less of the whole chance, a question has many answers
_FEW_PASSAGES = 13  # an answer is local if its chance is spread as over no more than these
_PASSAGES_OF_REQUEST, _SMALL_SHARE = 2.5, 0.1  # a request's must be fewer, and a small share
_SUBJECT = 0.75  # the share of a query that a document on its subject has
_OUTRANKED = 0.9  # the odds of a sentence that scores no less than the best, so that it comes next
_QUERY_TERM = 0.6  # the strength at which the classic systems count a term as the query's own
_PART_FOUND = 0.55  # a request is answered by a sentence that has this share of one of its parts
_RANKING_WEIGHT = 0.25  # in a broad request, beside the words that a sentence has
_IRRELEVANT = 0.2  # of a text's sentences, the lowest ranked add nothing to a broad request


@dataclass(frozen=True)
class Relevance:
    """What a query means for each sentence. The arrays are (sentences,) unless they say otherwise.

    With no query, or one that the text does not answer, the arrays are all zero or false.
    """

    scores: np.ndarray  # from 0 to 1; a sentence may be above zero and still not match
    matches: np.ndarray  # it bears on the query
    answers: np.ndarray  # it is an answer: any match for a broad request, few for a question
    stem_scores: np.ndarray  # by shared stems alone, which is what stored trees were fitted on
    query_terms: np.ndarray  # (terms,): the text's terms that stand for a word of the query
    answered: bool | None = None  # None with no query
    best: int | None = None  # the sentence that a summary must hold, if the query has one answer
    explain: Callable[[int], dict[str, float]] = lambda i: {}
    ranked: Sequence[int] = ()  # those that may answer, the likeliest first, even if none does
    whole_answer: WholeAnswer | None = None  # what follows `best` into a summary


def relevance_to(
    text: str | None,
    candidates: Candidates,
    terms: TermCounts,
    readability: Readability,
    embeddings: Embeddings | None = None,
    reranker: Reranker | None = None,
    topics: SentenceTopics | None = None,
    within: np.ndarray | bool = True,
) -> Relevance:
    """Judge the sentences against the query `text`. The answer is sought `within` a mask."""
    zeros, nowhere = np.zeros(len(candidates)), np.zeros(len(candidates), bool)
    nothing = Relevance(zeros, nowhere, nowhere, zeros, np.zeros(len(terms.vocabulary), bool))
    if text is None or not len(candidates):
        return replace(nothing, answered=None if text is None else False)
    query = Query.parse(text, candidates.language)
    quoted = _quoted_sentence(query, candidates)
    if query.is_general:  # "What happened?" has a general summary as its answer
        return replace(nothing, answers=~nowhere, answered=True)
    if not query.terms:
        only = np.arange(len(candidates)) == quoted
        return replace(nothing, answers=only, answered=quoted is not None, best=quoted)

    words = WordMatches(query, candidates, terms)
    topic = asked_topic(words, topics)
    on_topic = topic.sentences & within if topic else nowhere
    ranking = AnswerRanking(words, readability.position, embeddings, reranker, topic)
    matches = (np.maximum(words.own, words.inherited) >= MATCH).any(axis=1) | on_topic
    if embeddings:
        matches |= ranking.features["encoder"] >= _ENCODER_MATCH
    eligible = (matches | bool(reranker or embeddings)) & (candidates.n_words > 0) & within
    ranked = _ranked(ranking.scores, eligible)
    best = _likeliest(ranked, words.passages, readability) if quoted is None else quoted
    if best is None:
        return replace(nothing, answered=False)
    ranked = [best, *(i for i in ranked if i != best)]
    odds = np.exp(np.minimum(ranking.scores - ranking.scores[best], 0))  # against the best
    odds[odds == 1] = _OUTRANKED  # a tie, or a heading that was passed over
    odds[best] = 1
    is_local = _is_local(words, odds)
    whole = WholeAnswer(odds, words.passages, readability, is_local)

    answered, close = ranking.verdict(best)
    if not (answered or quoted is not None or on_topic[best] or _meets_request(words)):
        nothing = replace(nothing, answered=False, ranked=ranked, explain=words.explain)
        return replace(nothing, best=best, whole_answer=whole) if close else nothing

    matches[best] = True
    graded = _graded(words, ranking.scores)
    has_one_answer = is_local or quoted is not None or _asks_for_one(query, odds)
    is_pointed = has_one_answer or _stands_out(graded[matches])
    answers = matches & (odds >= RIVAL) if is_pointed or query.is_question else matches.copy()
    answers[whole.rest_of(best) if is_local else []] = True
    # If every match reads badly, selection would pass over them all unless it must hold the best.
    is_needed = is_pointed or all(readability.flaw(i) for i in np.flatnonzero(matches).tolist())
    return Relevance(
        scores=odds if is_pointed else graded,
        matches=matches,
        answers=answers,
        stem_scores=stem_scores(query, terms),
        query_terms=words.term_strengths.max(axis=1) >= _QUERY_TERM,
        answered=True,
        best=best if is_needed else None,
        explain=partial(_explain, words, topic),
        ranked=ranked,
        whole_answer=whole,
    )


def _explain(words: WordMatches, topic: AskedTopic | None, i: int) -> dict[str, float]:
    if topic is None or not topic.sentences[i]:
        return words.explain(i)
    return words.explain(i) | {f"matched the topic: {topic.name}": topic.probabilities[i]}


def stem_scores(query: Query, terms: TermCounts) -> np.ndarray:
    """rel(s|q) = sum over w in q of log(tf_ws + 1) log(tf_wq + 1) idf_w (Otterbacher et al.)."""
    asked = np.zeros(len(terms.vocabulary))
    for term, count in zip(query.terms, query.counts, strict=True):
        if term in terms.vocabulary:
            asked[terms.vocabulary[term]] = count
    return terms.counts.log1p() @ (np.log1p(asked) * terms.idf)


def _quoted_sentence(query: Query, candidates: Candidates) -> int | None:
    """The sentence that the query repeats word for word, with or without its dateline."""
    if query.is_question or len(query.stems) < 2:  # a page of questions has the answer below
        return None
    wording = sentence_fingerprint(query.text)
    whole = (one for document in candidates.documents for one in document.sentences)
    holders = (
        i
        for i, both in enumerate(zip(candidates.sentences, whole, strict=True))
        if query.stems[-1:] == candidates.stems[i][-1:]  # most need no fingerprint
        and any(sentence_fingerprint(one.text) == wording for one in both)
    )
    return next(holders, None)


def _ranked(scores: np.ndarray, eligible: np.ndarray) -> list[int]:
    order = np.argsort(-scores.round(9), kind="stable")
    return order[eligible[order]].tolist()


def _likeliest(ranked: list[int], passages: Passages, readability: Readability) -> int | None:
    """The best sentence. A heading or byline is that only if there is no other."""
    body = (i for i in ranked if is_body(i, passages, readability))
    return next(body, ranked[0] if ranked else None)


def _meets_request(words: WordMatches) -> bool:
    """A list of subjects, or a request in several clauses, is answered if any one part is."""
    shares = (found_shares(words, part).max() for part in words.query.parts)
    return not words.query.is_question and any(share >= _PART_FOUND for share in shares)


def _graded(words: WordMatches, ranking_scores: np.ndarray) -> np.ndarray:
    """Relevance to a broad request, which has many answers, so that odds would be too steep.

    It is mostly the idf of the query's words that a sentence has, and a little its ranking score.
    Strengths are squared, so that two faint likenesses do not outweigh a clear one.
    """
    strengths = np.where(words.own >= MATCH, words.own, 0) ** 2
    found = strengths @ (np.log1p(words.query.counts) * words.idf)
    lead = np.maximum(ranking_scores - np.quantile(ranking_scores, _IRRELEVANT), 0)
    return over_maximum(over_maximum(found) + _RANKING_WEIGHT * over_maximum(lead) ** 2)


def _is_local(words: WordMatches, odds: np.ndarray) -> bool:
    """Tell whether the answer lies in a few passages; for a request, in one or two out of many.

    Words that most of the documents have name their subject, and so are a request too.
    """
    query, passages = words.query, words.passages
    in_most = np.median(share_of_query(words.in_document, words.rarity)) >= _SUBJECT
    is_request = query.is_request or (in_most and not query.is_question)
    chances = np.add.reduceat(odds, passages.starts) / odds.sum()
    perplexity = np.prod(chances**-chances)  # n, if n passages are equally likely
    of_request = min(_PASSAGES_OF_REQUEST, _SMALL_SHARE * len(chances))
    return bool(perplexity <= (of_request if is_request else _FEW_PASSAGES))


def _asks_for_one(query: Query, odds: np.ndarray) -> bool:
    """A question does, unless it asks for no kind of fact and many sentences do as well as any."""
    return query.is_question and bool(query.asks_for or 1 / odds.sum() >= _DIFFUSE)


def _stands_out(scores: np.ndarray) -> bool:
    return bool(np.sort(scores)[-2:].sum() >= _POINTED * scores.sum())
