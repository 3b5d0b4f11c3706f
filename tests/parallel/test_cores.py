import json
import signal
import subprocess
import sys

import pytest

import contentmodels as cm
from contentmodels import parallel

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-m", "contentmodels"]


def test_two_processes_equal_one_and_go_past_a_bad_row(cli, archive, quake_file, tmp_path):
    lines = archive.read_text().splitlines()
    lines[250] = '{"text": "cut'
    (tmp_path / "rows.jsonl").write_text("\n".join(lines))
    command = "tag", tmp_path / "rows.jsonl", "-m", quake_file, "--json"
    alone = cli(*command, "--keep-going")
    assert cli(*command, "--keep-going", "--jobs", 2) == alone
    assert (alone.status, len(alone.rows)) == (1, 400)
    assert "line 251" in alone.rows[250]["error"]
    stopped = cli(*command, "--jobs", 2)
    assert (stopped.status, stopped.rows) == (2, alone.rows[:250])


def test_summarize_each_on_two_cores(quakes):
    texts = [document.text for document in quakes] * 5
    alone, shared = (cm.summarize_each(texts, n_jobs=jobs) for jobs in (1, 2))
    assert [one.to_dict() for one in shared] == [one.to_dict() for one in alone]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_their_parent(quakes, tmp_path, stop):
    psutil = pytest.importorskip("psutil", reason="comes with the dask extra")
    (tmp_path / "rows.jsonl").write_text((json.dumps({"text": quakes[0].text}) + "\n") * 5000)
    command = [*COMMAND, "summarize", tmp_path / "rows.jsonl", "--json", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        children = psutil.Process(process.pid).children()
        assert len(children) >= 2
        process.send_signal(stop)
        try:  # the pipes stay open for as long as any worker lives
            _, complaints = process.communicate(timeout=60)
        except subprocess.TimeoutExpired:
            for child in children:
                child.kill()
            raise
    if stop == signal.SIGTERM:
        assert (process.returncode, complaints) == (143, b"")


def test_sigterm_leaves_no_draft_behind(quakes, tmp_path):
    command = [*COMMAND, "discourse-features", "-", "-o", tmp_path / "features.csv"]
    rows = (json.dumps({"text": quakes[0].text}) + "\n") * 200
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(rows.encode())  # more than a pipe holds, so the work has begun
        process.stdin.flush()
        assert len(list(tmp_path.iterdir())) == 1
        process.terminate()
        process.communicate()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_running_out_of_memory_gets_one_plain_message(cli, archive, monkeypatch, jobs):
    def too_much(work, keep_going, shard):
        return [bytearray(2**60)]

    monkeypatch.setattr(parallel, "each_item", too_much)
    run = cli("summarize", archive, "--jobs", jobs)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert run.err.startswith("error: Out of memory.")
