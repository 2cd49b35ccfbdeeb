"""Requests and their replies, in order and exactly once, over a link that may damage them."""

import time
from collections.abc import Sequence

from ossicle.device import protocol
from ossicle.device.crash import Crash
from ossicle.device.link import Link
from ossicle.device.protocol import Message
from ossicle.errors import DeviceError

_LOCKSTEP_TRIES = 12


class RestartedError(DeviceError):
    """The device has booted again, and lost its stream."""


class Channel:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.parser = protocol.ReplyParser()
        self.retries = 0
        self._sequence = 0

    def call(self, requests: Sequence[Message]) -> list[Message]:
        """One reply for each request."""
        replies: list[Message] = []
        while len(replies) < len(requests):
            replies += self._exchange(requests[len(replies) : len(replies) + self.link.window])
        return replies

    def _exchange(self, requests: Sequence[Message]) -> list[Message]:
        first = self._sequence
        self._sequence += len(requests)
        frames = protocol.encode(requests, first)
        replies: list[Message] = []
        self.link.send(frames)
        tries, since = 1, time.monotonic()
        while True:
            data, before = self.link.receive(), len(replies)
            for sequence, reply in self.parser.feed(data):
                if reply[0] == protocol.FAULT:
                    raise Crash.reported(reply[1])
                if sequence == (first + len(replies)) & 0xFFFF:
                    if reply[0] == protocol.RESTARTED:
                        raise RestartedError("the device restarted in the middle of a stream")
                    replies.append(reply)
            if len(replies) >= len(frames):
                return replies[: len(frames)]
            if len(replies) > before:
                tries, since = 1, time.monotonic()
            elif self._is_hopeless(tries, since):
                raise self.link.failure(f"no valid reply from the device (tries: {tries})")
            if not data:
                tries, self.retries = tries + 1, self.retries + 1
                self.parser.forget()
                oldest, *rest = frames[len(replies) :]
                self.link.send([protocol.FILLER + oldest, *rest])

    def _is_hopeless(self, tries: int, since: float) -> bool:
        if self.link.is_lockstep:
            return tries >= _LOCKSTEP_TRIES
        return self.link.timeout_s is not None and time.monotonic() - since > self.link.timeout_s
