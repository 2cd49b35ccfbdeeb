"""A speaker profile: corrections to chosen layers of one model."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ossicle.errors import InputError
from ossicle.model.blob import Model, check_envelope
from ossicle.model.layers import Dense
from ossicle.model.packing import ENVELOPE, LAYER, BlobWriter
from ossicle.model.store import earlier_edition, read_blob, shipped_models

MAX_PROFILE_BYTES = 2560  # the room that the firmware keeps for one

MAGIC = b"OSSP"
_HEADER = struct.Struct("<II")
_PATCH = struct.Struct(f"<BBH{2 * LAYER.size}s")
_TARGETS = {"input": 1, "output": 2}


@dataclass(frozen=True)
class Patch:
    """A layer's input goes through `factors`, and the result is added to its input or output."""

    layer: int
    target: Literal["input", "output"]
    factors: tuple[Dense, ...]  # a whole matrix, or its two thin factors


def record_bytes(patches: int) -> int:
    """The size of a profile, less its weights and biases."""
    return ENVELOPE.size + _HEADER.size + patches * _PATCH.size


def pack_speaker(model: Model, patches: Sequence[Patch]) -> bytes:
    """The 8-bit profile, which only `model` accepts."""
    writer = BlobWriter(record_bytes(len(patches)) - ENVELOPE.size)
    records = _HEADER.pack(model.id, len(patches))
    for patch in sorted(patches, key=lambda patch: patch.layer):
        factors = b"".join(writer.layer(factor) for factor in patch.factors)
        records += _PATCH.pack(patch.layer, _TARGETS[patch.target], len(patch.factors), factors)
    return writer.seal(MAGIC, records)


def load_speaker(path: str | Path, model: Model) -> bytes:
    """A profile's bytes. One that is damaged or is another model's raises an InputError."""
    blob, made_for = _read(path)
    if made_for != model.id:
        raise InputError(
            f"{path}: this speaker profile is for model"
            f" {earlier_edition(made_for) or format(made_for, '08x')},"
            f" not for {model.name} ({model.id:08x})"
        )
    return blob


def edition_for(profile: Path, model: str | Path) -> str | Path:
    """A shipped model's name stands for the edition of it that the profile was made for."""
    edition = earlier_edition(_read(profile)[1]) if model in shipped_models() else None
    return edition if edition and edition.rpartition("-")[0] == model else model


def _read(path: str | Path) -> tuple[bytes, int]:
    """A profile, and the id of its model."""
    blob = read_blob(Path(path))
    check_envelope(blob, MAGIC, str(path), "speaker profile")
    return blob, int.from_bytes(blob[ENVELOPE.size :][:4], "little")
