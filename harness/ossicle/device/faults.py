"""Damage a link on purpose."""

import random
from collections import deque
from collections.abc import Sequence

from ossicle.device import protocol
from ossicle.device.link import Link
from ossicle.errors import DeviceError, InputError

LINK_FAULTS = ("flip", "drop", "repeat", "noise", "flood", "reset")
_MOST_IN_A_ROW = 3


def _damaged(data: bytes, kind: str, chance: random.Random) -> bytes:
    if kind == "noise":
        return chance.randbytes(chance.choice((1, 7, 64, 2000))) + data
    at = chance.randrange(min(len(data), chance.choice((8, len(data)))))  # headers get half
    length = chance.choice((1, 1, 2, 5, 40, len(data)))
    if kind == "drop":
        return data[:at] + data[at + length :]
    if kind == "repeat":
        return data[: at + length] + data[at:]
    return data[:at] + bytes([data[at] ^ chance.randrange(1, 256)]) + data[at + 1 :]


class FaultyLink(Link):
    """Each fault hits one sending of audio, or its replies."""

    def __init__(self, link: Link) -> None:
        self.pending: deque[tuple[str, random.Random]] = deque()
        self._link = link
        self._for_replies: tuple[str, random.Random] | None = None
        self._in_a_row = 0
        self.window, self.is_lockstep = link.window, link.is_lockstep

    def add(self, kind: str, seed: int, count: int) -> None:
        if kind not in LINK_FAULTS:
            raise InputError(f"unknown link fault {kind!r}: choose from {', '.join(LINK_FAULTS)}")
        self.pending += [(kind, random.Random(f"{kind} {seed}"))] * count
        self.window = min(self._link.window, protocol.WINDOW)

    def send(self, bursts: Sequence[bytes]) -> None:
        self.timeout_s = self._link.timeout_s
        if not self.pending:
            self.window = self._link.window
        audio = [
            i for i, b in enumerate(bursts) if protocol.is_audio(b.removeprefix(protocol.FILLER))
        ]
        if not (self.pending and audio) or self._in_a_row == _MOST_IN_A_ROW:
            self._in_a_row = 0
            self._link.send(bursts)
            return
        self._in_a_row += 1
        kind, chance = self.pending.popleft()
        bursts = list(bursts)
        if kind == "reset":
            self._link.restart()
        elif kind == "flood":  # more at once than the firmware has room for
            bursts = [bursts[0] * (protocol.WINDOW + 1) + b"".join(bursts[1:])]
        elif chance.random() < 0.5:
            hit = chance.choice(audio)
            bursts[hit] = _damaged(bursts[hit], kind, chance)
        else:
            self._for_replies = kind, chance
        self._link.send(bursts)

    def receive(self) -> bytes:
        data = self._link.receive()
        if data and self._for_replies:
            data, self._for_replies = _damaged(data, *self._for_replies), None
        return data

    def failure(self, message: str) -> DeviceError:
        return self._link.failure(message)
