"""How far the engine's numerics are from floating point. Every target gives the same bits."""

import ctypes
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ossicle.engine.native import library

_CLASSES = 40


def _each(function: Callable[..., None], inputs: ArrayLike) -> NDArray[np.int32]:
    values = np.array(inputs, np.uint32)
    function(values.ctypes, ctypes.c_size_t(values.size))
    return values.view(np.int32)


def exp_minus(x_q8: ArrayLike, engine: ctypes.CDLL | None = None) -> NDArray[np.float64]:
    """The engine's e^-x."""
    return _each((engine or library()).oss_exp_of_each, x_q8) / 2**20


def log(x: ArrayLike, engine: ctypes.CDLL | None = None) -> NDArray[np.float64]:
    """The engine's natural logarithm of 32-bit integers."""
    return _each((engine or library()).oss_log_of_each, x) / 2**16


def softmax(logits_q8: ArrayLike) -> NDArray[np.float64]:
    """The engine's probabilities for one row."""
    logits = np.array(logits_q8, np.int16)
    shares = np.empty(len(logits), np.int32)
    library().oss_softmax(logits.ctypes, len(logits), shares.ctypes)
    return shares / 2**16


def log_softmax(logits_q8: ArrayLike) -> NDArray[np.float64]:
    """The engine's log-probabilities for one row."""
    values = np.array(logits_q8, np.int16)
    library().oss_log_softmax(values.ctypes, len(values))
    return values / 2**8


def worst_errors() -> dict[str, float]:
    """The largest absolute errors, by the names of the micro-benchmarks in firmware/bench."""
    every_x = np.arange(2**16)
    octaves = np.unique(np.geomspace(1, 2**32 - 1, 500_000).astype(np.uint32))
    rng = np.random.default_rng(0)
    rows = np.rint(rng.normal(size=(1000, _CLASSES)) * np.geomspace(8, 1024, 1000)[:, None])
    exact = rows / 256 - np.logaddexp.reduce(rows / 256, axis=1, keepdims=True)
    errors = {
        "exp_table": exp_minus(every_x) - np.exp(every_x / -256),
        "log_table": log(octaves) - np.log(octaves),
        "softmax_40": np.array([softmax(row) for row in rows]) - np.exp(exact),
        "log_softmax_40": np.array([log_softmax(row) for row in rows]) - exact.clip(-32),
    }
    return {name: float(np.abs(error).max()) for name, error in errors.items()}
