"""What a model learned, in a form for people to read."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, zip_longest
from typing import Any, Self

import numpy as np

from contentmodels.copies import sentence_fingerprint
from contentmodels.documents import Document
from contentmodels.io.modelfile import PathName, State, require
from contentmodels.model.hmm import Hmm
from contentmodels.model.topics.descriptions import write_topics
from contentmodels.model.topics.table import OTHER, Topics

PLACE_BINS = 10
_EXAMPLES = 3
_EXAMPLE_WORDS = 6, 45


@dataclass(frozen=True)
class StateUsage:
    """Where the training documents use each state, and some sentences typical of it."""

    places: np.ndarray  # (states, bins): the share of a state's sentences in each tenth of a text
    examples: list[list[str]]

    @classmethod
    def fit(
        cls, documents: Sequence[Document], posteriors: Sequence[np.ndarray], scores: np.ndarray
    ) -> Self:
        """`scores` holds log p(sentence | state), with the sentence's own counts left out."""
        membership = np.concatenate(posteriors)
        bins = np.concatenate([_overlap_with_bins(len(rows)) for rows in posteriors])
        places = membership.T @ bins + 1e-9
        texts = [sentence.text for document in documents for sentence in document.sentences]
        lengths = np.array([len(tokens) for document in documents for tokens in document.tokens])
        readable = (lengths >= _EXAMPLE_WORDS[0]) & (lengths <= _EXAMPLE_WORDS[1])
        lift = (scores - scores.mean(axis=1, keepdims=True)) / np.sqrt(lengths + 1)[:, None]
        examples, best = [], membership.argmax(axis=1)
        for state in range(membership.shape[1]):
            members = np.flatnonzero(best == state)
            typicality = lift[members, state] + np.log(membership[members, state])
            ranked = members[np.lexsort((-typicality, ~readable[members]))]
            distinct: dict[str, str] = {}
            for i in ranked:
                distinct.setdefault(sentence_fingerprint(texts[i]), texts[i])
                if len(distinct) == _EXAMPLES:
                    break
            examples.append(list(distinct.values()))
        return cls(places / places.sum(axis=1, keepdims=True), examples)

    def to_state(self) -> State:
        return {"places": self.places, "examples": self.examples}

    @classmethod
    def from_state(cls, state: State, states: int) -> Self:
        require(state["places"].shape == (states, PLACE_BINS), "places")
        require(len(state["examples"]) == states, "examples")
        return cls(state["places"], [list(map(str, texts)) for texts in state["examples"]])


def _overlap_with_bins(sentences: int) -> np.ndarray:
    """(sentences, bins): the share of each sentence's stretch of the text that lies in each bin."""
    fine = np.arange(sentences * PLACE_BINS)
    cells = fine // PLACE_BINS * PLACE_BINS + fine // sentences
    return np.bincount(cells, minlength=len(fine)).reshape(sentences, PLACE_BINS) / PLACE_BINS


@dataclass(frozen=True)
class StateProfile:
    state: int
    words: list[str]
    size: int  # training sentences
    share: float
    position: float  # on average, from 0 at the start to 1 at the end
    places: list[float]
    successors: list[tuple[int, float]]
    summary_probability: float
    examples: list[str]
    insertion: bool
    topic: str

    @property
    def name(self) -> str:
        return "(insertion)" if self.insertion else ", ".join(self.words[:3]) or "(no own words)"


@dataclass(frozen=True)
class TopicProfile:
    name: str
    description: str
    states: list[int]  # the largest first
    share: float  # of the training sentences
    usual: float  # the share of texts that have it
    position: float
    places: list[float]
    summary_probability: float
    examples: list[str]


