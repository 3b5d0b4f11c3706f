import json
import os
import re
import zlib
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import contentmodels as cm
from contentmodels.cli import main

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
os.environ.setdefault("OMP_NUM_THREADS", "1")

ROOT = Path(__file__).resolve().parent.parent


def pytest_itemcollected(item):
    if {"shared", "real_encoder"} & set(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared():
    """The corpora and awkward inputs, which may not be part of the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the corpora in ../shared, which are not distributed")
    return folder


@pytest.fixture(scope="session")
def samples():
    return ROOT / "corpora" / "samples"


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capfd):
    """Run the command line in this process: `cli("order", path, "--json").rows`."""

    def run(*arguments):
        capfd.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capfd.readouterr())

    return run


@pytest.fixture(scope="session")
def quakes(samples):
    return cm.read_documents(samples / "quakes")


@pytest.fixture(scope="session")
def new_quake(samples):
    """The sentences of a report that no model here is trained on."""
    return [s.text for s in cm.read_documents(samples / "quakes_new.txt")[0].sentences]


@pytest.fixture(scope="session")
def quake_model(quakes):
    return cm.DomainModel().fit(quakes)


@pytest.fixture(scope="session")
def paper_model(quakes):
    return cm.DomainModel("paper").fit(quakes)


@pytest.fixture(scope="session")
def quake_file(quake_model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "quakes.cm"
    quake_model.save(path)
    return path


def _bag_of_stubs(sentences):
    rows = np.zeros((len(sentences), 256))
    for row, sentence in zip(rows, sentences, strict=True):
        for word in re.findall(r"\w{4,}", sentence.lower()):
            row[zlib.crc32(word[:5].encode()) % len(row)] += 1
    return rows


@pytest.fixture(scope="session")
def toy_encoder():
    """An encoder that needs no extra: the first five letters of each longer word, hashed."""
    return _bag_of_stubs


@pytest.fixture(scope="session")
def real_encoder():
    """The name of a real encoder. It is downloaded once."""
    if find_spec("sentence_transformers") is None:
        pytest.skip("needs sentence-transformers, from the encoder extra")
    return "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="session")
def topic_model(quakes, samples):
    return cm.DomainModel(topics=samples / "quake_topics.txt").fit(quakes)
