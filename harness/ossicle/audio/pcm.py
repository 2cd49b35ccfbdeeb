"""The recogniser's sample format."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 16_000
FULL_SCALE = 32_768

Pcm = NDArray[np.int16]


def to_pcm(samples: NDArray[np.floating[Any]]) -> Pcm:
    """Round samples that are in 16-bit units, and clip them as a converter would."""
    return np.asarray(np.clip(np.rint(samples), -FULL_SCALE, FULL_SCALE - 1), np.int16)
