"""The front end's settings, in floating point. The C tables are generated from these."""

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE_HZ = 16_000
WINDOW_SAMPLES = 512
HOP_SAMPLES = 320
BANDS = 40
LOW_HZ = 60
HIGH_HZ = 7600
FRAMES_PER_STEP = 2
STEP_SAMPLES = FRAMES_PER_STEP * HOP_SAMPLES
STEP_INPUTS = FRAMES_PER_STEP * BANDS
PRE_EMPHASIS = 31 / 32


def window() -> NDArray[np.float64]:
    """The periodic Hann window, which keeps a DC offset out of every bin that a band uses."""
    return np.hanning(WINDOW_SAMPLES + 1)[:-1]


def bin_positions() -> NDArray[np.float64]:
    """Where each DFT bin lies on the mel scale: band b rises from b to b + 1 and ends at b + 2."""
    low, high = np.log1p(np.array([LOW_HZ, HIGH_HZ]) / 700)
    mels = np.log1p(np.fft.rfftfreq(WINDOW_SAMPLES, 1 / SAMPLE_RATE_HZ) / 700)
    return np.asarray((mels - low) / (high - low) * (BANDS + 1), np.float64)


def mel_bank() -> NDArray[np.float64]:
    """Triangular weights, [bins, bands]."""
    distances = np.abs(bin_positions()[:, None] - np.arange(1, BANDS + 1))
    return np.asarray(np.maximum(0.0, 1 - distances))


def emphasis_gains() -> NDArray[np.float64]:
    """What pre-emphasis multiplies each band's power by."""
    bin_gains = np.abs(np.fft.rfft([1, -PRE_EMPHASIS], WINDOW_SAMPLES)) ** 2
    return np.asarray(bin_gains @ mel_bank() / mel_bank().sum(axis=0))
