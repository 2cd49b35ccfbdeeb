"""Background noise: recordings played end to end, round and round."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ossicle.audio.files import BLOCK_SECONDS, read_audio
from ossicle.audio.level import FRAME_SAMPLES, frame_powers
from ossicle.audio.opening import Source
from ossicle.audio.pcm import SAMPLE_RATE, Pcm, to_pcm
from ossicle.errors import InputError

_BLOCK_SAMPLES = round(BLOCK_SECONDS * SAMPLE_RATE)


class Noise:
    def __init__(self, files: Sequence[Source]) -> None:
        self.loop = np.concatenate([_sounding(file) for file in files])

    def start(self, seed: Sequence[int]) -> int:
        """A place in the loop, the same on every machine and with every release of numpy."""
        return int(np.random.SeedSequence(seed).generate_state(1)[0]) % len(self.loop)

    def excerpt(self, start: int, samples: int) -> Pcm:
        return self.loop[np.arange(start, start + samples) % len(self.loop)]

    def blocks(self, start: int, samples: int) -> Iterator[Pcm]:
        for at in range(0, samples, _BLOCK_SAMPLES):
            yield self.excerpt(start + at, min(_BLOCK_SAMPLES, samples - at))

    def power(self, start: int, samples: int) -> float:
        blocks = self.blocks(start, max(samples, 2 * FRAME_SAMPLES))
        return float(np.concatenate([frame_powers(block) for block in blocks]).mean())

    def mix(self, blocks: Iterable[Pcm], start: int, scale: float, gain: float) -> Iterator[Pcm]:
        for block in blocks:
            yield to_pcm(gain * (block + scale * self.excerpt(start, len(block))))
            start += len(block)


def _sounding(file: Source) -> Pcm:
    """A recording less its digital silence, which no gain could bring to a wanted level."""
    pcm = read_audio(file)
    keep = np.repeat(frame_powers(pcm) > 0, FRAME_SAMPLES)
    if not keep.any():
        raise InputError(f"{file}: is silent, so it cannot serve as noise")
    return pcm[: len(keep)][keep]
