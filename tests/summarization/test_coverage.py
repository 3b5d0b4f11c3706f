import numpy as np
import pytest

import contentmodels as cm
from contentmodels.summarization.methods.coverage.concepts import FEATURES, Concepts
from contentmodels.summarization.task import Task


def test_concepts_and_their_features_by_hand():
    texts = ["The dam burst. Rain fell.", "Rain came. The dam held."]
    concepts = Concepts(Task.of(cm.Cluster(tuple(map(cm.Document, texts)))))
    names = [
        f"{concepts.stems[a]} {concepts.stems[b]}" if pair else concepts.stems[a]
        for a, b, pair in zip(concepts.left, concepts.right, concepts.pair, strict=True)
    ]
    assert "the" not in names and "burst rain" not in names
    row = concepts.features(np.array([names.index("the dam")]))[0]
    features = dict(zip(FEATURES, row, strict=True))
    wanted = {"documents": 1, "first sentences": 0.5, "stop words": 1, "first position": 0}
    assert {name: features[name] for name in wanted} == wanted
    found = concepts.found_in([["a", "dam", "burst"], ["the"]])
    assert {names[i] for i in np.flatnonzero(found)} == {"dam", "burst", "dam burst"}


@pytest.mark.parametrize("budget", [{"words": 25}, {"sentences": 1}])
def test_a_narrow_query_decides(floods, budget):
    assert "market" not in cm.summarize(floods[0], query="", **budget).text
    assert "bottled water" in cm.summarize(floods[0], query="bottled", **budget).text
