"""Audio from a pipe, handed on as soon as it comes."""

import queue
import threading
from collections.abc import Iterator

import numpy as np

from ossicle.audio.files import read_blocks
from ossicle.audio.opening import Source
from ossicle.audio.pcm import Pcm

_BLOCK_SECONDS = 0.04
_BACKLOG_BLOCKS = 3000  # two minutes, after which the writer has to wait
_JOINED_BLOCKS = 200


def live_blocks(
    path: Source, *, channel: int | None = None, raw_hz: int | None = None
) -> Iterator[Pcm]:
    """Start reading now, so that a recorder does not overrun while an emulator starts.

    The reading is a thread's, because libsndfile holds off signals while a pipe is silent.
    """
    backlog: queue.Queue[Pcm | Exception | None] = queue.Queue(_BACKLOG_BLOCKS)

    def read() -> None:
        try:
            blocks = read_blocks(path, channel=channel, block_seconds=_BLOCK_SECONDS, raw_hz=raw_hz)
            for block in blocks:
                backlog.put(block)
            backlog.put(None)
        except Exception as error:
            backlog.put(error)

    def hand_on() -> Iterator[Pcm]:
        ready: list[Pcm] = []
        while isinstance(item := backlog.get(), np.ndarray):
            ready.append(item)
            if backlog.empty() or len(ready) == _JOINED_BLOCKS:
                yield np.concatenate(ready)
                ready.clear()
        yield from ready
        if item is not None:
            raise item

    threading.Thread(target=read, daemon=True).start()
    return hand_on()
