"""The mathematics that the engine approximates, in floating point, to measure its errors by."""

import numpy as np
from numpy.typing import NDArray

from ossicle.engine import settings


def float_features(pcm: NDArray[np.int16]) -> NDArray[np.float64]:
    """Log mel features in nats, [frames, bands]."""
    size, hop = settings.WINDOW_SAMPLES, settings.HOP_SAMPLES
    padded = np.concatenate([np.zeros(size - hop + 1), pcm])
    emphasised = padded[1:] - settings.PRE_EMPHASIS * padded[:-1]
    frames = emphasised[hop * np.arange(len(pcm) // hop)[:, None] + np.arange(size)]
    power = np.abs(np.fft.rfft(frames * settings.window())) ** 2
    return np.asarray(np.log(np.maximum(power @ settings.mel_bank(), 1.0)))
