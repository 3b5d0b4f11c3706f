"""The shipped weights that were learned from an editor's extracts."""

from dataclasses import dataclass
from functools import cache

from contentmodels.io.modelfile import PRETRAINED, read_state
from contentmodels.learners import Trees

WEIGHTS_FILE = PRETRAINED / "editor.weights"


@dataclass(frozen=True)
class Editor:
    """Trees over the features of `sentences/worth.py` and of `sentences/needs.py`."""

    worth: Trees
    needs: Trees


@cache
def editor() -> Editor:
    state = read_state(WEIGHTS_FILE, "editor")
    worth, needs = (state[part] for part in ("worth", "needs"))
    return Editor(*(Trees.from_state(one, len(one["features"])) for one in (worth, needs)))
