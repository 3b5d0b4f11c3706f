import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import contentmodels as cm
from contentmodels.meaning.encoder import Encoder, TrainedEncoder
from contentmodels.meaning.onnx_encoder import OnnxEncoder

pytest.importorskip("onnxruntime", reason="needs the onnx extra")
pytestmark = pytest.mark.slow

NAME = "Xenova/all-MiniLM-L6-v2"
TEXTS = ["Ten were hurt.", "Ten got wounded.", "Banks shut on Monday, " * 200, ""]


@pytest.fixture
def folder(tmp_path):
    from huggingface_hub import hf_hub_download

    (tmp_path / "onnx").mkdir()
    (tmp_path / "1_Pooling").mkdir()
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(hf_hub_download(NAME, name), tmp_path / name)
    return tmp_path


def test_a_vector_does_not_depend_on_its_company():
    together = Encoder(NAME).vectors(TEXTS)
    alone = Encoder(NAME)
    assert all(
        (alone.vectors([text]) == row).all() for text, row in zip(TEXTS, together, strict=True)
    )
    assert together[0] @ together[1] > 0.6 > together[0] @ together[2]


def test_it_loads_no_torch():
    code = (
        "import sys, contentmodels as cm\n"
        f"print(cm.summarize('Banks shut. Ten were hurt.', query='injuries', encoder={NAME!r},"
        " sentences=1), 'torch' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout == "Ten were hurt. False\n"


def test_it_stands_in_for_the_same_encoder_under_torch(real_encoder):
    trained = TrainedEncoder.of(real_encoder)
    under_torch = trained.vectors(TEXTS[:2])
    assert ((trained.use(NAME).vectors(TEXTS[:2]) * under_torch).sum(axis=1) > 0.97).all()


def test_a_folder_gives_its_prompts_and_its_pooling(folder):
    plain = Encoder(str(folder)).vectors(["Q: rain", "P: rain", "rain"])
    prompts = {"prompts": {"query": "Q: ", "passage": "P: "}}
    (folder / "config_sentence_transformers.json").write_text(json.dumps(prompts))
    prompted = Encoder(str(folder))
    for prompt, expected in zip(("query", "document", None), plain, strict=True):
        assert (prompted.vectors(["rain"], prompt) == expected).all()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    assert Encoder(str(folder)).vectors(["rain"])[0] @ plain[2] < 0.9


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("1_Pooling/config.json", {"pooling_mode": "max"}),
        ("modules.json", [{"type": "sentence_transformers.models.Dense"}]),
    ],
)
def test_what_the_onnx_file_cannot_do_is_left_to_torch(folder, name, content):
    (folder / name).write_text(json.dumps(content))
    assert OnnxEncoder.find(str(folder), local_files_only=True) is None


def test_damaged_weights_and_a_missing_extra_are_named(folder, monkeypatch):
    weights = folder / "onnx/model_quantized.onnx"
    weights.write_text("cut off")
    with pytest.raises(cm.ContentModelsError, match="files is damaged"):
        Encoder(str(folder)).vectors(["One."])
    weights.unlink()
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(ImportError, match=r"no ONNX weights.*'encoder' extra"):
        Encoder(str(folder)).vectors(["One."])


@pytest.mark.parametrize(
    ("status", "headers", "outcome"),
    [(404, {}, "None"), (404, {"X-Error-Code": "EntryNotFound"}, "None"), (418, {}, "")],
)
def test_a_file_that_a_hub_or_a_mirror_lacks_is_no_failure(tmp_path, status, headers, outcome):
    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()

    code = (
        "from contentmodels.meaning.onnx_encoder import OnnxEncoder\n"
        "print(OnnxEncoder.find('some/model', local_files_only=False))"
    )
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        own = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        own |= {"no_proxy": "127.0.0.1"}
        command = [sys.executable, "-c", code]
        run = subprocess.run(command, capture_output=True, text=True, env=os.environ | own)
        hub.shutdown()
    assert run.stdout.strip() == outcome
    assert outcome or "LocalEntryNotFoundError" in run.stderr
