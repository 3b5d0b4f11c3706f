"""What a few lines of one's own would choose for a query: by BM25, or by one network alone."""

from collections.abc import Callable, Sequence

import numpy as np

from contentmodels.documents import Cluster
from contentmodels.summarization import SummarySettings
from contentmodels.summarization.query.passages import Passages
from contentmodels.summarization.selection import ranking
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.text import languages
from contentmodels.text.vectors import count_matrix

_K1, _B = 1.2, 0.75  # BM25's usual constants: how soon a count saturates, and how length tells


def bm25(query: str, texts: Sequence[str], language: str = "en") -> np.ndarray:
    """Σ over query terms of idf · tf (k1 + 1) / (tf + k1 (1 - b + b length / mean length))."""
    counts, vocabulary = count_matrix([languages.terms_in(text, language) for text in texts])
    asked = sorted({vocabulary[t] for t in languages.terms_in(query, language) if t in vocabulary})
    lengths, counts = counts.sum(axis=1), counts[:, asked].toarray()
    idf = np.log((len(texts) + 1) / (0.5 + (counts > 0).sum(axis=0)))
    damping = _K1 * (1 - _B + _B * lengths / (lengths.mean() or 1))
    return counts * (_K1 + 1) / (counts + damping[:, None]) @ idf


def plain_choices(cluster: Cluster, settings: SummarySettings) -> dict[str, list[int]]:
    """The candidates that each baseline chooses within the budget."""
    candidates, query = Candidates(cluster.documents), cluster.query or ""
    scorers: dict[str, Callable[[list[str]], np.ndarray]] = {
        "bm25": lambda texts: bm25(query, texts, candidates.language)
    }
    if encoder := settings.opened_encoder:
        [asked] = encoder.vectors([query], "query")
        scorers["encoder"] = lambda texts: encoder.vectors(texts, "document") @ asked
    if reranker := settings.opened_reranker:
        scorers["reranker"] = lambda texts: reranker.scores(query, texts)
    passages, passage_of = _passages(candidates)
    orders = {"lead": list(range(len(candidates)))}
    for name, score in scorers.items():
        orders[name] = ranking(score([one.text for one in candidates.sentences]))
        orders[f"{name}_passages"] = ranking(score(passages)[passage_of])
    return {name: _within(order, candidates, settings) for name, order in orders.items()}


def _passages(candidates: Candidates) -> tuple[list[str], np.ndarray]:
    """The texts, and each sentence's. Of several documents, each is one, after its title."""
    if len(candidates.documents) == 1:
        passages = Passages(candidates)
        return passages.texts, passages.of
    parts = ((one.title, " ".join(map(str, one.sentences))) for one in candidates.documents)
    return [": ".join(filter(None, both)) for both in parts], candidates.source


def _within(order: list[int], candidates: Candidates, settings: SummarySettings) -> list[int]:
    """Go down the order, and pass over what does not fit."""
    if not settings.words:
        return order[: settings.sentences]
    chosen, room = [], settings.words
    for i in order:
        if candidates.n_words[i] <= room:
            chosen.append(i)
            room -= candidates.n_words[i]
    return chosen
