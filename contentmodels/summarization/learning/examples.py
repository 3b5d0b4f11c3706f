"""Texts paired with human summaries: what the learning summarisers are fitted on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from contentmodels.documents import Cluster, Document
from contentmodels.errors import InputError
from contentmodels.metrics.alignment import align
from contentmodels.summarization.task import Task
from contentmodels.text.vectors import count_matrix

_TRUTH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def references_of(item: Document | Cluster) -> list[Document]:
    """The human summaries of an item. Sentence labels of 1 and 0 make one, if it has no other."""
    if isinstance(item, Cluster):
        language = item.documents[0].language if item.documents else "en"
        return [Document(text, language=language) for text in item.references if text.strip()]
    sentences = [sentence for sentence in item.summary or () if sentence.strip()]
    if not sentences and (labels := given_labels(item)) is not None:
        sentences = [item.sentences[i].text for i in np.flatnonzero(labels)]
    return [Document.from_sentences(sentences, language=item.language)] if sentences else []


def given_labels(item: Document | Cluster) -> np.ndarray | None:
    """A document's own marks of which sentences belong in its summary, if its labels are such."""
    if isinstance(item, Cluster) or not item.labels or len(item.labels) != len(item.sentences):
        return None
    marks = [_TRUTH.get(str(label).strip().lower()) for label in item.labels]
    return None if None in marks else np.array(marks)


@dataclass(frozen=True)
class Example:
    """An item, the task of summarising it, and its human summaries."""

    item: Document | Cluster
    task: Task
    references: list[Document]

    @cached_property
    def alignment(self) -> list[int | None]:
        """For each sentence of the references, the source sentence that it came from, if any."""
        abstract = [terms for reference in self.references for terms in reference.terms]
        return align(abstract, self.task.candidates.terms)

    @cached_property
    def labels(self) -> np.ndarray:
        """Which sentences belong in a summary: as the item marks them, or else as aligned."""
        labels = given_labels(self.item)
        if labels is None:
            labels = np.zeros(len(self.task), bool)
            labels[[i for i in self.alignment if i is not None]] = True
        return labels

    @property
    def reference_length(self) -> float:
        """The mean number of words in a reference."""
        return sum(len(s) for one in self.references for s in one.stems) / len(self.references)

    @cached_property
    def match(self) -> np.ndarray:
        """A soft label: each sentence's share in being the closest to the summary. They sum to 1.

        Closeness is the F-measure of shared stems against an average sentence's part of the
        reference, raised to the fourth power so that the best stands out.
        """
        closeness = np.zeros(len(self.task))
        for reference in self.references:
            wanted = Counter(stem for stems in reference.stems for stem in stems)
            hits = [(Counter(stems) & wanted).total() for stems in self.task.candidates.stems]
            closeness += hits / (
                self.task.candidates.n_stems + wanted.total() / len(reference.stems) + 1e-9
            )
        return closeness**4 / ((closeness**4).sum() or 1)

    @cached_property
    def pair_match(self) -> np.ndarray:
        """Another soft label, from the squared number of word pairs shared with the references."""
        wanted = {pair for one in self.references for s in one.stems for pair in pairwise(s)}
        hits = np.array([len(wanted.intersection(pairwise(s))) for s in self.task.candidates.stems])
        return hits**2 / ((hits**2).sum() or 1)

    @cached_property
    def reference_shares(self) -> np.ndarray:
        """For each term of the text, the share of the references that hold it."""
        whole = [[term for terms in one.terms for term in terms] for one in self.references]
        counts, _ = count_matrix(whole, self.task.terms.vocabulary)
        return np.bincount(counts.indices, minlength=counts.shape[1]) / len(whole)

    @cached_property
    def overlap(self) -> np.ndarray:
        """The mean share of references that hold a sentence's term; 0 if it has no terms."""
        return self.task.terms.sentence_means(self.reference_shares)


def no_overlap() -> InputError:
    return InputError(
        "Nothing can be learned: the summaries do not single out any part of their texts. "
        "Check that each summary belongs to its text, and is shorter."
    )


def examples_of(items: Iterable[Document | Cluster]) -> list[Example]:
    """Make an example of each item that has both text and a human summary."""
    examples = (Example(item, Task.of(item), references_of(item)) for item in items)
    return [one for one in examples if one.references and one.task.candidates.n_words.any()]
