"""How loud speech is, and where it ends."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ossicle.audio.pcm import SAMPLE_RATE, Pcm

FRAME_SAMPLES = 160
FRAME_S = FRAME_SAMPLES / SAMPLE_RATE

_PAUSE_BELOW_MEAN = 0.1  # -10 dB, the relative gate of ITU-R BS.1770
_CLEAR_ABOVE_FLOOR = 1000.0  # 30 dB
_SPEECH_ABOVE_FLOOR = 10.0
_SPEECH_BELOW_PEAK = 3e-4  # -35 dB
_LONGEST_GAP_FRAMES = 25  # such as the closure before the p of "stop"


def frame_powers(pcm: Pcm) -> NDArray[np.float32]:
    """The power of each whole 10 ms, less its DC, in squared 16-bit units."""
    frames = pcm[: len(pcm) - len(pcm) % FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    centred = np.subtract(frames, frames[:, :1], dtype=np.float32)  # keeps float32 precise
    mean = np.einsum("ij->i", centred) / FRAME_SAMPLES
    powers: NDArray[np.float32] = np.einsum("ij,ij->i", centred, centred) / FRAME_SAMPLES
    return np.asarray(np.maximum(powers - mean * mean, 0))


def active_power(blocks: Iterable[Pcm]) -> float:
    """The mean power without the pauses, so that padding a word does not change its level."""
    powers = np.concatenate([np.empty(0, np.float32), *map(frame_powers, blocks)])
    if not powers.any():
        return 0.0
    return float(powers[powers >= _PAUSE_BELOW_MEAN * powers.mean()].mean())


def speech_end_s(pcm: Pcm) -> float | None:
    """Where the loudest utterance ends, or None if it does not stand clear of the background."""
    powers: list[float] = frame_powers(pcm).tolist()
    if not powers:
        return None
    ranked = sorted(powers)
    floor, peak = max(ranked[len(ranked) // 10], 1.0), ranked[-1]
    if peak < _CLEAR_ABOVE_FLOOR * floor:
        return None
    threshold = max(_SPEECH_ABOVE_FLOOR * floor, _SPEECH_BELOW_PEAK * peak)
    last = powers.index(peak)
    for frame in range(last, len(powers)):
        if frame - last > _LONGEST_GAP_FRAMES:
            break
        if powers[frame] >= threshold:
            last = frame
    return (last + 1) * FRAME_S
