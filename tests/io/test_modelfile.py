import io
import json
import random
import zipfile
from contextlib import suppress

import numpy as np
import pytest

import contentmodels as cm
from contentmodels.io import modelfile


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, target, changes):
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in (members(path) | changes).items():
            archive.writestr(name, content)
    return target


def npy(array):
    content = io.BytesIO()
    np.save(content, array, allow_pickle=True)
    return content.getvalue()


def test_the_file_is_a_manifest_and_plain_arrays(quake_file):
    content = members(quake_file)
    manifest = json.loads(content.pop("manifest.json"))
    assert (manifest["format_version"], manifest["kind"]) == (4, "domain")
    assert manifest.keys() >= {"package_version", "settings", "tokenisation", "trained_on"}
    kinds = {np.load(io.BytesIO(data), allow_pickle=False).dtype.kind for data in content.values()}
    assert kinds <= set("biuf")


def test_errors_say_what_is_wrong(quake_file, tmp_path):
    manifest = json.loads(members(quake_file)["manifest.json"])
    newer = {"manifest.json": json.dumps(manifest | {"format_version": 5})}
    pickled = {"arrays/content/hmm/transitions.npy": npy(np.array([{}], object))}
    (tmp_path / "cut.cm").write_bytes(quake_file.read_bytes()[:5000])
    for source, message in [
        (tmp_path / "absent.cm", "no such model"),
        (tmp_path / "cut.cm", "damaged"),
        (rewritten(quake_file, tmp_path / "newer.cm", newer), "newer format"),
        (rewritten(quake_file, tmp_path / "pickled.cm", pickled), "damaged"),
        ("zones-papers", "This is a zoning model"),
    ]:
        with pytest.raises(cm.ContentModelsError, match=message):
            cm.DomainModel.load(source)


def test_a_lack_of_memory_is_told_from_damage(quake_file, tmp_path, monkeypatch):
    header = io.BytesIO()
    claim = {"descr": "<f8", "fortran_order": False, "shape": (2**50,)}
    np.lib.format.write_array_header_1_0(header, claim)
    changes = {"arrays/content/hmm/transitions.npy": header.getvalue()}
    with pytest.raises(cm.ContentModelsError, match="damaged"):
        cm.load(rewritten(quake_file, tmp_path / "vast.cm", changes))
    monkeypatch.setattr(np.lib.format, "read_array", lambda *_, **__: bytearray(2**60))
    with pytest.raises(MemoryError):
        cm.load(quake_file)


def test_the_unpacked_size_is_limited(quake_file, monkeypatch):
    monkeypatch.setattr(modelfile, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(cm.ContentModelsError, match="past the limit"):
        cm.load(quake_file)


def test_a_failed_save_leaves_the_earlier_file(quake_model, tmp_path, monkeypatch):
    def full(*arguments, **options):
        raise OSError(28, "No space left on device")

    (tmp_path / "model.cm").write_text("earlier")
    monkeypatch.setattr(np, "save", full)
    with pytest.raises(cm.ContentModelsError, match="No space"):
        quake_model.save(tmp_path / "model.cm")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_flipped_bytes_are_refused_or_harmless(quake_file, quake_model, new_quake, tmp_path):
    chance, refused = random.Random(0), 0
    for _ in range(30):
        data = bytearray(quake_file.read_bytes())
        data[chance.choice([chance.randrange(len(data)), -chance.randrange(1, 9000)])] ^= 0x55
        (tmp_path / "model.cm").write_bytes(data)
        try:
            assert cm.load(tmp_path / "model.cm").score(new_quake) == quake_model.score(new_quake)
        except cm.ContentModelsError:
            refused += 1
    assert refused >= 15


def leaves(value):
    for key in value if isinstance(value, dict) else range(min(len(value), 1)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from leaves(value[key])


def test_edited_files_are_refused_or_still_work(quake_file, new_quake, tmp_path):
    chance, content, worked = random.Random(0), members(quake_file), 0
    for _ in range(60):
        manifest, name = json.loads(content["manifest.json"]), chance.choice(sorted(content))
        if chance.random() < 0.5 or name == "manifest.json":
            holder, key = chance.choice(list(leaves(manifest)))
            holder[key] = chance.choice([None, -1, 0, "x", [], {}])
            changes = {"manifest.json": json.dumps(manifest)}
        else:
            array = np.load(io.BytesIO(content[name]))
            changes = {name: npy(chance.choice([array[:-1], array[None], -array, 0 * array]))}
        with suppress(cm.ContentModelsError):
            model = cm.load(rewritten(quake_file, tmp_path / "model.cm", changes))
            uses = model.order(new_quake), model.check(new_quake), model.summarize([new_quake])
            assert json.dumps([one.to_dict() for one in (*uses, model.inspect())], allow_nan=False)
            worked += 1
    assert 0 < worked < 50
