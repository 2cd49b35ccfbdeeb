"""Renode's monitor and GDB stub, with nothing listening beyond loopback."""

import re
import shutil
from pathlib import Path

from ossicle.device import Device
from ossicle.device.renode.link import RenodeLink
from ossicle.errors import InputError

_EXTENSION = Path(__file__).with_name("LoopbackGdb.cs")
_OPENS_A_PORT = re.compile(r"\b(?:Start|Create)\w*(?:Server|Socket)\w*", re.IGNORECASE)


def check_monitor_command(command: str) -> None:
    if found := _OPENS_A_PORT.search(command):
        raise InputError(f"{found[0]} would listen on every network interface: use 'gdb' or 'pty'")


def serve_gdb(device: Device, port: int) -> int:
    """Returns the port, which the system picks if 0 is asked for."""
    link = device.link
    if not isinstance(link, RenodeLink):
        raise InputError("GDB needs the renode target")
    if not 0 <= port < 2**16:
        raise InputError(f"{port} is no TCP port")
    timeout_s, link.timeout_s = link.timeout_s, None  # a breakpoint may hold the core for ever
    if not (copy := link.emulator.folder / _EXTENSION.name).exists():
        shutil.copyfile(_EXTENSION, copy)
        device.monitor(f"include @{copy.name}")
    answer = device.monitor(f"machine ServeGdbOnLoopback {port}")
    if not answer.startswith("port "):
        link.timeout_s = timeout_s
        raise InputError(f"port {port}: {answer}")
    return int(answer.removeprefix("port "))
