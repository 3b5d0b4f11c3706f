"""Warn when documents that were summarised as one are plainly about several things."""

from collections.abc import Sequence
from dataclasses import replace

from contentmodels.briefing.grouping import find_stories
from contentmodels.documents import Document
from contentmodels.summarization import Summary

_PLAINLY_APART = -5  # log-odds
_MOST_IN_ONE = 0.7  # with more of the documents in the largest story, the rest are strays
_SAMPLED = 200  # documents


def is_mixture(documents: Sequence[Document]) -> bool:
    sample = [one for one in documents[:: len(documents) // _SAMPLED + 1] if any(one.terms)]
    if len(sample) < 2:
        return False
    return max(map(len, find_stories(sample, _PLAINLY_APART))) <= _MOST_IN_ONE * len(sample)


def warned_of_mixture(summary: Summary) -> Summary:
    """A query picks from a mixed pile on purpose, so it gets no warning."""
    documents = summary.documents
    if summary.query or len(documents) < 2 or not is_mixture(documents):
        return summary
    note = (
        f"these {len(documents):,} documents tell several different stories, which one summary "
        "mixes up. Use `brief` for a summary of each."
    )
    return replace(summary, warning=" ".join(filter(None, [summary.warning, note])))
