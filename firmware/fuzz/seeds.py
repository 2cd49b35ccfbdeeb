"""Small valid inputs for each target to start from, made by the harness's own writers."""

import struct

import numpy as np

from ossicle.keywords import DECODERS, compile_keywords
from ossicle.keywords.lexicon import SYMBOLS
from ossicle.model import Dense, FloatModel, Memory, Model, Patch, pack_speaker, quantise

_HELLO, _LOAD, _CONFIGURE, _RESET, _AUDIO, _FLUSH = range(1, 7)


def _random(*shape: int) -> np.ndarray:
    return np.random.default_rng(shape).normal(0, 0.3, shape).astype(np.float32)


def small_model(static_q: list[int] | None = None) -> Model:
    """It has every kind of layer."""
    pruned = _random(8, 80) * (np.arange(80) < 8)
    layers = (
        Dense(pruned, _random(8), relu=True),
        Dense(_random(4, 8)),
        Memory(_random(3, 4)),
        Memory(_random(2, 4), skip=True),
        Dense(_random(len(SYMBOLS) + 4, 4), _random(len(SYMBOLS) + 4)),
    )
    words = ("yes", "<short>", "<long>")
    return quantise(FloatModel(layers, 8.0, SYMBOLS, words, 1, 2), static_q=static_q)


def _records(profile: bytes, table: bytes) -> bytes:
    """A whole stream, in the form that frames.c reads."""
    requests = [
        (_HELLO, b""),
        (_LOAD, struct.pack("<I", 0) + profile + table),
        (_CONFIGURE, struct.pack("<II", len(profile), len(table))),
        (_RESET, b"\1"),
        (_AUDIO, bytes(range(64))),
        *[(_FLUSH, b"")] * 4,
    ]
    return b"".join(struct.pack("<BBH", 0, kind, len(body)) + body for kind, body in requests)


def seeds() -> dict[str, list[bytes]]:
    model = small_model()
    keywords = ["yes", "go", "go on", "data"]
    tables = [compile_keywords(keywords, model, 0.5, name, True).table for name in DECODERS]
    square = Patch(4, "input", (Dense(_random(4, 4)),))
    thin = Patch(1, "output", (Dense(_random(2, 8)), Dense(_random(4, 2), _random(4))))
    profiles = [pack_speaker(model, [square]), pack_speaker(model, [square, thin])]
    return {
        "frames": [_records(b"", tables[0]), _records(profiles[1], tables[1])],
        "model": [model.blob, small_model([3] * 5).blob],
        "keywords": tables,
        "profile": profiles,
    }
