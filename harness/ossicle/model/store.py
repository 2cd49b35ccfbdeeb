"""Find a model by its name, its folder or its file."""

import dataclasses
import tempfile
from pathlib import Path

from ossicle.errors import InputError
from ossicle.model.blob import Model
from ossicle.model.layers import FloatModel
from ossicle.paths import MODELS

MODEL_FILE = "model.oss"
WEIGHTS_FILE = "weights.safetensors"
MAX_BLOB_BYTES = 16 << 20


def shipped_models() -> list[str]:
    return sorted(file.parent.name for file in MODELS.glob(f"*/{MODEL_FILE}"))


def _earlier_editions() -> dict[str, Path]:
    """Such as small-1. They stay, since profiles and flashed boards name a model by its id."""
    return {file.parent.name: file for file in sorted(MODELS.glob(f"earlier/*/{MODEL_FILE}"))}


def earlier_edition(model_id: int) -> str | None:
    """The name of the shipped model's earlier edition that has this id."""
    return next((name for name in _earlier_editions() if load_model(name).id == model_id), None)


def model_path(name_or_path: str | Path) -> Path:
    """The file of a shipped model, of a model's folder, or the file named. Shipped names win."""
    path = MODELS / name_or_path if name_or_path in shipped_models() else Path(name_or_path)
    if not path.exists():
        path = _earlier_editions().get(str(name_or_path), path)
    if not path.exists():
        known = ", ".join(shipped_models())
        raise InputError(f"{name_or_path}: no such model file, and not a shipped model ({known})")
    return path / MODEL_FILE if path.is_dir() else path


def weights_path(model_file: Path) -> Path:
    """Where the float weights of a model file are kept."""
    if model_file.name == MODEL_FILE:
        return model_file.with_name(WEIGHTS_FILE)
    return model_file.with_suffix(".safetensors")


def read_blob(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            blob = file.read(MAX_BLOB_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(blob) > MAX_BLOB_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BLOB_BYTES >> 20} MiB")
    return blob


def write_blob(path: Path, blob: bytes) -> None:
    """An interrupted write leaves the old file whole."""
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(blob)
    partial.replace(path)


def prepare_to_write(path: Path, magic: bytes, kind: str) -> None:
    """Makes the folder, and refuses before any long work to replace a file of another kind."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from error
    if path.exists() and read_blob(path)[: len(magic)] not in (magic, b""):
        raise InputError(f"{path}: exists, and is no {kind}; name another file")


def load_model(name_or_path: str | Path) -> Model:
    """The 8-bit model. A damaged one raises an InputError that names its file."""
    path = model_path(name_or_path)
    model = Model.from_blob(read_blob(path), str(path))
    name = path.resolve().parent.name if path.name == MODEL_FILE else path.stem
    return dataclasses.replace(model, name=name)


def load_float_model(name_or_path: str | Path) -> FloatModel:
    """The float weights that are kept beside a model."""
    weights = weights_path(model_path(name_or_path))
    if not weights.is_file():
        raise InputError(f"{name_or_path}: its float weights are missing: {weights}")
    return FloatModel.load(weights)
