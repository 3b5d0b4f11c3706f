"""The evidence that a sentence answers a query, and that the text answers it at all."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from contentmodels.english.questions import has_kind
from contentmodels.summarization.query.matching import MATCH, WordMatches
from contentmodels.summarization.sentences.embeddings import Embeddings
from contentmodels.text.vectors import over_maximum

SYNONYM = 0.4  # a word of this strength says the same, as far as answering goes
_LONG_QUERY = 12  # content words; few that the weights were fitted on have more


def ranking_features(matches: WordMatches, position: np.ndarray) -> dict[str, np.ndarray]:
    """Each feature by name, with a value for each sentence."""
    query, candidates, own = matches.query, matches.candidates, matches.own
    weights, information = matches.weights, matches.idf @ matches.rarity
    in_context = np.maximum(own, matches.inherited)
    phrasing = set(query.stems) - set(query.terms)
    pairs, of_sentences = set(pairwise(query.stems)), candidates.stems
    has_phrasing = np.array([len(phrasing.intersection(stems)) for stems in of_sentences])
    has_pairs = np.array([len(pairs.intersection(pairwise(stems))) for stems in of_sentences])
    # A date or a name is evidence only as far as its sentence is about the thing asked.
    on_subject = np.sqrt(over_maximum(in_context @ weights * (in_context.max(axis=1) >= MATCH)))
    may_want_definition = query.is_question and query.asks_for <= {"name"}
    passages, in_passage = matches.passages, matches.in_passage**2
    passage_idf = np.log((len(in_passage) + 1) / (0.5 + in_passage.sum(axis=0)))
    in_sentence_vector, in_passage_vector = matches.mean_vector_cosines()
    place_in_passage = 1 + np.arange(len(candidates)) - passages.starts[passages.of]

    def has(kinds: Collection[str]) -> np.ndarray:
        """Only the sentences on the subject are read."""
        found = np.zeros(len(candidates))
        for i in np.flatnonzero(on_subject * bool(kinds)):
            found[i] = any(has_kind(candidates.readings[i], kind, query.words) for kind in kinds)
        return found * on_subject

    return {
        "query words": own @ matches.idf / matches.idf.sum(),
        # The more a query says, the less likely it is that a sentence has its words by chance.
        "rare query words": own @ weights * np.sqrt(information),
        "inherited words": (in_context - own) @ weights,
        "nearby words": np.maximum(matches.nearby - in_context, 0) @ weights,
        "words in the document": matches.in_document @ weights,
        "words in the passage": (in_passage @ (passage_idf * matches.rarity))[passages.of],
        "mean word vector": in_sentence_vector,
        "passage's mean word vector": in_passage_vector[passages.of],
        # What a title or heading promises tends to come at once.
        "heading asked for": matches.labels_asked()[passages.of] / place_in_passage,
        "query's stop words": has_phrasing / len(query.stems),
        "query's word pairs": has_pairs / max(len(pairs), 1),
        "kind of answer": has(query.asks_for),
        # A short question tends to ask what something is.
        "definition": has(["definition"] * may_want_definition) / len(query.terms),
        "length": np.log1p(candidates.n_terms),
        "position": -np.log1p(position) / len(candidates.documents),
    }


def encoder_features(matches: WordMatches, embeddings: Embeddings) -> dict[str, np.ndarray]:
    """The query's cosine with each sentence, its passage, and that one's best sentence."""
    encoder, passages = embeddings.encoder, matches.passages
    [asked] = encoder.vectors([matches.query.text], "query")
    texts = [sentence.text for sentence in matches.candidates.sentences]
    of_sentence, of_passage = (
        embeddings.cosines(encoder.vectors(some, "document"), asked)
        for some in (texts, passages.texts)
    )
    return {
        "encoder": of_sentence,
        "passage": of_passage[passages.of],
        "best of its passage": np.maximum.reduceat(of_sentence, passages.starts)[passages.of],
    }


def found_shares(matches: WordMatches, part: list[int]) -> np.ndarray:
    """(sentences,): the share of a part of the query that each has in its context, by rarity."""
    strengths = np.maximum(matches.own[:, part], matches.inherited[:, part])
    return share_of_query(strengths, matches.rarity[part])


def share_of_query(strengths: np.ndarray, rarity: np.ndarray) -> np.ndarray:
    """From (texts, query terms) strengths to the share of the query that each text has."""
    return _found(strengths) @ rarity / rarity.sum()


def _found(strengths: np.ndarray) -> np.ndarray:
    return np.minimum(strengths / SYNONYM, 1)


def answered_features(
    matches: WordMatches, ranking: dict[str, np.ndarray], best: int
) -> dict[str, float]:
    """What tells whether sentence `best`, the likeliest answer, is one."""
    rarity = matches.rarity
    found = _found(np.maximum(matches.own[best], matches.inherited[best]))
    passage = matches.in_passage[matches.passages.of[best]]
    return {
        "share found": found @ rarity / rarity.sum(),
        # A word that stands all over the text is its subject, and no sign of an answer.
        "distinctive share found": found @ matches.weights,
        "share in the document": _found(matches.in_document[best]) @ rarity / rarity.sum(),
        "share in the passage": _found(passage) @ rarity / rarity.sum(),
        # A long query has more words that some sentence will have by chance.
        "query's length": np.log(min(len(rarity), _LONG_QUERY)),
        "mean word vector": ranking["mean word vector"][best],
        "passage's mean word vector": ranking["passage's mean word vector"][best],
        "bias": 1.0,
    }