@dataclass(frozen=True)
class Inspection:
    """A model's topics, in the order of a text, and its states.

    `flow[i, j]` is p(j follows i); with `end[i]`, a row sums to 1.
    """

    topics: list[TopicProfile]
    states: list[StateProfile]
    flow: np.ndarray
    start: np.ndarray
    end: np.ndarray
    documents: int
    settings: Mapping[str, Any]

    def to_dict(self) -> dict[str, Any]:
        states = [asdict(state) for state in self.states]
        topics = [asdict(topic) for topic in self.topics]
        return {
            "topics": topics,
            "states": states,
            "documents": self.documents,
            "settings": dict(self.settings),
        }

    def write_topics(self, path: PathName) -> None:
        """Write the topics as a file to edit, and to train on with `topics=`."""
        write_topics(path, {one.name: one.description for one in self.topics})

    def __str__(self) -> str:
        return f"{self.topic_table()}\n\n{self.state_table()}"

    def topic_table(self) -> str:
        width = max(len(one.name) for one in self.topics)
        lines = [
            f"{len(self.topics) - 1} topics and `other`, from {self.documents:,} documents.",
            "",
            f"{'topic':{width}}  share  in texts  start→end   description",
        ]
        for one in self.topics:
            described = textwrap.shorten(one.description, max(70 - width, 30), placeholder=" ...")
            lines.append(
                f"{one.name:{width}}  {one.share:5.0%}  {one.usual:8.0%}  "
                f"{_bars(one.places)}  {described}"
            )
        return "\n".join(lines)

    def state_table(self) -> str:
        width = max(len(one.name) for one in self.topics)
        lines = [f"{'topic':{width}}  state  size  start→end   summary  {'next':8}  typical words"]
        for topic in self.topics:
            for row, one in enumerate(self.states[state] for state in sorted(topic.states)):
                following = " ".join(str(state) for state, _ in one.successors)
                words = "(insertion: digressions)" if one.insertion else " ".join(one.words)
                lines.append(
                    f"{'' if row else topic.name:{width}}  {one.state:5}{one.size:6}  "
                    f"{_bars(one.places)}  {one.summary_probability:7.2f}  {following:8}  "
                    + textwrap.shorten(words, max(54 - width, 30), placeholder="")
                )
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from contentmodels.report import render

        return render(self)


def _bars(places: list[float]) -> str:
    heights = np.ceil(8 * np.array(places) / (max(places) or 1) - 0.5).astype(int)
    return "".join(" ▁▂▃▄▅▆▇█"[height] for height in heights)


def inspect(
    hmm: Hmm,
    topics: Topics,
    words: list[list[str]],
    usage: StateUsage,
    summary_probabilities: np.ndarray,
    settings: Mapping[str, Any],
) -> Inspection:
    moves, middles = hmm.transitions, (np.arange(PLACE_BINS) + 0.5) / PLACE_BINS
    states = [
        StateProfile(
            state,
            words[state],
            round(hmm.sizes[state]),
            float(hmm.sizes[state] / hmm.sizes.sum()),
            float(usage.places[state] @ middles),
            usage.places[state].tolist(),
            [(int(j), float(row[j])) for j in np.argsort(-row, kind="stable")[:3]],
            float(summary_probabilities[state]),
            usage.examples[state],
            state == hmm.states - 1,
            topics.name_of_state(state),
        )
        for state, row in enumerate(moves.steps)
    ]
    documents = round(moves.counts[-1].sum())
    usual = topics.share_of_texts(moves)
    profiles = [
        _topic_profile(name, description, [one for one in states if one.topic == name], share)
        for name, description, share in zip(topics.names, topics.descriptions, usual, strict=True)
    ]
    profiles.sort(key=lambda one: (one.name == OTHER, not one.states, one.position))
    return Inspection(profiles, states, moves.steps, moves.start, moves.end, documents, settings)


def _topic_profile(
    name: str, description: str, states: list[StateProfile], usual: float
) -> TopicProfile:
    states = sorted(states, key=lambda one: -one.share)
    share = sum(one.share for one in states)
    weights = np.array([one.share / max(share, 1e-12) for one in states])
    # The best example of each state in turn, so that they show the topic's range.
    examples = chain.from_iterable(zip_longest(*(one.examples for one in states)))
    return TopicProfile(
        name,
        description,
        [one.state for one in states],
        share,
        float(usual),
        float(weights @ [one.position for one in states]),
        (weights @ np.reshape([one.places for one in states], (-1, PLACE_BINS))).tolist(),
        float(weights @ [one.summary_probability for one in states]),
        list(filter(None, examples))[:_EXAMPLES],
    )
