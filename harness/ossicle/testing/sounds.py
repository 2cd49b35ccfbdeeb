"""What a test can play. A sound can be made again, so that none has to be kept."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ossicle.audio import SAMPLE_RATE, Pcm, Source, audio_seconds, is_pipe, to_pcm
from ossicle.errors import InputError
from ossicle.evaluation import Conditions
from ossicle.evaluation.playing.take import Task

_LONGEST_SILENCE_S = 24 * 3600


@dataclass(frozen=True)
class Sound:
    name: str
    blocks: Callable[[], Iterator[Pcm]]
    is_speech: bool = False


def recording(
    file: Source,
    noise: Source | None,
    snr_db: float | None,
    gain_db: float,
    channel: int | None,
    seed: int,
) -> Sound:
    if is_pipe(file):
        raise InputError(f"{file}: is a pipe, and a test plays files")
    snrs = [] if snr_db is None else [snr_db]
    source = Conditions(noise=noise or (), snr_db=snrs, gain_db=[gain_db], seed=seed).source(
        channel
    )
    seconds = audio_seconds(file, channel=channel)
    task = Task(os.fspath(file), seconds=seconds, snr_db=snr_db, gain_db=gain_db or None)
    return Sound(task.path, lambda: source.blocks(task), is_speech=True)


def silence(
    seconds: float, noise: Source | None = None, gain_db: float = 0, seed: int = 0
) -> Sound:
    """Zeros, or the noise at its recorded level with the gain."""
    if not 0 <= seconds <= _LONGEST_SILENCE_S:
        raise InputError(f"a silence lasts from 0 to {_LONGEST_SILENCE_S} s, not {seconds:g}")
    samples = round(seconds * SAMPLE_RATE)
    if noise is None:
        lengths = [min(SAMPLE_RATE, samples - at) for at in range(0, samples, SAMPLE_RATE)]
        return Sound("silence", lambda: (np.zeros(length, np.int16) for length in lengths))
    loop = Conditions(noise=noise, snr_db=[0], gain_db=[gain_db], seed=seed).source(None).noise
    start, gain = loop.start([seed]), 10 ** (gain_db / 20)
    return Sound(os.fspath(noise), lambda: (to_pcm(gain * b) for b in loop.blocks(start, samples)))
