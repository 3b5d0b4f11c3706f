"""Run a sentence encoder's ONNX weights, with no torch, as sentence-transformers would run it."""

import json
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self

import numpy as np

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")  # the fastest first
_MODULES = ("Transformer", "Pooling", "Normalize")  # any other has weights outside the ONNX file
_MAX_TOKENS = 512


class OnnxEncoder:
    """`file` gives the path of one of the model's files, or None if it has no such file."""

    def __init__(self, weights: Path, file: Callable[[str], Path | None], pooling: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        settings = _settings(file("config_sentence_transformers.json"))
        self.prompts: dict[str, str] = settings.get("prompts") or {}
        self._default_prompt, self._pooling = settings.get("default_prompt_name"), pooling
        limit = _settings(file("sentence_bert_config.json")).get("max_seq_length")
        widest = _settings(file("tokenizer_config.json")).get("model_max_length", _MAX_TOKENS)
        if (tokenizer := file("tokenizer.json")) is None:
            raise ValueError("It has ONNX weights, but no tokenizer.json.")
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # workers share
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._session = onnxruntime.InferenceSession(weights, options)
        except Exception as error:  # neither library's errors have a narrower base
            raise ValueError(f"One of its files is damaged. {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(limit or min(widest, _MAX_TOKENS))

    @classmethod
    def find(cls, name: str, local_files_only: bool) -> Self | None:
        """Open a hub's model or a folder. None if it has no ONNX weights that do the whole job."""
        file = partial(_file, name, local_files_only)
        modules = [one["type"] for one in _settings(file("modules.json"))]
        pooling = _pooling(_settings(file("1_Pooling/config.json")))
        if pooling is None or not all(one.endswith(_MODULES) for one in modules):
            return None
        weights = next(filter(None, map(file, _WEIGHTS)), None)
        return cls(weights, file, pooling) if weights else None

    def encode(self, texts: list[str], *prompt_names: str) -> np.ndarray:
        """(texts, dimensions), each after the first of the named prompts that the model has."""
        prompts = (self.prompts.get(name) for name in (*prompt_names, self._default_prompt or ""))
        prompt = next(filter(None, prompts), "")
        return np.array([self._vector(prompt + text.strip()) for text in texts])

    def encode_query(self, texts: list[str]) -> np.ndarray:
        return self.encode(texts, "query")

    def encode_document(self, texts: list[str]) -> np.ndarray:
        return self.encode(texts, "document", "passage", "corpus")

    def _vector(self, text: str) -> np.ndarray:
        """One text at a time: a quantised network scales by its batch, so company would tell."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        inputs = {one.name: known.get(one.name, 0 * ids) for one in self._session.get_inputs()}
        tokens = self._session.run(None, inputs)[0][0]  # (tokens, dimensions)
        return tokens[0] if self._pooling == "cls" else tokens.mean(axis=0)


def _file(name: str, local_files_only: bool, inside: str) -> Path | None:
    if Path(name).is_dir():
        return Path(name, inside) if Path(name, inside).is_file() else None
    from huggingface_hub import errors, hf_hub_download

    try:
        return Path(hf_hub_download(name, inside, local_files_only=local_files_only))
    except errors.EntryNotFoundError as error:
        # A mirror says only 404, which the client reports as it does a hub that was not reached.
        answer = getattr(error.__cause__ or error, "response", None)
        if local_files_only or getattr(answer, "status_code", None) == HTTPStatus.NOT_FOUND:
            return None
        raise


def _settings(path: Path | None) -> Any:
    return json.loads(path.read_text(encoding="utf-8")) if path else {}


def _pooling(settings: dict[str, Any]) -> str | None:
    """How token vectors become one: "mean", also where a model does not say; "cls"; or None."""
    flags = [name for name, on in settings.items() if name.startswith("pooling_mode_") and on]
    mode = settings.get("pooling_mode") or " ".join(flags) or "mean"
    known = {"pooling_mode_mean_tokens": "mean", "pooling_mode_cls_token": "cls"}
    mode = known.get(str(mode), mode)
    return mode if mode in known.values() and settings.get("include_prompt", True) else None
