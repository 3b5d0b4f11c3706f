"""A command answers each JSON line as it arrives, while its input stays open."""

import io
import json
import os
import queue
import sys
import threading
from contextlib import suppress

import pytest

from contentmodels.cli import main, terminal
from contentmodels.io.inputs import ReadOptions, plan_shards
from contentmodels.parallel import map_items

PATIENCE = 300  # seconds; it only keeps a fault from hanging the tests
TEXT = "An earthquake struck the port on Monday. Rescuers searched the rubble. Nobody was hurt."


def request(id):
    return json.dumps({"id": id, "text": TEXT}).encode() + b"\n"


@pytest.fixture
def pipe(monkeypatch):
    """The writing end of standard input."""
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as sender:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield sender
        sender.close()


def converse(pipe, requests, answers, serve):
    """Send each request only once the one before is answered. Return the answers."""
    heard = []

    def client():
        with pipe, suppress(queue.Empty):
            for line in requests:
                pipe.write(line)
                heard.append(answers.get(timeout=PATIENCE))

    thread = threading.Thread(target=client, daemon=True)
    thread.start()
    serve()
    thread.join()
    return heard


@pytest.mark.parametrize(
    "command",
    [
        "summarize",
        "summarize --jobs 2",
        "order",
        "score",
        "insert --sentence Help.",
        "tag -m {model}",
        "check -m {model}",
        "zones",
        "discourse-features",
    ],
)
def test_each_line_is_answered_in_turn_and_a_bad_one_ends_nothing(
    command, pipe, quake_file, monkeypatch
):
    answers = queue.Queue()
    monkeypatch.setattr(terminal, "show_json", answers.put)

    def serve():
        with pytest.raises(SystemExit, match="1"):
            main([*command.format(model=quake_file).split(), "-", "--json", "--keep-going"])

    requests = [b'{"text": \n', request("a") + b"\n", b"oops\n", b'{"text": 5}\n', request("b")]
    heard = converse(pipe, requests, answers, serve)
    assert [one["id"] for one in heard if "error" not in one] == ["a", "b"]
    assert ["error" in one for one in heard] == [True, False, True, True, False]


@pytest.mark.slow
def test_workers_that_a_burst_started_still_answer_single_lines(pipe):
    answers, burst = queue.Queue(), 200

    def serve():
        shards = plan_shards("-", ReadOptions())
        for number, _ in enumerate(map_items(repr, shards, n_jobs=2), 1):
            if number >= burst:
                answers.put(number)

    requests = [b"".join(map(request, range(burst))), request("last")]
    assert converse(pipe, requests, answers, serve) == [burst, burst + 1]


def test_input_that_is_all_there_keeps_its_large_shards(monkeypatch):
    lines = b"".join(map(request, range(100))).decode()
    monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
    assert [len(list(shard)) for shard in plan_shards("-", ReadOptions())] == [64, 36]
