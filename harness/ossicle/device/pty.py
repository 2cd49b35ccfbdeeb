"""Offer an emulated board's UART as a pseudo-terminal, for serial tools."""

import os
import select
import threading
import tty
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ossicle.device.client import Device
from ossicle.device.crash import Crash
from ossicle.device.link import Link
from ossicle.errors import InputError


def _bridge(link: Link, terminal: int, stop: threading.Event) -> None:
    while not stop.is_set():
        if select.select([terminal], [], [], 0.05)[0]:
            data = os.read(terminal, 1 << 16)
            # In parts, as a wire would: the firmware gets to run between them.
            link.send([data[at : at + 256] for at in range(0, len(data), 256)])
            with suppress(BlockingIOError):  # nobody is reading
                os.write(terminal, link.receive())


@contextmanager
def offer_pty(device: Device) -> Iterator[Path]:
    """The terminal's path. Only its owner can open it. Reset the device afterwards."""
    if not device.link.is_lockstep:
        raise InputError("only the renode and native targets offer a pseudo-terminal")
    device.disconnect()
    with ExitStack() as stack:
        ours, theirs = os.openpty()
        stack.callback(os.close, ours)
        stack.callback(os.close, theirs)
        os.fchmod(theirs, 0o600)
        tty.setraw(theirs)
        os.set_blocking(ours, False)
        stop = threading.Event()
        bridge = stack.enter_context(ThreadPoolExecutor(1)).submit(_bridge, device.link, ours, stop)
        stack.callback(stop.set)
        yield Path(os.ttyname(theirs))
    try:
        bridge.result()
    except Crash as crash:
        raise crash.explained(device.info.elf) from None
