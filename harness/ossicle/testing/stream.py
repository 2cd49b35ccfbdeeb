"""Sounds played one after the other into a device, with no reset between them."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from ossicle.audio import SAMPLE_RATE, Pcm
from ossicle.audio.level import speech_end_s
from ossicle.device import Decode, Detection, Device, LinkLosses
from ossicle.device.channel import RestartedError
from ossicle.evaluation.playing.player import SHORT_SAMPLES, take_of
from ossicle.evaluation.playing.take import Candidate, Take
from ossicle.evaluation.scoring.latency import word_end
from ossicle.testing.sounds import Sound

_TRIES = 4


class Stream:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.settings = device.settings
        self.sounds: list[Sound] = []
        self.seconds = 0.0
        self._heard: list[Detection] = []
        self._claimed = self._restarts = 0
        self._speech_ends_s: list[float] = []
        self._digest, self._wall_s = hashlib.sha256(), 0.0
        self._ended: Decode | None = None
        device.reset()

    @property
    def is_open(self) -> bool:
        return self._ended is None

    @property
    def unclaimed(self) -> list[Detection]:
        """The detections that no check has accounted for."""
        return self._heard[self._claimed :]

    def claim(self, count: int) -> list[Detection]:
        claimed = self.unclaimed[:count]
        self._claimed += count
        return claimed

    def play(self, sound: Sound) -> None:
        began, samples = time.perf_counter(), 0
        short: list[Pcm] = []
        for block in sound.blocks():
            self._digest.update(block.tobytes())
            samples += len(block)
            short += [block] if samples <= SHORT_SAMPLES else []
        one_utterance = sound.is_speech and 0 < samples <= SHORT_SAMPLES
        if one_utterance and (end_s := speech_end_s(np.concatenate(short))):
            self._speech_ends_s.append(self.seconds + end_s)
        self.sounds.append(sound)
        self.seconds += samples / SAMPLE_RATE
        self._send(sound.blocks(), flush=False)
        self._wall_s += time.perf_counter() - began

    def end(self) -> Decode:
        if self._ended is None:
            self._send([], flush=True)
            self._ended = self._device.result()
        return self._ended

    def _send(self, blocks: Iterable[Pcm], flush: bool) -> None:
        """A chip that restarts has lost the stream, so all of it is played again."""
        for tries_left in reversed(range(_TRIES)):
            try:
                for block in blocks:
                    self._heard += self._device.feed(block)
                self._heard += self._device.flush() if flush else []
                return
            except RestartedError:
                if not tries_left:
                    raise
                self._device.reset()
                self._heard, blocks = [], self.blocks()
                self._restarts += 1

    def losses(self) -> LinkLosses:
        losses = self.end().losses
        return replace(losses, retries=losses.retries + self._restarts)

    def blocks(self) -> Iterator[Pcm]:
        """All that was played, again."""
        return (block for sound in self.sounds for block in sound.blocks())

    def take(self) -> Take:
        """What has come of the stream so far."""
        decode = self._ended or self._device.result()
        end_s = self._speech_ends_s[0] if len(self._speech_ends_s) == 1 else None
        return take_of(decode, self._device.info, self._digest.digest(), end_s, self._wall_s)

    def delay_s(self, heard: Detection) -> float:
        """From the word's end to its detection, with the link and the computing where known."""
        found = min(self.take().detections, key=lambda each: abs(each.emitted_s - heard.emitted_s))
        nearest_s = min(self._speech_ends_s, key=lambda at: abs(at - found.end_s), default=None)
        end_s, _ = word_end(found, None, nearest_s)
        return found.emitted_s - end_s + (found.link_s or 0) + (found.compute_s or 0)

    def best_near_miss(self, keyword: str) -> Candidate | None:
        near = (c for c in self.take().candidates if c.keyword == keyword and not c.accepted)
        return max(near, key=lambda candidate: candidate.score, default=None)
