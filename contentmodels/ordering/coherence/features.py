"""The signs of each fault that a sentence can have where it stands.

Every function takes a text in lower case, so that capitals cannot matter, and returns named
features with a value for each sentence.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from contentmodels.documents import Document, reordered
from contentmodels.english.antecedents import Antecedents
from contentmodels.english.cues.word_order import class_pairs
from contentmodels.meaning.encoder import unit_rows
from contentmodels.meaning.word_vectors import word_vectors
from contentmodels.ordering.evidence.nearness import cosines
from contentmodels.ordering.evidence.network import CueNetwork
from contentmodels.text.form import has_unpaired_bracket
from contentmodels.text.languages import stop_words
from contentmodels.text.tokens import is_word

Features = dict[str, np.ndarray]

WINDOW = 6  # the network reads so many sentences at a time, so that length plays no part
_CLOSELY_RELATED = 0.6  # a cosine between words; the same word again counts for no more
_OPENING_TOKENS = 5
_USUAL_WORDS = 12  # a longer sentence is no more complete


def in_lower_case(document: Document) -> Document:
    texts = (sentence.text.lower() for sentence in document.sentences)
    return Document.from_sentences(texts, language=document.language)


def _columns(rows: Sequence[dict[str, float]]) -> Features:
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def _grams(words: list[str], size: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(size)), strict=False))


def _share_seen(items: Sequence[object], seen: set[object]) -> float:
    """The share of the items that are in `seen` or came earlier among them. Adds them to `seen`."""
    known = len(seen)
    seen.update(items)
    return 1 - (len(seen) - known) / len(items) if items else 0.0


def repetition(text: Document) -> Features:
    seen: set[object] = set()
    rows, earlier_terms, openings = [], list[set[str]](), set[tuple[str, ...]]()
    for stems, terms in zip(text.stems, text.terms, strict=True):
        own = set(terms or stems)
        contained = [len(own & other) / max(1, len(own)) for other in earlier_terms]
        rows.append(
            {
                "terms said twice within": 1 - len(own) / len(terms) if terms else 0.0,
                "same opening as an earlier": tuple(terms[:2]) in openings,
                "old word pairs": _share_seen(_grams(stems, 2), seen),
                "old runs of four words": _share_seen(_grams(stems, 4), seen),
                "terms in one earlier sentence": max(contained, default=0) ** 2,
            }
        )
        earlier_terms.append(own)
        openings.update([tuple(terms[:2])] * bool(terms))
    return _columns(rows)


def emptiness(text: Document) -> Features:
    counts = np.array([len(set(terms)) for terms in text.terms])
    return {"no term": counts == 0, "few terms": 1 / (1 + counts)}


def nonsense(text: Document, association: np.ndarray) -> Features:
    vocabulary, stop, rows = word_vectors("en"), stop_words("en"), []
    for tokens, terms in zip(text.tokens, text.terms, strict=True):
        fits = association[class_pairs(tokens)].astype(float)
        words = list(filter(is_word, tokens))
        letters = [term for term in terms if term.isalpha()]
        unknown = (~vocabulary.of_stems(letters).any(axis=1)).sum()
        function_words = sum(word in stop for word in words)
        rows.append(
            {
                "mean association": fits.mean(),
                "worst association": fits.min(),
                "bad associations": fits.clip(max=0).sum() / np.sqrt(len(fits)),
                "association of the start": fits[0],
                "association of the last word": fits[-2:].min(),
                "unknown words": (unknown / max(1, len(words))) ** 2,
                "lack of function words": np.exp(-function_words) * np.log1p(len(words)),
                "shortness": max(0, 1 - len(words) / _USUAL_WORDS),
                "unpaired bracket": has_unpaired_bracket("".join(tokens)),
            }
        )
    return _columns(rows)


def _windows(n: int) -> Iterator[range]:
    """Cover n sentences with windows, such that every join lies inside one."""
    for start in range(0, max(1, n - 1), WINDOW - 1):
        first = max(0, min(start, n - WINDOW))
        yield range(first, min(n, first + WINDOW))


def _by_network(text: Document, network: CueNetwork) -> Features:
    """A sentence takes its values from the first window that holds its join."""
    rows: dict[int, dict[str, float]] = {}
    for window in _windows(len(text.sentences)):
        before, follows = network.judge(network.inputs.cues(reordered(text, window)), {}, {})
        others = ~np.eye(len(window), dtype=bool)
        centred = follows - follows[others].mean() if others.any() else 0 * follows
        for t, index in enumerate(window):
            previous = max(0, t - 1)
            row = {
                "link": follows[previous, t] * (t > 0),
                "link beside the others": centred[previous, t] * (t > 0),
                "after the previous": before[previous, t],
                "after the earlier": before[:t, t].sum() / max(1, t),
                "before the later": before[t, t:].sum() / max(1, len(window) - t - 1),
                "before its best rival": min(before[t, t + 1 :], default=0),
            }
            rows.setdefault(index, row)
    return _columns([rows[index] for index in sorted(rows)])


def shared_words(text: Document) -> Features:
    near = cosines(text.terms, text.language)
    to_previous = np.append(0, near.diagonal(1))
    to_earlier = np.tril(near).max(axis=1)
    return {
        "cosine with the previous": np.sqrt(to_previous),
        "cosine with an earlier": np.sqrt(to_earlier),
        "nothing from earlier": to_earlier == 0,
        "nothing in common with any": near.max(axis=1) == 0,
    }


def subject(text: Document) -> Features:
    """The signs that a sentence is about something else than those around it.

    They go by meaning, since the short sentences of a sound report often share no word.
    """
    vectors = [word_vectors("en").of_stems(sorted(set(terms)) or [""]) for terms in text.terms]
    rows = []
    for t, own in enumerate(vectors):
        around = [*vectors[max(0, t - WINDOW) : t], *vectors[t + 1 : t + WINDOW]]
        others = np.concatenate(around or [own])
        nearest = (own @ others.T).max(axis=1).clip(max=_CLOSELY_RELATED)
        rows.append(
            {
                "cosine with the others": unit_rows(own.sum(axis=0))
                @ unit_rows(others.sum(axis=0)),
                "mean nearest word": nearest.mean(),
                "nearest words": np.sort(nearest)[-2:].mean(),
                "log words": np.log(len(own)),
                "log words of the others": np.log(len(others)),
            }
        )
    return _columns(rows)


def connection(text: Document, network: CueNetwork) -> Features:
    """The signs of a jump from the sentence before, and of an opening that leans on nothing."""
    rows, antecedents = [], Antecedents(text.readings)
    for i, one in enumerate(text.readings):
        forms = {(ref.form, ref.start < _OPENING_TOKENS) for ref in one.references}
        pronouns = (antecedents.link(i, ref) for ref in one.references if ref.form == "pronoun")
        rows.append(
            {
                "open pronoun": ("pronoun", True) in forms,
                "pronoun that fits nothing": any(i - 1 not in link.sources for link in pronouns),
                "demonstrative": ("demonstrative", True) in forms,
                "connective": ("connective", True) in forms,
                "quotation": one.opens_quoted or one.is_quoted(0),
                "opens with the": one.classes.startswith("d"),
                "log length": np.log1p(len(one.tokens)),
            }
        )
    return _columns(rows) | shared_words(text) | _by_network(text, network)
