import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import contentmodels as cm
from contentmodels import progress
from contentmodels.ordering.search.compiled import WAIT, compiled

FACTS = ["He said that it would open in May.", "The mayor, Dan Orrel, has announced a new bridge."]


@pytest.mark.slow
def test_ordering_runs_where_nothing_can_be_cached(tmp_path):
    """Files stand where the cache folders would be, which stops even root from making them."""
    package = tmp_path / "contentmodels"
    unwanted = shutil.ignore_patterns("__pycache__", "aviation.cm")
    shutil.copytree(Path(cm.__file__).parent, package, ignore=unwanted)
    for blocked in (package / "ordering" / "search" / "__pycache__", tmp_path / "home"):
        blocked.touch()
    variables = {k: v for k, v in os.environ.items() if not k.startswith(("NUMBA", "XDG"))}
    done = subprocess.run(
        [sys.executable, "-m", "contentmodels", "order", "-", "--lines"],
        input="\n".join(FACTS),
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=variables | {"HOME": str(tmp_path / "home")},
    )
    assert (done.stdout.splitlines(), done.stderr) == (FACTS[::-1], "")
    assert not list(tmp_path.rglob("*.nbi"))


def doubled(number):
    return 2 * number


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda _: b"", lambda old: old[:40], lambda _: b"not a cache"])
def test_a_damaged_cache_is_written_again(cache_folder, ending, damage):
    compiled(doubled)(1)
    [file] = cache_folder.rglob(f"*.{ending}")
    file.write_bytes(damage(file.read_bytes()))
    assert compiled(doubled)(2) == 4
    again = compiled(doubled)
    assert (again(3), again.stats.cache_hits.total()) == (6, 1)


def test_a_cache_that_can_be_neither_read_nor_replaced_is_passed_over(cache_folder):
    compiled(doubled)(1)
    [index] = cache_folder.rglob("*.nbi")
    index.unlink()
    index.mkdir()
    assert compiled(doubled)(2) == 4


def test_a_full_disk_only_costs_time(cache_folder, monkeypatch):
    def refuse(*paths):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", refuse)
    assert compiled(doubled)(2) == 4
    assert not list(cache_folder.rglob("*.nb*"))


@pytest.mark.slow
def test_summarising_with_a_model_does_not_import_numba(quake_file, samples):
    probe = (
        "import sys, contentmodels as cm; "
        "cm.load(sys.argv[1]).summarize(cm.read_documents(sys.argv[2])); print(*sys.modules)"
    )
    command = [sys.executable, "-c", probe, quake_file, samples / "quakes_new.txt"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert loaded & {"hmmlearn", "numba", "gensim", "lightgbm"} == {"hmmlearn"}


def test_a_person_at_a_terminal_is_told_of_compiling_but_not_of_loading(cache_folder, monkeypatch):
    monkeypatch.setattr(doubled, "__module__", "contentmodels.ordering.search.example")
    told = []
    token = progress.notice.set(told.append)
    try:
        compiled(doubled)(1)
        assert told == [WAIT]
        compiled(doubled)(1)
        assert told == [WAIT]
    finally:
        progress.notice.reset(token)


@pytest.mark.slow
def test_after_warm_up_nothing_more_is_compiled_or_imported(quake_file, samples):
    probe = """
import gc, sys, contentmodels as cm
from numba.core.dispatcher import Dispatcher

def loaded():
    loops = [one for one in gc.get_objects() if type(one) in Dispatcher.__subclasses__()]
    return set(sys.modules), sum(len(one.signatures) for one in loops)

texts = [s.text for one in cm.read_documents(sys.argv[2]) for s in one.sentences]
model = cm.load(sys.argv[1])
model.warm_up()
modules, signatures = loaded()
for n in (2, 8, 12, 40):
    for method in ("linked", "stacked"):
        model.order(texts[:n], method=method, top=3, next=[(0, 1)], explain=True)
    model.score(texts[:n]), model.check(texts[:n]), model.insert(texts[:n], "Help came.")
    model.summarize([texts[:n], texts[n : 2 * n]])
print(sorted(loaded()[0] - modules), loaded()[1] - signatures, signatures > 0)
"""
    command = [sys.executable, "-c", probe, quake_file, samples / "quakes"]
    assert subprocess.check_output(command, text=True).split() == ["[]", "0", "True"]
