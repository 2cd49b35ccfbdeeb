"""The protocol's client: one recogniser behind a byte stream."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ossicle.device import protocol
from ossicle.device.channel import Channel, RestartedError
from ossicle.device.configuration import Configuration
from ossicle.device.crash import Crash
from ossicle.device.faults import FaultyLink
from ossicle.device.link import LOCKSTEP_WINDOW, Link
from ossicle.device.protocol import Identity, Message
from ossicle.device.settings import Settings
from ossicle.device.stream import Stream
from ossicle.device.values import Decode, Detection, DeviceInfo, Pcm
from ossicle.engine.settings import STEP_SAMPLES
from ossicle.errors import DeviceError, InputError
from ossicle.model.store import earlier_edition

_STEP_BYTES = 2 * STEP_SAMPLES
_REPLAYS = 3


class Device:
    """Made by `open_device`. It starts reset, with the keywords and speaker of its settings."""

    def __init__(
        self,
        link: Link,
        configuration: Configuration,
        elf: Path | None = None,
        tools: Mapping[str, str] | None = None,
    ) -> None:
        self.link, self.model = link, configuration.model
        self._channel = Channel(link)
        self._configuration, self._elf = configuration, elf
        self._is_configured = self._is_streaming = False
        self._queue: list[Message] = []
        self._unsent = b""  # less than a step, so that no count depends on the sizes of blocks
        self._identity = identity = self._greet()
        is_modelled = identity.counters & protocol.CYCLES_MODELLED
        self.info = DeviceInfo(
            target="port" if self.settings.port else self.settings.target,
            board=self.settings.board_name,
            elf=elf,
            build_id=f"{identity.build_id:08x}",
            model_id=f"{identity.model_id:08x}",
            clock_hz=identity.clock_hz or None,
            baud=identity.baud or None,
            cycle_source=("modelled" if is_modelled else "measured")
            if identity.counters & protocol.HAS_CYCLES
            else None,
            tools=tools or {},
        )
        self.reset()

    @property
    def settings(self) -> Settings:
        """With the keywords and speaker as they are now."""
        return self._configuration.settings

    def set_keywords(
        self, keywords: Sequence[str], sensitivity: float | None = None, decoder: str | None = None
    ) -> None:
        """Replace the keyword list, and reset. None keeps a setting as it is."""
        changes = {"keywords": keywords, "sensitivity": sensitivity, "decoder": decoder}
        self.change(**{name: value for name, value in changes.items() if value is not None})

    def set_speaker(self, profile: Path | None) -> None:
        """Load a speaker profile, or clear it, and reset."""
        self.change(speaker=profile)

    def change(self, **settings: Any) -> None:
        """Change keywords, sensitivity, decoder, near_misses or speaker, and reset.

        If the new ones are refused, the old ones stay.
        """
        if fixed := settings.keys() - {
            "keywords",
            "sensitivity",
            "decoder",
            "near_misses",
            "speaker",
        }:
            raise InputError(f"{min(fixed)} cannot be changed on an open device")
        wanted, old = (
            Configuration.of(replace(self.settings, **settings), self.model),
            self._configuration,
        )
        self._configuration, self._is_configured = wanted, False
        try:
            self.reset()
        except InputError:
            self._configuration = old
            self.reset()
            raise

    def reset(self, trace: bool = False) -> None:
        """Start a new stream."""
        try:
            self._begin(trace)
            self._run()
        except RestartedError:
            self._begin(trace)
            self._run()

    def feed(self, pcm: Pcm) -> list[Detection]:
        """Play any number of samples, and return what was detected meanwhile."""
        known = len(self._stream.detections)
        self._play(pcm)
        self._run()
        return self._stream.detections[known:]

    def flush(self) -> list[Detection]:
        """End the stream, and return the last detections."""
        known = len(self._stream.detections)
        self._check_streaming()
        if self._unsent:
            self._queue.append((protocol.AUDIO, self._unsent))
        self._queue += [(protocol.FLUSH, b"")] * (bool(self._unsent) + self.model.flush_steps + 1)
        self._run()
        self._is_streaming = False
        return self._stream.detections[known:]

    def result(self, from_step: int = 0) -> Decode:
        """The stream since the last reset. Detections and per-step arrays start at `from_step`."""
        return self._stream.result(
            from_step, self._channel.parser.bad_frames, self._channel.retries
        )

    def decode(self, blocks: Iterable[Pcm], trace: bool = False) -> Decode:
        """Reset, feed every block and flush. A list is played again if the device restarts."""
        replays = _REPLAYS if isinstance(blocks, Sequence) else 0
        while True:
            try:
                self._begin(trace)
                for block in blocks:
                    self._play(block)
                self.flush()
                return self.result()
            except RestartedError:
                if not replays:
                    raise
                replays -= 1

    def inject_fault(self, kind: str, seed: int = 0, count: int = 1) -> None:
        """Damage the link while the next audio is played. `kind` is one of LINK_FAULTS."""
        if not isinstance(self._channel.link, FaultyLink):
            self._channel.link = FaultyLink(self.link)
        self._channel.link.add(kind, seed, count)

    @property
    def pending_faults(self) -> int:
        """Injected faults that have not yet met any audio."""
        link = self._channel.link
        return len(link.pending) if isinstance(link, FaultyLink) else 0

    def monitor(self, command: str) -> str:
        """Run a command in Renode's monitor, and return what it printed."""
        return self.link.monitor(command)

    def disconnect(self) -> None:
        """Leave the UART to another client. The next reset takes it back."""
        self._is_configured = self._is_streaming = False

    def _call(self, requests: Sequence[Message]) -> list[Message]:
        try:
            return self._channel.call(requests)
        except BaseException as error:
            self.disconnect()  # how far the device got is unknown
            if isinstance(error, Crash):
                raise error.explained(self._elf) from None
            raise

    def _greet(self) -> Identity:
        [(kind, payload)] = self._call([(protocol.HELLO, b"")])
        if kind == protocol.REFUSED:
            raise DeviceError(f"the firmware refuses its model: {protocol.refusal_reason(payload)}")
        if kind != protocol.IDENTITY:
            raise self.link.failure(f"the answer to HELLO has type {kind:#04x}, and is no IDENTITY")
        version = int.from_bytes(payload[:2], "little")
        if version != protocol.VERSION or len(payload) < protocol.IDENTITY_LAYOUT.size:
            raise DeviceError(f"the firmware speaks protocol {version}, not {protocol.VERSION}")
        identity = Identity(*protocol.IDENTITY_LAYOUT.unpack_from(payload))
        if identity.model_id != self.model.id:
            held = earlier_edition(identity.model_id)
            raise InputError(
                f"the firmware holds model {identity.model_id:08x}, but {self.settings.model} is "
                f"{self.model.id:08x}: name its model with --model {held or ''}".rstrip()
            )
        return identity

    def _configure(self) -> None:
        self._configuration.check_fits(self._greet().pool_bytes)
        kind, payload = self._call(self._configuration.requests())[-1]
        if kind == protocol.REFUSED:
            what = self.settings.speaker or "the keyword table"
            raise InputError(f"{what}: refused, because {protocol.refusal_reason(payload)}")
        self._is_configured = True

    def _begin(self, trace: bool) -> None:
        if not self._is_configured:
            self._configure()
        self._channel.retries = self._channel.parser.bad_frames = 0
        self._stream = Stream(self._configuration, self._identity.counters, trace)
        self._queue, self._unsent, self._is_streaming = (
            [(protocol.RESET, bytes([trace]))],
            b"",
            True,
        )

    def _check_streaming(self) -> None:
        if not self._is_streaming:
            raise InputError("the stream has ended: reset the device first")

    def _play(self, pcm: Pcm) -> None:
        self._check_streaming()
        if not isinstance(pcm, np.ndarray) or pcm.dtype != np.int16 or pcm.ndim != 1:
            raise InputError("audio must be a one-dimensional array of int16 samples")
        self._stream.samples += len(pcm)
        part = LOCKSTEP_WINDOW * STEP_SAMPLES
        for start in range(0, len(pcm), part):
            data = self._unsent + pcm[start : start + part].tobytes()
            whole = len(data) - len(data) % _STEP_BYTES
            self._queue += [
                (protocol.AUDIO, data[at : at + _STEP_BYTES]) for at in range(0, whole, _STEP_BYTES)
            ]
            self._unsent = data[whole:]
            if len(self._queue) >= LOCKSTEP_WINDOW:
                self._run()

    def _run(self) -> None:
        requests, self._queue = self._queue, []
        replies = self._call(requests)
        for kind, payload in replies:
            if kind == protocol.REFUSED:
                self.disconnect()
                raise DeviceError(f"the firmware refused: {protocol.refusal_reason(payload)}")
        self._stream.take(replies)
