"""A model's topics: their names, their descriptions, and the states that each has."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Self

import numpy as np

from contentmodels.errors import SettingError
from contentmodels.io.modelfile import State, require
from contentmodels.model.transitions import Transitions

OTHER = "other"  # the topic of the insertion state, and of states that no description fits
OTHER_DESCRIPTION = "whatever fits no topic"
MOST_FOUND = 12
SHARPNESS = 0.5  # of found topics, and the typical one after labels
_SHARPNESS_AT_A_LEAD_OF_ONE = 0.78  # on five corpora, tags at 80% are then right about so often


def topic_index(name: str, names: Sequence[str]) -> int:
    """The topic that a user means, in whatever letter case."""
    folded = [one.casefold() for one in names]
    wanted = name.strip().casefold() if isinstance(name, str) else ""
    if wanted not in folded:
        hint = "".join(f" Did you mean {one!r}?" for one in get_close_matches(wanted, names, 1))
        raise SettingError(
            f"The model has no topic {name!r}.{hint} Its topics are: {', '.join(names)}."
        )
    return folded.index(wanted)


def sharpened(posteriors: np.ndarray, power: float) -> np.ndarray:
    """Raise each row of probabilities to a power, and make it sum to 1 again."""
    powers = posteriors**power
    return powers / powers.sum(axis=1, keepdims=True)


def unlabelled_sharpness(posteriors: np.ndarray, say: float) -> float:
    """The power for named topics, from held-out posteriors, (sentences, topics), and no labels.

    Domains differ far more in the usual lead of a sentence's best topic than in how often that is
    right, so half of the lead's size is discounted. `say` is as in `TopicFit`, and is undone.
    """
    second, best = np.log(np.sort(posteriors)[:, -2:] + 1e-30).T
    lead = max(np.median(best - second), 1)
    return round(min(_SHARPNESS_AT_A_LEAD_OF_ONE / float(say * lead**0.5), 1.0), 3)


@dataclass(frozen=True)
class Topics:
    """The last topic is `other`. A named topic that no sentence has may be without a state.

    An HMM is surer of its topics than it is right, so confidences are its posteriors to the power
    `sharpness`. The paper preset and older files have None: they tag by the likeliest path alone.
    """

    names: tuple[str, ...]
    descriptions: tuple[str, ...]
    of_state: np.ndarray  # (states,): each state's topic, as an index of `names`
    sharpness: float | None = None

    def __len__(self) -> int:
        return len(self.names)

    def described(self) -> dict[str, str]:
        """Each description by its name, without `other`: what `topics=` takes."""
        return dict(zip(self.names[:-1], self.descriptions[:-1], strict=True))

    def totals(self, by_state: np.ndarray) -> np.ndarray:
        """Add up probabilities or counts, (..., states), to (..., topics)."""
        return by_state @ np.eye(len(self))[self.of_state]

    def states(self, topic: int) -> list[int]:
        return np.flatnonzero(self.of_state == topic).tolist()

    def name_of_state(self, state: int) -> str:
        return self.names[self.of_state[state]]

    def index(self, name: str) -> int:
        return topic_index(name, self.names)

    def share_of_texts(self, transitions: Transitions) -> np.ndarray:
        """(topics,): the chance that a text reaches each topic before its end.

        With Q the moves among all other states, a text ends without the topic with the chance
        start · (I - Q)⁻¹ · end.
        """
        # Smoothing lets any state follow any other, which would add up over a long text.
        moves, shares = Transitions(transitions.counts, delta=1e-6), []
        for topic in range(len(self)):
            others = self.of_state != topic
            staying = np.eye(others.sum()) - moves.steps[np.ix_(others, others)]
            shares.append(1 - moves.start[others] @ np.linalg.solve(staying, moves.end[others]))
        return np.clip(shares, 0, 1)

    def to_state(self) -> State:
        return dict(vars(self))

    @classmethod
    def from_state(cls, state: State, states: int) -> Self:
        names, descriptions = (tuple(map(str, state[key])) for key in ("names", "descriptions"))
        of_state = state["of_state"]
        require(len(set(names)) == len(descriptions) == len(names) and names[-1] == OTHER, "topics")
        require(of_state.shape == (states,) and of_state.dtype.kind == "i", "topics")
        require(of_state.min() >= 0 and of_state.max() == of_state[-1] == len(names) - 1, "topics")
        sharpness = state.get("sharpness")
        require(sharpness is None or sharpness > 0, "topics")
        return cls(names, descriptions, of_state, sharpness)
