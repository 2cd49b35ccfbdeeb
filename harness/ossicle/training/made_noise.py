"""Synthetic sounds that must fire nothing: hiss, beeps, chords, sirens, buzzes and knocks."""

import numpy as np
from numpy.typing import NDArray

from ossicle.audio import SAMPLE_RATE, Pcm, to_pcm

HISS_RMS = 1000


def hiss(seconds: int) -> Pcm:
    return to_pcm(np.random.default_rng(0).normal(0, HISS_RMS, seconds * SAMPLE_RATE))


def events(count: int, seed: int = 0) -> Pcm:
    """Short sounds with quiet between them, as lone words have."""
    rng = np.random.default_rng(seed)
    parts = []
    for _ in range(count):
        seconds = rng.uniform(0.05, rng.choice([0.9, 0.9, 0.9, 2.5]))
        time = np.arange(seconds * SAMPLE_RATE) / SAMPLE_RATE
        envelope = np.exp(-time * rng.choice([0, rng.uniform(3, 60)]))
        parts += [_sound(rng, time) * envelope, np.zeros(int(rng.uniform(0.05, 0.8) * SAMPLE_RATE))]
    sound = np.concatenate(parts)
    return to_pcm(6000 * sound + rng.normal(0, 3, len(sound)))


def _sound(rng: np.random.Generator, time: NDArray[np.float64]) -> NDArray[np.float64]:
    kind = rng.integers(4)
    if kind == 0:
        burst = np.convolve(rng.normal(size=len(time)), np.hanning(rng.integers(3, 60)), "same")
        return np.asarray(burst / burst.std() / 2)
    bend = rng.choice([0, 0, rng.uniform(-2, 2)]) / max(1, time[-1]) or 1e-6
    wail, rate = rng.choice([0, rng.uniform(0, 0.5)]), np.exp(rng.uniform(0.5, 3.7))
    turns = np.expm1(bend * time) / bend + wail / rate * np.sin(rate * time + rng.uniform(0, 7))
    if kind == 1:
        phase = turns * np.exp(rng.uniform(np.log(50), np.log(1200))) % 1
        return np.asarray(phase - 0.5 if rng.random() < 0.5 else np.round(phase) - 0.5)
    pitches_hz = np.exp(rng.uniform(np.log(80), np.log(4000), rng.integers(1, 4)))
    return np.asarray(np.sin(2 * np.pi * pitches_hz[:, None] * turns).mean(0))
