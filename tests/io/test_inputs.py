import gzip
import io
import json
import os
import pickle
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from contentmodels.errors import ContentModelsWarning, InputError, LimitError, SettingError
from contentmodels.io import read_documents, read_items, source
from contentmodels.io.inputs import Failure, ReadOptions, iter_items, plan_shards


def rows(count, end="\n"):
    return "".join(
        json.dumps({"text": f"Row {i} é. " * 20}, ensure_ascii=False) + end for i in range(count)
    )


def pipe(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_a_folder_is_read_recursively_and_sorted(write):
    for name in ("news/b.txt", "news/a/z.story", "news/a/y", "news/c.MD"):
        write(name, "A text.")
    documents = read_documents("news")
    ids = [Path(document.id).as_posix() for document in documents]
    assert ids == ["news/a/y", "news/a/z.story", "news/b.txt", "news/c.MD"]
    assert all(one.fields["source_path"] == one.id for one in documents)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".DS_Store", "x"),
        ("~$draft.docx", "x"),
        ("a.txt~", "Old text."),
        ("photo.png", bytes(range(256))),
        ("photo.txt", bytes(range(256))),
        ("empty.txt", ""),
        ("code.md", "```\nx = 1\n```"),
        ("feed.xml", "<?xml version='1.0'?><feed/>"),
    ],
)
def test_strays_are_skipped_with_a_note(write, name, content):
    write("news/a.txt", "A text.")
    write(f"news/{name}", content)
    with pytest.warns(ContentModelsWarning, match="Skipped") as caught:
        assert [one.text for one in read_documents("news")] == ["A text."]
    assert name in str(caught[0].message)


def test_a_link_back_up_is_not_followed(write):
    write("news/a.txt", "A text.")
    Path("news/again").symlink_to(".")
    assert len(read_documents("news")) == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", ""),
        ("a.txt", "\ufeff \n"),
        ("a.json", "[]"),
        ("a.jsonl", "{}\n"),
        ("a.csv", "id,text\n,\n"),
    ],
)
@pytest.mark.parametrize("named", ["news", "file"])
def test_empty_input(write, name, content, named):
    path = write(f"news/{name}", content)
    with pytest.raises(InputError, match="holds no text"):
        read_documents(path if named == "file" else named)


def test_a_mistyped_name_is_refused_before_any_work(write):
    with pytest.raises(InputError, match=r"quake\.txt: no such file.*Did you mean quakes\.txt"):
        plan_shards([write("quakes.txt", "A text."), "quake.txt"], ReadOptions())


@pytest.mark.parametrize("inputs", [[], None, [3], "", "a\0b", "x" * 5000])
def test_what_is_no_input(inputs):
    with pytest.raises(InputError):
        read_documents(inputs)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("name", "form"),
    [("a.txt", "{}"), ("a.csv", "text\r\n{}\r\n"), ("a.jsonl", '{{"text": "{}"}}\r\n')],
)
def test_encodings_and_gzip(write, name, form, pack, encoding):
    text = "The café raised £400 at its “open” day, and will give all of it to the school."
    path = write(name + ".gz" * (pack is not bytes), pack(form.format(text).encode(encoding)))
    assert [one.text for one in read_documents(path)] == [text]


def test_another_encoding_is_detected_or_named(write):
    text = "Река вышла из берегов в понедельник."
    path = write("a.txt", text.encode("cp1251"))
    with pytest.warns(ContentModelsWarning, match="read as cp1251.*--encoding"):
        assert read_documents(path)[0].text == text
    assert read_documents(write("b.txt", text.encode("cp866")), encoding="cp866")[0].text == text
    with pytest.raises(InputError, match="--encoding"):
        read_documents(path, encoding="utf-8")
    with pytest.raises(SettingError, match="Unknown encoding"):
        read_documents(path, encoding="rot13")


def test_lines(write):
    (document,) = read_documents(write("a.txt", "One. Two.\r\n\r\n  and three\n"), lines=True)
    assert list(map(str, document.sentences)) == ["One. Two.", "and three"]


