"""The shipped weights by which sentences are judged as an editor would."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from contentmodels.io.modelfile import PRETRAINED, read_state
from contentmodels.learners import Linear, Trees

WEIGHTS_FILE = PRETRAINED / "editor.weights"


@dataclass(frozen=True)
class Editor:
    """The features are those of `worth.py`, `needs.py`, `caption_cues` and `Openings.cues`."""

    worth: Trees
    needs: Trees
    captions: Linear
    openings: Linear


@cache
def editor() -> Editor:
    state = read_state(WEIGHTS_FILE, "editor")
    kinds: dict[str, Any] = {"worth": Trees, "needs": Trees, "captions": Linear, "openings": Linear}
    parts = {
        name: kind.from_state(state[name], len(state["features"][name]))
        for name, kind in kinds.items()
    }
    return Editor(**parts)
