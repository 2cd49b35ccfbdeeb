"""The far end of a `Job`. It ends when its pipes close, so it never outlives the harness."""

import os
import pickle
import signal
import sys
import time
from contextlib import suppress
from typing import BinaryIO

from ossicle.device import open_device
from ossicle.errors import OssicleError
from ossicle.evaluation.playing.player import play

_NEWS_EVERY_S = 0.25


class _Replies:
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe, self._untold_s, self._told_at = pipe, 0.0, time.monotonic()

    def advance(self, seconds: float) -> None:
        self._untold_s += seconds
        if time.monotonic() - self._told_at > _NEWS_EVERY_S:
            self.send()

    def send(self, *messages: object) -> None:
        self._pipe.write(b"".join(map(pickle.dumps, (self._untold_s, *messages))))
        self._pipe.flush()
        self._untold_s, self._told_at = 0.0, time.monotonic()


def _serve(requests: BinaryIO, replies: _Replies) -> None:
    settings, source = pickle.load(requests)
    try:
        with open_device(settings) as device:
            replies.send([])
            while True:
                tasks = pickle.load(requests)
                replies.send([play(device, source.blocks(task), replies.advance) for task in tasks])
    except (OssicleError, OSError) as error:
        replies.send(error)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)  # whatever else prints stays out of the replies
        _serve(sys.stdin.buffer, _Replies(pipe))
