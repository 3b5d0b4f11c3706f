"""The words that tell an article's kind, and those that name a domain."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from contentmodels.documents import Document
from contentmodels.meaning.encoder import unit_rows
from contentmodels.meaning.word_vectors import word_vectors
from contentmodels.text.languages import term_of_each
from contentmodels.text.tokens import tokenize
from contentmodels.text.vectors import with_values

OPENING_CHARACTERS = 2_000
_LEAST_LETTERS = 3  # in a word of Latin letters
_PLAIN_RARITY = 4.0  # a rarer word says no more
_UNKNOWN_RARITY = 7.5  # that of a word which the English table lacks, such as a trade's short form
_UNKNOWN_WEIGHT = 1.0


def opening_words(document: Document) -> Counter[str]:
    """Count the content words of an article's title and opening, less those with a capital.

    Words in lower case tell most of a kind of story, and need no reading, which a large archive has
    no time for. All words count in German and in text that is all capitals.
    """
    text = f"{document.title or ''} {document.text[:OPENING_CHARACTERS]}"
    tokens = tokenize(text.lower() if document.language == "de" or text.isupper() else text)
    terms = term_of_each(tokens, document.language)
    return Counter(
        token
        for token, term in zip(tokens, terms, strict=True)
        if term
        and token[0].isalpha()
        and token == token.lower()
        and (len(token) >= _LEAST_LETTERS or not token.isascii())
    )


def meanings_of(counts: sparse.csr_array, stems: list[str], language: str) -> np.ndarray:
    """(texts, dimensions): the direction of their word vectors. `counts` is (texts, stems)."""
    table = word_vectors(language)
    rarity = table.rarity(stems)
    known = np.flatnonzero(rarity < _UNKNOWN_RARITY)  # most stems of a large archive have no vector
    vectors = table.of_stems([stems[i] for i in known])
    weighted = rarity[known, None].clip(max=_PLAIN_RARITY) * vectors
    return unit_rows(with_values(counts, 1 + np.log(counts.data))[:, known] @ weighted)


@dataclass(frozen=True)
class WordCounts:
    """`counts` is (articles, stems), the stems sorted. `words` has each one's commonest form."""

    counts: sparse.csr_array
    stems: list[str]
    words: list[str]
    language: str

    @classmethod
    def of(cls, articles: Iterable[Counter[str]], language: str) -> Self:
        """Keep each article as numbers alone, as soon as it comes."""
        columns: dict[str, int] = {}
        cells, times, starts = array("i"), array("f"), array("i", [0])
        for counts in articles:
            cells.extend([columns.setdefault(word, len(columns)) for word in counts])
            times.extend(counts.values())
            starts.append(len(cells))
        words, uses = list(columns), np.bincount(cells, times, len(columns))
        stem_of = term_of_each(words, language)
        forms = {stem: word for _, word, stem in sorted(zip(uses, words, stem_of, strict=True))}
        stems = sorted(forms)
        places = np.searchsorted(np.array(stems, object), np.array(stem_of, object))
        shape = len(starts) - 1, len(stems)
        table = sparse.csr_array((times, places.astype(np.int32)[cells], starts), shape)
        table.sum_duplicates()
        return cls(table, stems, [forms[stem] for stem in stems], language)

    def typical(self, members: np.ndarray, count: int) -> list[str]:
        """The words that the articles of the mask `members` use more than the rest, best first.

        Plain words come before both the commonest and those that general English lacks.
        """
        ours, theirs = (
            np.sqrt(self.counts[rows]).sum(axis=0) / max(rows.sum(), 1)
            for rows in (members, ~members)
        )
        rarity = word_vectors(self.language).rarity(self.stems)
        weights = np.where(
            rarity < _UNKNOWN_RARITY, rarity.clip(max=_PLAIN_RARITY), _UNKNOWN_WEIGHT
        )
        best = np.argsort(-(ours - theirs) * weights, kind="stable")[:count]
        return [self.words[i] for i in best if ours[i]]
