"""Real Dask schedulers and worker processes, which these tests start on loopback."""

import json
import logging
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import contentmodels as cm
from contentmodels.errors import warn
from contentmodels.model.training import training_set
from contentmodels.parallel import cluster as dask_workers
from contentmodels.parallel import map_items

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed", reason="needs the dask extra")


@contextmanager
def started(folder, workers=1, threads=1):
    """Yield the scheduler's address and the processes, the scheduler first.

    They run in `folder`, so a package of that folder hides the installed one from them.
    """
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", folder / "scheduler.json"]
    worker = ["worker", "--no-nanny", "--nthreads", str(threads)]
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *role, *local], cwd=folder, stderr=subprocess.DEVNULL
        )
        for role in (["scheduler", "--port", "0"], *[worker] * workers)
    ]
    try:
        with distributed.Client(scheduler_file=folder / "scheduler.json", timeout=120) as client:
            client.wait_for_workers(workers, timeout=120)
            address = client.scheduler.address
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with started(tmp_path_factory.mktemp("dask"), workers=2, threads=2) as (address, processes):
        yield address, processes[1:]


def test_training_on_dask_gives_the_same_file(cluster, archive, tmp_path, monkeypatch):
    monkeypatch.setattr(training_set, "SAMPLE_DOCUMENTS", 15)
    here, there = cm.train(archive), cm.train(archive, scheduler=cluster[0])
    assert there.trained_on_["documents"] == 400
    here.save(tmp_path / "here.cm")
    there.save(tmp_path / "there.cm")
    assert (tmp_path / "here.cm").read_bytes() == (tmp_path / "there.cm").read_bytes()


@pytest.mark.parametrize("command", ["tag", "order", "summarize"])
def test_commands_on_dask_equal_one_process(cli, cluster, samples, quake_file, command):
    arguments = command, samples / "quakes", "-m", quake_file, "--json"
    rows = cli(*arguments, "--scheduler", cluster[0]).rows
    assert len(rows) == 30
    assert rows == cli(*arguments).rows


@pytest.mark.parametrize("command", ["discourse-features", "summarize"])
def test_workers_find_annotations_by_a_relative_path(cli, cluster, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Path("trees").mkdir()
    Path("storm.txt").write_text("The storm passed. Schools reopened.")
    Path("trees/storm.rs3").write_text(
        '<rst><header><relations><rel name="result" type="rst"/></relations></header><body>'
        '<segment id="1" parent="2" relname="result">The storm passed.</segment>'
        '<segment id="2">Schools reopened.</segment></body></rst>'
    )
    for annotations in ("trees", "trees/storm.rs3"):
        arguments = command, "storm.txt", "--annotations", annotations, "--json"
        there = cli(*arguments, "--scheduler", cluster[0])
        assert (there.status, there) == (0, cli(*arguments))


def test_workers_with_several_threads_lose_no_warning(cluster):
    def grumble(number):
        import time

        time.sleep(0.02 * (number % 3))
        warn(f"item {number}")

    with pytest.warns(cm.ContentModelsWarning) as caught:
        list(map_items(grumble, [[number] for number in range(40)], scheduler=cluster[0]))
    assert [str(one.message) for one in caught] == [f"item {number}" for number in range(40)]


def test_a_worker_with_another_version_is_refused(cli, cluster, samples, monkeypatch):
    monkeypatch.setattr(dask_workers, "__version__", "99.0")
    run = cli("summarize", samples / "quakes", "--scheduler", cluster[0])
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert f"has contentmodels {cm.__version__}. Install contentmodels 99.0" in run.err


def test_another_version_of_a_library_is_warned_of(cli, cluster, samples, monkeypatch):
    monkeypatch.setattr(dask_workers, "_library_versions", lambda: {"scipy": "0.1"})
    run = cli("summarize", samples / "quakes", "--scheduler", cluster[0])
    assert (run.status, run.err.count("\n")) == (0, 1)
    assert "has scipy" in run.err


def test_a_worker_killed_midway_costs_nothing(cluster, archive, quake_model):
    address, workers = cluster
    documents = cm.read_documents(archive) * 3
    stream = quake_model.tag_each(documents, scheduler=address)
    results = [next(stream)]
    os.kill(workers[0].pid, signal.SIGKILL)
    assert [*results, *stream] == list(quake_model.tag_each(documents))


def test_a_worker_that_cannot_import_the_package_is_named(cli, samples, tmp_path):
    (tmp_path / "contentmodels.py").write_text("raise ImportError('it is not installed')")
    with started(tmp_path) as (address, _):
        run = cli("summarize", samples / "quakes", "--scheduler", address)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert "cannot import what it needs (it is not installed)" in run.err


@pytest.mark.parametrize(
    ("lost", "message"), [(0, "Lost the Dask scheduler"), (1, "has no worker that stays up")]
)
def test_losing_the_scheduler_or_the_last_worker_ends_the_command(quakes, tmp_path, lost, message):
    (tmp_path / "rows.jsonl").write_text((json.dumps({"text": quakes[0].text}) + "\n") * 5000)
    with started(tmp_path) as (address, processes):
        command = [sys.executable, "-m", "contentmodels", "summarize", tmp_path / "rows.jsonl"]
        process = subprocess.Popen(
            [*command, "--scheduler", address],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        try:
            process.stdout.readline()
            processes[lost].kill()
            _, complaints = process.communicate(timeout=120)
        finally:
            process.kill()
    assert (process.returncode, complaints.count("\n")) == (2, 1), complaints
    assert message in complaints


def test_only_an_abandoned_fetch_is_kept_out_of_the_log(cluster, caplog):
    with dask_workers.on_cluster(str, cluster[0]):
        pass
    for error in (distributed.client.AllExit(), ValueError()):
        logging.getLogger("asyncio").error("Task exception was never retrieved", exc_info=error)
    logged = [one.exc_info[0] for one in caplog.records if one.name == "asyncio"]
    assert logged == [ValueError]
