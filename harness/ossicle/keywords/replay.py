"""Runs the firmware's decoder on a stored matrix, to tune or to compare decoders."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ossicle.engine import library
from ossicle.errors import DeviceError
from ossicle.keywords.table import KeywordSet

_DETECTION = np.dtype(
    [("start", "u4"), ("end", "u4"), ("keyword", "u2"), ("margin", "i2"), ("accepted", "?")],
    align=True,
)


class Replay:
    def __init__(self, keywords: KeywordSet, outputs: int) -> None:
        self._table, self._outputs = keywords.table, outputs
        self._memory = np.zeros(keywords.memory_bytes, np.uint8)
        self._decoder = ctypes.c_void_p()
        status = library().oss_decoder_init(
            ctypes.byref(self._decoder),
            *(self._table, ctypes.c_size_t(len(self._table)), outputs),
            *(self._memory.ctypes, ctypes.c_size_t(keywords.memory_bytes)),
        )
        if status:
            raise DeviceError(f"the decoder refused the keyword table, with status {status}")

    def __call__(self, log_probs_q8: NDArray[np.int16]) -> tuple[NDArray[Any], NDArray[np.uint32]]:
        """The detections, with the fields of oss_detection, and the step that emitted each."""
        rows = np.ascontiguousarray(log_probs_q8, np.int16).reshape(-1, self._outputs)
        found, steps = np.empty(len(rows) + 1, _DETECTION), np.empty(len(rows) + 1, np.uint32)
        sizes = map(ctypes.c_size_t, rows.shape)
        count = library().oss_decoder_run(
            self._decoder, rows.ctypes, *sizes, found.ctypes, steps.ctypes
        )
        return found[:count], steps[:count]
