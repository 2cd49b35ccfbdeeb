"""The firmware's engine, compiled for this machine and called through ctypes."""

import ctypes
import functools
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ossicle.engine.settings import BANDS, HOP_SAMPLES, STEP_SAMPLES
from ossicle.errors import InputError
from ossicle.paths import FIRMWARE

if TYPE_CHECKING:
    from ossicle.model import Model

_REFUSALS = {
    1: "is inconsistent",
    2: "needs a later release of Ossicle",
    3: "is damaged",
    5: "was made for another model",
}


def sources() -> list[Path]:
    """The engine's C files."""
    return sorted((FIRMWARE / "engine").glob("*.c"))


@functools.cache
def library(*flags: str) -> ctypes.CDLL:
    """All of firmware/engine, built for the host."""
    from ossicle.toolchain import host_library

    batch = Path(__file__).with_name("batch.c")
    loaded = ctypes.CDLL(str(host_library([*sources(), batch], flags)))
    loaded.oss_memory_bytes.restype = ctypes.c_size_t
    return loaded


def _samples(pcm: NDArray[np.int16]) -> NDArray[np.int16]:
    return np.ascontiguousarray(pcm.astype(np.int16, casting="safe", copy=False))


def features(pcm: NDArray[np.int16]) -> NDArray[np.int16]:
    """The log mel features of 16 kHz samples, [frames, bands], as natural logs in Q8."""
    samples = _samples(pcm)
    out = np.empty((len(samples) // HOP_SAMPLES, BANDS), np.int16)
    library().oss_features(samples.ctypes, ctypes.c_size_t(len(out)), out.ctypes)
    return out


class Recogniser:
    """A model, and perhaps a speaker profile, checked once and ready for many clips."""

    def __init__(
        self, model: "Model", speaker: bytes | None = None, engine: ctypes.CDLL | None = None
    ) -> None:
        self._model, self._speaker, self._engine = model, speaker, engine or library()
        opened, self._handle = ctypes.c_void_p(), ctypes.c_void_p()
        size = ctypes.c_size_t(len(model.blob))
        if status := self._engine.oss_model_open(ctypes.byref(opened), model.blob, size):
            raise InputError(f"{model.name}: the model {_REFUSALS[status]}")
        self.memory_bytes: int = self._engine.oss_memory_bytes(opened)
        self._memory = np.empty(self.memory_bytes // 8 + 1, np.uint64)
        size = ctypes.c_size_t(self.memory_bytes)
        self._engine.oss_init(ctypes.byref(self._handle), opened, self._memory.ctypes, size)
        size = ctypes.c_size_t(len(speaker or b""))
        if status := self._engine.oss_set_speaker(self._handle, speaker, size):
            raise InputError(f"the speaker profile {_REFUSALS[status]}")

    def log_probs(self, pcm: NDArray[np.int16]) -> NDArray[np.int16]:
        """A clip's natural logs in Q8, [steps, outputs], from a reset and with the flush."""
        samples = _samples(pcm)
        steps = -(-len(samples) // STEP_SAMPLES) + self._model.flush_steps
        rows = np.empty((steps, self._model.outputs), np.int16)
        outputs, count = ctypes.c_size_t(self._model.outputs), ctypes.c_size_t(len(samples))
        self._engine.oss_clip_log_probs(self._handle, outputs, samples.ctypes, count, rows.ctypes)
        return rows


def log_probs(
    model: "Model", pcm: NDArray[np.int16], speaker: bytes | None = None
) -> NDArray[np.int16]:
    """One clip's log-probabilities. For many short clips, keep a Recogniser."""
    return Recogniser(model, speaker).log_probs(pcm)


def memory_bytes(model: "Model") -> int:
    """The RAM that the engine needs for a model, on any target."""
    return Recogniser(model).memory_bytes
