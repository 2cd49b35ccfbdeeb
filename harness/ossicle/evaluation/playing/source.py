"""The audio of a task: its file's, with any noise and gain."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ossicle.audio import Pcm, is_pipe, read_blocks, to_pcm
from ossicle.audio.level import active_power
from ossicle.audio.live import live_blocks
from ossicle.audio.noise import Noise
from ossicle.evaluation.playing.take import Task


@dataclass(frozen=True)
class AudioSource:
    channel: int | None = None
    noise_files: tuple[str, ...] = ()
    seed: int = 0
    raw_hz: int | None = None

    @cached_property
    def noise(self) -> Noise:
        return Noise(self.noise_files)

    def blocks(self, task: Task) -> Iterator[Pcm]:
        if task.snr_db is None and task.gain_db is None:
            return self._clean(task)
        gain = 10 ** ((task.gain_db or 0) / 20)
        if task.snr_db is None:
            return (to_pcm(gain * block) for block in self._clean(task))
        start, scale = self._place_noise(task, task.snr_db)
        return self.noise.mix(self._clean(task), start, scale, gain)

    def _clean(self, task: Task) -> Iterator[Pcm]:
        if task.seconds is None and is_pipe(task.path):
            return live_blocks(task.path, channel=self.channel, raw_hz=self.raw_hz)
        return read_blocks(
            task.path, channel=self.channel, start=task.start, end=task.end, raw_hz=self.raw_hz
        )

    def _place_noise(self, task: Task, snr_db: float) -> tuple[int, float]:
        """The start and the scale. They follow from the samples, not from a path or an order."""
        crc = samples = 0

        def counted() -> Iterator[Pcm]:
            nonlocal crc, samples
            for block in self._clean(task):
                crc, samples = zlib.crc32(block.tobytes(), crc), samples + len(block)
                yield block

        speech_power = active_power(counted())
        start = self.noise.start([self.seed, crc])
        return start, (speech_power / self.noise.power(start, samples)) ** 0.5 / 10 ** (snr_db / 20)
