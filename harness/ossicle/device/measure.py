"""Run a program of firmware/app/measure.h, and collect what it counted."""

import struct
import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from ossicle.device import protocol
from ossicle.device.crash import Crash
from ossicle.device.firmware import APP, FRAMING
from ossicle.device.link import Link
from ossicle.device.settings import Settings
from ossicle.device.targets import start_emulator
from ossicle.errors import InputError
from ossicle.toolchain.cross import cross_compile

_FIGURES = struct.Struct("<4i")


@dataclass(frozen=True)
class Measurement:
    """For one unit of work. QEMU has no cycles."""

    instructions: float
    cycles: float | None
    cycles_with_waits: float | None


def build_program(sources: Iterable[Path], settings: Settings) -> Path:
    return cross_compile(
        settings.built_for, settings.toolchain, [*sources, *FRAMING, APP / "measure.c"]
    )


def collect(link: Link, elf: Path) -> dict[str, Measurement]:
    """Run the program that is loaded behind `link`."""
    parser, since = protocol.ReplyParser(), time.monotonic()
    found: dict[str, Measurement] = {}
    try:
        link.send(protocol.encode([(protocol.HELLO, b"")], 0))
        while True:
            data = link.receive()
            if not data and (link.is_lockstep or time.monotonic() - since > (link.timeout_s or 60)):
                raise link.failure("the program did not finish")
            for _, (kind, payload) in parser.feed(data):
                if kind == protocol.DONE:
                    return found
                if kind == protocol.FAULT:
                    raise Crash.reported(payload)
                instructions, cycles, waits, units = _FIGURES.unpack_from(payload)
                timed = (
                    (cycles / units, (cycles + waits) / units) if link.is_lockstep else (None, None)
                )
                found[payload[_FIGURES.size :].decode()] = Measurement(instructions / units, *timed)
                since = time.monotonic()
    except Crash as crash:
        raise crash.explained(elf) from None


def measure_program(sources: Iterable[Path], settings: Settings) -> dict[str, Measurement]:
    """By the names that the program gave to oss_measure."""
    if settings.port or settings.target == "native":
        raise InputError("only the renode and qemu targets count instructions")
    with ExitStack() as stack:
        link, elf, _ = start_emulator(settings, stack, lambda: build_program(sources, settings))
        return collect(link, elf)
