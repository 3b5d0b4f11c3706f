"""The model file: one zip of `manifest.json` and `.npy` arrays. It knows no model class.

A model hands over its *state*: nested dicts and lists whose leaves are JSON values, numpy arrays
or sparse matrices. The manifest is that state, with each array replaced by the name of its member.
"""

import json
import math
import os
import tokenize
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
from scipy import sparse

from contentmodels.errors import ContentModelsError, LimitError, ModelError
from contentmodels.io.atomic import replacing
from contentmodels.io.migrations import migrate
from contentmodels.version import __version__

FORMAT_VERSION = 4
MAX_UNPACKED_BYTES = 2 * 1024**3
PRETRAINED = Path(__file__).parent.parent / "pretrained"

State: TypeAlias = dict[str, Any]
PathName: TypeAlias = str | os.PathLike[str]


class StoredModel:
    """The base of every class that is saved as a model file."""

    kind: ClassVar[str]

    def to_state(self) -> State:
        """Return at least `settings`, `tokenisation` and `trained_on`, beside the learned parts."""
        raise NotImplementedError

    @classmethod
    def from_state(cls, state: State) -> Self:
        """Rebuild the model. Parts that do not fit together raise ValueError or KeyError."""
        raise NotImplementedError

    def save(self, path: PathName) -> None:
        """Write the model. If that fails, an earlier file at `path` stays as it was."""
        write_state(path, self.kind, self.to_state())

    @classmethod
    def load(cls, source: PathName) -> Self:
        """Open a model file, or a shipped model by its name."""
        path = locate(source, cls.kind)
        state = read_state(path, cls.kind)
        with _reporting_damage(path):
            return cls.from_state(state)


def shipped_names() -> list[str]:
    return sorted(path.stem for path in PRETRAINED.glob("*.cm"))


def locate(source: PathName, kind: str | None = None) -> Path:
    """Return the file for a path or a shipped model's name. A file of that name comes first."""
    if isinstance(source, StoredModel) and kind not in (None, source.kind):
        raise ModelError(_wrong_kind(source.kind, kind))
    if not isinstance(source, str | os.PathLike):
        raise ModelError(
            f"Expected a model file's path or a shipped name, not {type(source).__name__}."
        )
    path = Path(source)
    if path.is_file():
        return path
    if source in shipped_names():
        return PRETRAINED / f"{source}.cm"
    cause = "this is a folder, not a model file" if path.is_dir() else "no such model file"
    names = [
        name
        for name in shipped_names()
        if kind in (None, read_manifest(PRETRAINED / f"{name}.cm")["kind"])
    ]
    raise ModelError(
        f"{source}: {cause}. Check the path, train a model, "
        f"or name a shipped one: {', '.join(names)}."
    )


def _wrong_kind(found: str, wanted: str | None) -> str:
    return (
        f"This is a {found} model, and a {wanted} model is needed here. "
        "A summarizer goes in as `weights`, and the other kinds as `model`."
    )


def write_state(path: PathName, kind: str, state: State) -> None:
    arrays: dict[str, np.ndarray] = {}
    header = {"format_version": FORMAT_VERSION, "kind": kind, "package_version": __version__}
    manifest = json.dumps(header | _pack(state, "arrays", arrays), allow_nan=False)
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        # A ZipInfo has a fixed date, so that equal models give equal bytes.
        archive.writestr(zipfile.ZipInfo("manifest.json"), manifest, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            content = BytesIO()
            np.save(content, array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(name), content.getvalue(), zipfile.ZIP_DEFLATED)


def read_manifest(path: Path) -> State:
    """Read a file's header and settings, and none of its arrays."""
    with _reporting_damage(path), zipfile.ZipFile(path) as archive:
        return _manifest(archive, path)


def read_state(path: Path, kind: str) -> State:
    with _reporting_damage(path), zipfile.ZipFile(path) as archive:
        manifest = _manifest(archive, path)
        if manifest["kind"] != kind:
            cause = _wrong_kind(manifest["kind"], kind)
            raise ModelError(f"{path}: the wrong kind of model. {cause}")
        return migrate(_unpack(manifest, archive, set(archive.namelist())))


def require(condition: object, part: str) -> None:
    """For `from_state`: refuse a stored part that does not fit the others."""
    if not condition:
        raise ValueError(f"inconsistent {part}")


def _manifest(archive: zipfile.ZipFile, path: Path) -> State:
    size = sum(member.file_size for member in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        raise LimitError(
            f"{path}: unpacks to {size:,} bytes, past the limit of {MAX_UNPACKED_BYTES:,} for a "
            "model. Check that it is a model file."
        )
    manifest = json.loads(archive.read("manifest.json"))
    if manifest["format_version"] > FORMAT_VERSION:
        raise ModelError(
            f"{path}: written in a newer format ({manifest['format_version']}) than this release "
            f"reads ({FORMAT_VERSION}). Upgrade contentmodels."
        )
    require(manifest["format_version"] >= 1 and isinstance(manifest["kind"], str), "header")
    return manifest


def _pack(value: Any, name: str, arrays: dict[str, np.ndarray]) -> Any:
    if sparse.issparse(value):
        rows = sparse.csr_array(value)
        columns = rows.indices.astype(np.min_scalar_type(rows.shape[1]))
        parts = {"data": rows.data, "indices": columns, "indptr": rows.indptr}
        return {"$sparse": _pack(parts | {"shape": rows.shape}, name, arrays)}
    if isinstance(value, np.ndarray):
        arrays[f"{name}.npy"] = value
        return {"$array": f"{name}.npy"}
    if isinstance(value, dict):
        return {key: _pack(part, f"{name}/{key}", arrays) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_pack(part, f"{name}/{place}", arrays) for place, part in enumerate(value)]
    return value.item() if isinstance(value, np.generic) else value


def _unpack(value: Any, archive: zipfile.ZipFile, unread: set[str]) -> Any:
    if isinstance(value, list):
        return [part if isinstance(part, str) else _unpack(part, archive, unread) for part in value]
    if not isinstance(value, dict):
        require(not isinstance(value, float) or math.isfinite(value), "number")
        return value
    if "$array" in value:
        unread.remove(value["$array"])  # each member once, or the size limit would mean nothing
        array = _read_array(archive.read(value["$array"]))
        require(array.dtype.kind in "biuf" and np.isfinite(array).all(), value["$array"])
        return array
    if "$sparse" in value:
        parts = _unpack(value["$sparse"], archive, unread)
        matrix = sparse.csr_array(
            (parts["data"], parts["indices"], parts["indptr"]), tuple(parts["shape"])
        )
        matrix.check_format(full_check=True)
        return matrix
    return {key: _unpack(part, archive, unread) for key, part in value.items()}


def _read_array(content: bytes) -> np.ndarray:
    """Check the header's claim first, so that a lack of memory is never a sign of damage."""
    file = BytesIO(content)
    np.lib.format.read_magic(file)
    shape, _, dtype = np.lib.format.read_array_header_1_0(file)
    require(math.prod(shape) * dtype.itemsize <= len(content), "size of an array")
    return np.lib.format.read_array(BytesIO(content), allow_pickle=False)


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (ModelError, LimitError):
        raise
    except PermissionError as error:
        raise ModelError(f"{path}: cannot be read. Check its permissions.") from error
    except (
        ArithmeticError,
        AttributeError,
        ContentModelsError,
        EOFError,
        LookupError,
        OSError,
        RuntimeError,
        SyntaxError,
        TypeError,
        ValueError,
        tokenize.TokenError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise ModelError(
            f"{path}: damaged, or not a model file ({error}). Copy it again or train it again."
        ) from error
