"""A rewritten file stays what it was, apart from its content."""

import errno
import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import contentmodels as cm
from contentmodels.io.atomic import replacing


def write(path, content=b"new"):
    with replacing(path) as file:
        file.write(content)


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old"
    path.write_bytes(b"the earlier content")
    return path


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_permissions_are_kept(old, mode):
    old.chmod(mode)
    write(old)
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", mode)


def test_a_new_file_gets_the_usual_permissions(old, tmp_path):
    write(tmp_path / "new")
    assert (tmp_path / "new").stat().st_mode == old.stat().st_mode


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_kept(old, tmp_path, link):
    link(old, tmp_path / "latest")
    write(tmp_path / "latest")
    assert old.read_bytes() == b"new"
    assert old.samefile(tmp_path / "latest")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["latest", "old"]


def test_a_link_to_a_file_that_is_yet_to_be_written_is_kept(tmp_path):
    (tmp_path / "latest").symlink_to("models/first")
    write(tmp_path / "latest")
    assert (tmp_path / "models" / "first").read_bytes() == b"new"


@pytest.mark.parametrize("name", ["loop", "x" * 300, "old/below"])
def test_an_impossible_path_gets_a_message(old, tmp_path, name):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(cm.ContentModelsError, match="Choose another place"):
        write(tmp_path / name)


def test_a_pipe_stays_a_pipe_and_gets_the_same_bytes(quake_model, quake_file, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    keep_open = os.open(pipe, os.O_RDWR)  # so that the reader ends even if nothing is written
    with pipe.open("rb") as reader, ThreadPoolExecutor() as threads:
        received = threads.submit(reader.read)
        try:
            quake_model.save(pipe)
        finally:
            os.close(keep_open)
        assert received.result() == quake_file.read_bytes()
    assert pipe.is_fifo()


def test_a_set_of_models_is_saved_whole_or_not_at_all(
    quake_model, paper_model, tmp_path, monkeypatch
):
    cm.ModelSet({"b": quake_model, "c": quake_model}).save(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    room = iter([True, True, False])

    def fill_the_disk(descriptor):
        if not next(room):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(cm.ContentModelsError, match=r"c\.cm: cannot be written \(No space"):
        cm.ModelSet(dict.fromkeys("abc", paper_model)).save(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_full_disk_leaves_a_hard_linked_file_whole(old, tmp_path, monkeypatch):
    def fill_the_disk(content, file):
        file.write(content.read(3))
        raise OSError(errno.ENOSPC, "No space left on device")

    os.link(old, tmp_path / "backup")
    longer = b"content that is longer than the earlier one"
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfileobj", fill_the_disk)
        with pytest.raises(cm.ContentModelsError, match="No space left"):
            write(old, longer)
    assert old.read_bytes() == b"the earlier content"
    write(old, longer)
    assert (tmp_path / "backup").read_bytes() == longer


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_a_table_gets_a_message(cli, samples, tmp_path, monkeypatch):
    command = "summarize", samples / "quakes_new.txt", "--csv", tmp_path / "a.csv"
    assert cli(*command).status == 0
    earlier = (tmp_path / "a.csv").read_bytes()
    monkeypatch.setattr("tempfile.TemporaryFile", lambda mode, **_: Path("/dev/full").open(mode))  # noqa: SIM115
    run = cli(*command)
    assert (run.status, (tmp_path / "a.csv").read_bytes()) == (2, earlier)
    assert "No space left on device" in run.err
