"""The optional sentence encoder: from sentences to unit vectors, each sentence once."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from itertools import islice
from typing import Any, Literal, Protocol, Self, TypeAlias, Union

import numpy as np

from contentmodels.errors import MissingExtraError, ModelError, SettingError
from contentmodels.io.modelfile import PathName, State, require
from contentmodels.meaning.onnx_encoder import OnnxEncoder
from contentmodels.meaning.pretrained import Pretrained, name_or_folder, quiet_transformers
from contentmodels.progress import track

_PROBE = "The council approved the new harbour bridge on Monday, although it costs more."
_SAME_PROBE = 0.97  # the least cosine of two copies' probes; a quantised one has about 0.99
_DECIMALS = 5  # vectors differ by about 1e-7 with the batch, which must not break a tie
_BATCH_SENTENCES = 256
_CACHED_SENTENCES = 50_000


class _Encodes(Protocol):
    def encode(self, *args: Any, **kwargs: Any) -> Any: ...


Prompt: TypeAlias = Literal["query", "document", None]
EncoderLike: TypeAlias = Union[PathName, _Encodes, Callable[[list[str]], Any], "Encoder"]


class Encoder(Pretrained):
    role = "encoder"
    own_forms = "a SentenceTransformer, or a function from a list of strings to an array"
    method = "encode"

    def __init__(self, source: Any, download: bool = True) -> None:
        super().__init__(source, download)
        self._known: dict[tuple[str, str], np.ndarray] = {}  # by method and text

    def _open(self, name: str, **options: bool) -> Any:
        if find_spec("onnxruntime") and (
            found := OnnxEncoder.find(name, options["local_files_only"])
        ):
            return found
        from sentence_transformers import SentenceTransformer

        quiet_transformers()
        return SentenceTransformer(name, **options)

    def _missing_extra(self) -> MissingExtraError:
        work = f"The encoder {self.source!r}"
        if find_spec("onnxruntime"):
            return MissingExtraError.needing("encoder", f"{work} has no ONNX weights here, so it")
        return MissingExtraError.needing(
            "encoder", f"{work} needs the small 'onnx' extra if it has ONNX weights, and else it"
        )

    @property
    def name(self) -> str | None:
        """What opens this encoder again. A function has no such name."""
        if self.is_named:
            return self.source
        opened = getattr(getattr(self.source, "tokenizer", None), "name_or_path", None)
        return name_or_folder(opened or None)

    def vectors(self, sentences: Sequence[str], prompt: Prompt = None) -> np.ndarray:
        """Return unit vectors, (sentences, dimensions). Large batches are the fastest.

        With `prompt`, they are encoded as a query or as what a query looks for.
        """
        if not sentences:
            return self.vectors([_PROBE])[:0]
        with self._lock:
            known, method = self._known, self._method(prompt)
            new = {text for text in sentences if (method, text) not in known}
            by_length = sorted(new, key=lambda text: (len(text), text))
            starts = range(0, len(new), _BATCH_SENTENCES)
            for start in track(starts, "Encoding") if len(starts) > 1 else starts:
                batch = by_length[start : start + _BATCH_SENTENCES]
                keys = [(method, text) for text in batch]
                known.update(zip(keys, self._encode(method, batch), strict=True))
            found = np.array([known[method, sentence] for sentence in sentences])
            for oldest in list(islice(known, max(0, len(known) - _CACHED_SENTENCES))):
                del known[oldest]
        return found

    def _method(self, prompt: Prompt) -> str:
        """Where a model's prompts are all empty, one encoding serves every use."""
        has_prompts = prompt and any(getattr(self.network, "prompts", {}).values())
        return f"encode_{prompt}" if has_prompts else "encode"

    def _encode(self, method: str, batch: list[str]) -> np.ndarray:
        rows = np.asarray(getattr(self.network, method, self.network)(batch), np.float32)
        if rows.ndim != 2 or len(rows) != len(batch) or not np.isfinite(rows).all():
            raise SettingError(
                f"For {len(batch)} sentences the encoder gave an array of shape {rows.shape}. "
                "It must give one row of finite numbers for each sentence."
            )
        return unit_rows(rows).round(_DECIMALS)


class TruncatedEncoder(Encoder):
    """The first dimensions of another's vectors, as a SentenceTransformer's `truncate_dim`."""

    def __init__(self, whole: Encoder, dimensions: int) -> None:
        super().__init__(whole.source)
        self._whole, self._dimensions = whole, dimensions

    def __reduce__(self) -> tuple[Any, ...]:
        return TruncatedEncoder, (self._whole, self._dimensions)

    def vectors(self, sentences: Sequence[str], prompt: Prompt = None) -> np.ndarray:
        rows = self._whole.vectors(sentences, prompt)
        return unit_rows(rows[:, : self._dimensions]).round(_DECIMALS)


def unit_rows(rows: np.ndarray) -> np.ndarray:
    """Scale each row to length 1. A row of zeros stays as it is."""
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)


class TrainedEncoder:
    """The encoder that a model was trained with, known by its name and its vector of one sentence.

    A model file holds no more than those two. A name from a file never starts a download.
    """

    def __init__(self, name: str | None, probe: np.ndarray, encoder: Encoder | None = None) -> None:
        self.name, self._probe, self._encoder = name, probe, encoder

    @classmethod
    def of(cls, given: "EncoderLike | TrainedEncoder") -> Self:
        encoder = given.open() if isinstance(given, TrainedEncoder) else Encoder.of(given)
        return cls(encoder.name, encoder.vectors([_PROBE])[0], encoder)

    @property
    def dimensions(self) -> int:
        return len(self._probe)

    def use(self, given: EncoderLike) -> Encoder:
        """Work with this copy of the encoder from now on, if it is the same one."""
        encoder = Encoder.of(given)
        if encoder.vectors([_PROBE]).shape[1] > self.dimensions:
            encoder = TruncatedEncoder(encoder, self.dimensions)
        [probe] = encoder.vectors([_PROBE])
        if probe.shape != self._probe.shape or probe @ self._probe < _SAME_PROBE * (probe @ probe):
            trained = repr(self.name) if self.name else "a function of your own"
            raise ModelError(
                f"This is not the encoder that the model was trained with, which is {trained}. "
                "Give that one, or train the model again."
            )
        self._encoder = encoder
        return encoder

    def open(self) -> Encoder:
        """Return the encoder that was given, or else the one of that name on this machine."""
        if self._encoder:
            return self._encoder
        if self.name is None:
            raise ModelError(
                "This model was trained with a function as its encoder, which a file cannot hold. "
                "Pass the same function: load(path, encoder=function)."
            )
        encoder = Encoder(self.name, download=False)
        try:
            encoder.vectors([_PROBE])
        except (ModelError, MissingExtraError) as error:
            install = f"{error}. Then" if isinstance(error, MissingExtraError) else "Please"
            raise ModelError(
                f"This model needs the encoder {self.name!r}, which is not on this machine. "
                f"{install} give its name with --encoder to download it, or give its folder."
            ) from error
        return self.use(encoder)

    def vectors(self, sentences: Sequence[str]) -> np.ndarray:
        return self.open().vectors(sentences)

    def to_state(self) -> State:
        return {"name": self.name, "probe": self._probe}

    @classmethod
    def from_state(cls, state: State) -> Self:
        require(isinstance(state["name"], str | None) and state["probe"].ndim == 1, "encoder")
        return cls(state["name"], state["probe"])
