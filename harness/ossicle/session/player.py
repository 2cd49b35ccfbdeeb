"""Plays a file into a device a step at a time, in the background, so that it can be paused."""

import itertools
import threading
import time
from collections.abc import Callable, Iterator

import numpy as np

from ossicle.audio import audio_seconds, read_blocks
from ossicle.device import STEP_S, Decode, Detection, Device
from ossicle.device.channel import RestartedError
from ossicle.engine.settings import STEP_SAMPLES
from ossicle.errors import InputError
from ossicle.session import view

_PATIENCE_S = 2.0


class Player:
    def __init__(
        self, device: Device, show: Callable[[str], None], channel: int | None, paced: bool
    ) -> None:
        self.path: str | None = None
        self.watched: set[str] = set()
        self.steps_played = 0
        self._device, self._show, self._channel, self._paced = device, show, channel, paced
        self._steps: Iterator[None] | None = None
        self._show_all = False
        self._thread: threading.Thread | None = None
        self._stop = threading.Event()
        self._failure: Exception | None = None

    @property
    def playing(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    @property
    def has_failed(self) -> bool:
        return self._failure is not None

    def load(self, path: str) -> None:
        audio_seconds(path, channel=self._channel)
        self.rewind()
        self.path = path

    def rewind(self) -> None:
        self.pause()
        self._steps, self.steps_played = None, 0

    def play(self, steps: int | None = None) -> None:
        """So many steps, each shown, or to the end. After the end, from the start again."""
        if self.path is None:
            raise InputError("there is no file yet: use 'play FILE' or 'load FILE'")
        self.pause()
        self._steps = self._steps or self._stream(self.path)
        self._show_all = steps is not None
        self._stop.clear()
        chosen = itertools.islice(self._steps, steps)
        self._thread = threading.Thread(target=self._run, args=[chosen], daemon=True)
        self._thread.start()

    def pause(self) -> None:
        """Once this returns, the device is the caller's to use."""
        self._stop.set()
        self.wait(_PATIENCE_S)
        if self.playing:
            raise InputError("the firmware has not finished its step; is it stopped in GDB?")

    def wait(self, timeout_s: float | None = None) -> None:
        """Raises whatever stopped the playing."""
        if self._thread:
            self._thread.join(timeout_s)
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def _run(self, steps: Iterator[None]) -> None:
        start = time.monotonic()
        try:
            for played, _ in enumerate(steps, 1):
                ahead_s = start + played * STEP_S - time.monotonic()
                if self._stop.wait(ahead_s if self._paced and not self._show_all else 0):
                    return
        except RestartedError:
            self._steps, self.steps_played = None, 0
            self._failure = InputError("the chip has restarted, so 'play' starts the file again")
        except Exception as failure:
            self._steps, self._failure = None, failure

    def _stream(self, path: str) -> Iterator[None]:
        self._device.reset(trace=True)
        self.steps_played = 0
        held = np.zeros(0, np.int16)
        for block in read_blocks(path, channel=self._channel):
            held = np.concatenate([held, block])
            while len(held) >= STEP_SAMPLES:
                self._report(self._device.feed(held[:STEP_SAMPLES]))
                held = held[STEP_SAMPLES:]
                yield
        decode = self._report(self._device.feed(held) + self._device.flush())
        self._show(f"{decode.seconds:7.2f} s  end, checksum {decode.checksum}")
        self._steps = None

    def _report(self, heard: list[Detection]) -> Decode:
        """Show the steps since the last call."""
        first = self.steps_played
        decode = self._device.result(from_step=first)
        self.steps_played = decode.steps
        watched = set(self.watched) or (set(view.WATCHES) if self._show_all else set())
        for step in range(first, decode.steps) if watched else ():
            self._show(view.step_line(self._device, decode, step - first, step, watched))
        near = [miss for miss in decode.near_misses if miss.step >= first and "scores" in watched]
        for detection in *heard, *near:
            self._show(view.detection_line(detection))
        return decode
