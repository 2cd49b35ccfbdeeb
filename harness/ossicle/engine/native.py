"""The firmware's engine, compiled for this machine and called through ctypes."""

import ctypes
import functools

import numpy as np
from numpy.typing import NDArray

from ossicle.engine.settings import BANDS, HOP_SAMPLES
from ossicle.paths import FIRMWARE
from ossicle.toolchain import host_library


@functools.cache
def library() -> ctypes.CDLL:
    """All of firmware/engine, built for the host."""
    return ctypes.CDLL(str(host_library(sorted((FIRMWARE / "engine").glob("*.c")))))


def features(pcm: NDArray[np.int16]) -> NDArray[np.int16]:
    """The log mel features of 16 kHz samples, [frames, bands], as natural logs in Q8."""
    samples = np.ascontiguousarray(pcm.astype(np.int16, casting="safe", copy=False))
    out = np.empty((len(samples) // HOP_SAMPLES, BANDS), np.int16)
    library().oss_features(samples.ctypes, ctypes.c_size_t(len(out)), out.ctypes)
    return out
