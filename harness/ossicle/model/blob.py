"""The 8-bit model: the blob that the firmware runs, and what the harness needs to know of it."""

import json
import struct
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ossicle.engine import settings
from ossicle.errors import InputError
from ossicle.model.packing import ENVELOPE, LAYER, VERSION

MAGIC = b"OSSM"
HEADER = struct.Struct("<6HhHHHHbBI")
FEATURE_SETTINGS = (
    settings.SAMPLE_RATE_HZ,
    settings.WINDOW_SAMPLES,
    settings.HOP_SAMPLES,
    settings.BANDS,
    settings.LOW_HZ,
    settings.HIGH_HZ,
)
_KINDS = {1: "dense", 2: "pruned", 3: "memory"}


@dataclass(frozen=True)
class LayerShape:
    """Widths are as the engine runs them, padded to multiples of 4."""

    kind: str
    inputs: int
    outputs: int
    taps: int

    def __str__(self) -> str:
        if self.taps:
            return f"{self.kind} {self.outputs} x {self.taps} taps"
        return f"{self.kind} {self.inputs} -> {self.outputs}"


@dataclass(frozen=True)
class Model:
    blob: bytes = field(repr=False)
    id: int  # the blob's CRC, which the firmware reports and a speaker profile names
    name: str
    symbols: tuple[str, ...]
    words: tuple[str, ...]
    outputs: int
    delay_steps: int
    flush_steps: int
    layers: tuple[LayerShape, ...] = field(repr=False)
    notes: dict[str, Any] = field(compare=False)

    @classmethod
    def from_blob(cls, blob: bytes, name: str) -> "Model":
        """Reads a blob's description. `name` is how messages and results refer to the model."""
        model_id = check_envelope(blob, MAGIC, name, "model")
        try:
            header = HEADER.unpack_from(blob, ENVELOPE.size)
            *features, _, symbols, outputs, delay, flush, _, count, names_at = header
            records = blob[ENVELOPE.size + HEADER.size :][: count * LAYER.size]
            layers: list[LayerShape] = []
            for kind, _, width, *_, taps in LAYER.iter_unpack(records):
                inputs = layers[-1].outputs if layers else settings.STEP_INPUTS
                layers.append(LayerShape(_KINDS.get(kind, "unknown"), inputs, width, taps))
            names = json.loads(blob[names_at:].rstrip(b"\0"))
            spelt, words = tuple(names["symbols"]), tuple(names["words"])
            if len(spelt) != symbols or output_count(spelt, words) != outputs:
                raise ValueError("its names do not match its outputs")
            notes = dict(names["notes"])
            if tuple(features) != FEATURE_SETTINGS or any(x.kind == "unknown" for x in layers):
                raise InputError(f"{name}: this model needs another release of Ossicle")
        except (struct.error, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{name}: the model is inconsistent ({error})") from error
        return cls(blob, model_id, name, spelt, words, outputs, delay, flush, tuple(layers), notes)

    def save(self, path: str | Path) -> None:
        Path(path).write_bytes(self.blob)


def output_count(symbols: tuple[str, ...], words: tuple[str, ...]) -> int:
    return len(symbols) + (len(words) + 1 if words else 0)


def check_envelope(blob: bytes, magic: bytes, name: str, kind: str) -> int:
    """The CRC of a whole, undamaged blob. Any other raises an InputError that names it."""
    if len(blob) < ENVELOPE.size or not blob.startswith(magic):
        raise InputError(f"{name}: not an Ossicle {kind}")
    _, version, size, crc = ENVELOPE.unpack_from(blob)
    if version != VERSION:
        raise InputError(f"{name}: this {kind} needs another release of Ossicle (format {version})")
    if size != len(blob):
        raise InputError(f"{name}: the {kind} is damaged: {len(blob)} bytes, not {size}")
    if zlib.crc32(blob[ENVELOPE.size :]) != crc:
        raise InputError(f"{name}: the {kind} is damaged: its checksum is wrong")
    return int(crc)
