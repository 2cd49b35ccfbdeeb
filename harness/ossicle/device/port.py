"""A real board on a serial port, fed in real time."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import serial

from ossicle.device import protocol
from ossicle.device.link import Link
from ossicle.device.values import STEP_S
from ossicle.engine.settings import SAMPLE_RATE_HZ
from ossicle.errors import DeviceError, InputError

_QUIET_S = 0.5
_MOST_PATIENCE = 6


class PortLink(Link):
    window = protocol.WINDOW

    def __init__(self, url: str, baud: int, timeout_s: float, is_paced: bool = True) -> None:
        self.timeout_s = timeout_s
        self._url, self._is_paced, self._due = url, is_paced, 0.0
        self._patience = 1  # grows with each silence, so that retries cannot swamp a slow device
        try:
            self._port = serial.serial_for_url(url, baud, timeout=_QUIET_S, exclusive=True)
        except (OSError, ValueError) as error:
            raise InputError(f"{url}: cannot open the port ({error})") from None
        if not url.startswith("rfc2217:"):  # which has no such setting
            self._port.write_timeout = timeout_s

    def close(self) -> None:
        self._port.close()

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self.failure(f"the port failed ({error})") from None

    def send(self, bursts: Sequence[bytes]) -> None:
        for burst in bursts:
            if self._is_paced and protocol.is_audio(burst):
                now = time.monotonic()
                time.sleep(max(0.0, self._due - now))
                samples = (len(burst) - protocol.FRAME_OVERHEAD) / 2
                self._due = max(self._due, now - STEP_S) + samples / SAMPLE_RATE_HZ
            with self._watched():
                self._port.write(burst)

    def receive(self) -> bytes:
        with self._watched():
            for _ in range(self._patience):
                if data := self._port.read(max(1, self._port.in_waiting)):
                    return bytes(data)
        self._patience = min(self._patience + 1, _MOST_PATIENCE)
        return b""

    def failure(self, message: str) -> DeviceError:
        return DeviceError(f"{self._url}: {message}")