@pytest.mark.parametrize(
    ("data", "ids"),
    [
        (b"Pictures, text, and sound\nwere lost.", ["stdin"]),
        (b"id;Text\r\n7;A text.\r\n", ["7"]),
        (b"[Reuters] A text.\n", ["stdin"]),
        (b'{"text": "A."}\n{"text": "B."}', ["stdin:1", "stdin:2"]),
        (gzip.compress(b'{"text": "A."}\n', mtime=0), ["stdin:1"]),
        (b'[{"id": 4, "text": "A."}]', ["4"]),
    ],
)
def test_standard_input(monkeypatch, data, ids):
    pipe(monkeypatch, data)
    assert [one.id for one in read_documents("-")] == ids


def test_a_text_column_makes_standard_input_a_table(monkeypatch):
    pipe(monkeypatch, b"n,memo\n1,A text.\n")
    assert read_documents("-", text_column="memo")[0].text == "A text."


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs named pipes")
def test_a_pipe_with_a_name():
    reader, writer = os.pipe()
    os.write(writer, b"A text.")
    os.close(writer)
    assert read_documents(f"/dev/fd/{reader}")[0].text == "A text."
    os.close(reader)


@pytest.mark.parametrize("form", ["plain", "crlf", "gzip", "utf-16", "stdin"])
def test_shards_travel_and_keep_line_numbers(write, monkeypatch, tmp_path, form):
    text = rows(200) + "\n{broken\n" + rows(200)
    data = text.replace("\n", "\r\n" if form == "crlf" else "\n")
    data = data.encode("utf-16" if form == "utf-16" else "utf-8")
    name = write("a.jsonl", gzip.compress(data) if form == "gzip" else data)
    pipe(monkeypatch, data)
    shards = plan_shards("-" if form == "stdin" else name, ReadOptions(keep_going=True))
    sent = [pickle.dumps(shard) for shard in shards]
    monkeypatch.chdir(tmp_path.parent)
    items = [item for shard in sent for item in pickle.loads(shard)]
    assert len(sent) == 7
    assert [int(item.id.split(":")[1]) for item in items] == [*range(1, 201), *range(202, 403)]
    assert [i for i, item in enumerate(items) if isinstance(item, Failure)] == [200]
    assert "line 202: not valid JSON" in items[200].error
    assert form not in ("plain", "crlf") or max(map(len, sent)) < 1000


def test_items_before_an_error_still_arrive(write):
    items = iter_items([write("a.txt", "A."), write("b.json", "{")], ReadOptions())
    assert next(items).text == "A."
    with pytest.raises(InputError, match=r"b\.json, line 1"):
        next(items)


def test_keep_going_records_each_fault_in_its_place(write):
    lines = b'{"id": "x", "text": 3}\n{"text": "\xff"}\n{"text": "Fine."}\n'
    inputs = ["missing.txt", write("a.jsonl", lines), write("b.txt.gz", b"\x1f\x8b\x08")]
    items = list(iter_items(inputs, ReadOptions(encoding="utf-8", keep_going=True)))
    assert [item.id for item in items] == ["missing.txt", "x", "a.jsonl:2", "a.jsonl:3", "b.txt.gz"]
    assert [isinstance(item, Failure) for item in items] == [True, True, True, False, True]


@pytest.mark.parametrize(
    ("name", "top", "row"), [("a.jsonl", "", '{"text": "%s"}'), ("a.csv", "text\n", "%s")]
)
def test_memory_stays_flat(write, name, top, row):
    peaks = []
    for count in (1000, 3000):
        write(name, top + (row % ("word " * 1000) + "\n") * count)
        tracemalloc.start()
        assert sum(1 for _ in iter_items(name, ReadOptions())) == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_limits_hold_after_unpacking(write, monkeypatch):
    with pytest.raises(LimitError, match="limit of 20 MB"):
        read_items(write("a.md.gz", gzip.compress(b"word " * 200_000, 1) * 21))
    monkeypatch.setattr(source, "MAX_LINE_LENGTH", 100)
    with pytest.raises(LimitError, match="a line is past the limit"):
        read_items(write("a.jsonl", rows(1)))


def test_reading_text_imports_no_heavy_library(write):
    code = (
        "import sys, contentmodels as cm; cm.read_documents('a.txt')[0].terms; print(*sys.modules)"
    )
    write("a.txt", "A text.")
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "lxml", "markdown_it", "dateutil", "jinja2", "pypdf"} & set(loaded)
