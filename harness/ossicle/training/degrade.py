"""Damage that cannot be imitated on mel features: a room's echoes, and clipping."""

import zlib

import numpy as np
from numpy.typing import NDArray

from ossicle.audio import SAMPLE_RATE, Pcm, to_pcm


def degraded(pcm: Pcm) -> Pcm:
    """With the same length and about the same level. The samples themselves are the seed."""
    if len(pcm) < 2:
        return pcm
    rng = np.random.default_rng(zlib.crc32(pcm.tobytes()))
    sound = pcm.astype(np.float32)
    clipped = rng.random() < 0.4
    if not clipped or rng.random() < 0.4:
        response = _room(rng)
        size = 1 << (len(sound) + len(response)).bit_length()
        spectrum = np.fft.rfft(sound, size) * np.fft.rfft(response, size)
        sound = np.asarray(np.fft.irfft(spectrum)[: len(pcm)], np.float32)
    if clipped:
        limit = np.abs(sound).max() / rng.uniform(1.5, 8)
        sound = sound.clip(-limit, limit)
    return to_pcm(sound * np.diff(pcm.astype(np.float32)).std() / (np.diff(sound).std() + 1e-6))


def _room(rng: np.random.Generator) -> NDArray[np.float32]:
    """The direct sound, a few early reflections, and a tail whose bass lasts longer."""
    decay_s = rng.uniform(0.15, 0.8)
    time = np.arange(int(decay_s * SAMPLE_RATE)) / SAMPLE_RATE
    bass = np.convolve(rng.normal(size=len(time)), np.ones(6) / 3, "same")
    tail = bass * 1e-3 ** (time / decay_s) + rng.normal(size=len(time)) * 1e-5 ** (time / decay_s)
    tail[: rng.integers(30, 200)] = 0
    response = tail / np.linalg.norm(tail) * 10 ** rng.uniform(-0.6, 0.3)
    response[rng.integers(8, 400, 5)] += rng.normal(0, 0.25, 5)
    response[0] = 1
    return np.asarray(response, np.float32)
