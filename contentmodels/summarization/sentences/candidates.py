"""The sentences that a summary may be made of, as one flat list over all the documents."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from contentmodels.copies import sentence_fingerprint
from contentmodels.documents import Document, Sentence, comparable_date, day_of, without_dateline
from contentmodels.english.antecedents import Antecedents, Link
from contentmodels.english.reading import SentenceReading
from contentmodels.english.references import Reference
from contentmodels.text import languages
from contentmodels.text.tokens import tokenize


class Candidates:
    """Candidate i is sentence `index[i]` of `documents[source[i]]`, less any dateline.

    The arrays are (sentences,), except that `document_sizes`, `document_starts` and `recency`
    are (documents,). A *stem* is any word, stemmed. A *term* is the stem of a content word.
    """

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = list(documents)
        self.language = documents[0].language if documents else "en"
        self.document_sizes = np.array([len(document.sentences) for document in documents], int)
        self.document_starts = self.document_sizes.cumsum() - self.document_sizes
        self.source = np.repeat(np.arange(len(documents)), self.document_sizes)
        self.index = np.arange(len(self.source)) - self.document_starts[self.source]
        self.sentences: list[Sentence] = [
            without_dateline(sentence, document.text, index)
            for document in documents
            for index, sentence in enumerate(document.sentences)
        ]
        self._fingerprints: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def tokens(self) -> list[list[str]]:
        """Each sentence's words and marks, in their own letter case."""
        whole = (tokens for document in self.documents for tokens in document.tokens)
        return [self._trimmed_tokens.get(i, tokens) for i, tokens in enumerate(whole)]

    @cached_property
    def readings(self) -> list[SentenceReading]:
        readings = [reading for document in self.documents for reading in document.readings]
        for i, tokens in self._trimmed_tokens.items():
            readings[i] = SentenceReading(self.sentences[i].text, tokens, readings[i].is_english)
        return readings

    def fingerprint(self, i: int) -> str:
        if i not in self._fingerprints:
            self._fingerprints[i] = sentence_fingerprint(self.sentences[i].text)
        return self._fingerprints[i]

    def day(self, i: int) -> str:
        """That of sentence i's document."""
        return day_of(self.documents[self.source[i]].date)

    def link(self, i: int, reference: Reference) -> Link:
        """The candidates that a reference of sentence i may point to, within its document."""
        first, antecedents = self._antecedents[self.source[i]]
        link = antecedents.link(i - first, reference)
        return (
            Link(reference, tuple([first + j for j in link.sources]), link.need) if first else link
        )

    @cached_property
    def _antecedents(self) -> list[tuple[int, Antecedents]]:
        runs = zip(self.document_starts.tolist(), self.document_sizes, strict=True)
        return [(first, Antecedents(self.readings[first : first + size])) for first, size in runs]

    @cached_property
    def stems(self) -> list[list[str]]:
        """Each sentence's stems, stop words included."""
        stems = [stems for document in self.documents for stems in document.stems]
        for i, tokens in self._trimmed_tokens.items():
            stems[i] = languages.stems(tokens, self.language)
        return stems

    @cached_property
    def terms(self) -> list[list[str]]:
        """Each sentence's stems, stop words left out."""
        terms = [terms for document in self.documents for terms in document.terms]
        for i, tokens in self._trimmed_tokens.items():
            terms[i] = languages.terms(tokens, self.language)
        return terms

    @cached_property
    def n_words(self) -> np.ndarray:
        """Each sentence's runs of characters between white space: what a word budget counts."""
        return np.array([one.text.count(" ") + 1 if one.text else 0 for one in self.sentences], int)

    @cached_property
    def n_stems(self) -> np.ndarray:
        """Each sentence's words as the tokeniser counts them, also where no spaces part them."""
        return np.array([len(stems) for stems in self.stems], int)

    @cached_property
    def n_terms(self) -> np.ndarray:
        return np.array([len(terms) for terms in self.terms], int)

    @cached_property
    def recency(self) -> np.ndarray:
        """Each document's rank by date, the oldest being 0; by input order if one has no date."""
        dates = [comparable_date(document.date) for document in self.documents]
        order = np.argsort(dates, kind="stable") if all(dates) else np.arange(len(dates))
        return np.argsort(order)

    @cached_property
    def _trimmed_tokens(self) -> dict[int, list[str]]:
        """The tokens of the sentences that lost a dateline. The others keep their document's."""
        whole = (sentence for document in self.documents for sentence in document.sentences)
        pairs = enumerate(zip(self.sentences, whole, strict=True))
        return {i: tokenize(kept.text) for i, (kept, original) in pairs if kept is not original}
