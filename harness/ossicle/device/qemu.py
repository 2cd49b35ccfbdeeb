"""The firmware in QEMU, with the UART on its standard input and output."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from ossicle.device import protocol
from ossicle.device.emulator import Emulator
from ossicle.device.link import Link
from ossicle.errors import DeviceError, InputError
from ossicle.toolchain.boards import Board
from ossicle.toolchain.elf import flash_contents

QEMU = "qemu-system-arm"
_QUIET_S, _NUDGE_S = 2.0, 0.05


def qemu_version() -> str:
    if not shutil.which(QEMU):
        raise DeviceError(f"{QEMU} is not on the PATH: apt install qemu-system-arm")
    banner = subprocess.run([QEMU, "--version"], capture_output=True, text=True, check=False).stdout
    return banner.partition("version ")[2].partition(" ")[0].strip()


class QemuLink(Link):
    window = protocol.WINDOW

    def __init__(self, emulator: Emulator, board: Board, elf: Path) -> None:
        self.emulator = emulator
        self._has_spoken = False
        if start := flash_contents(elf)[0][0]:
            raise InputError(f"{elf}: it starts at {start:#010x}, and {board.name}'s flash at 0")
        shutil.copyfile(elf, emulator.folder / "firmware.elf")
        command = [
            *(QEMU, "-machine", board.name, *board.qemu_options, "-kernel", "firmware.elf"),
            *("-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"),
            *("-icount", f"shift={board.icount_shift},sleep=off"),
            # The multiplexer is there for its buffer. No byte is its escape character.
            *("-chardev", "stdio,id=uart,signal=off,mux=on", "-echr", "256"),
            *("-serial", "chardev:uart"),
        ]
        emulator.start(command, {}, on_stdio=True)

    def send(self, bursts: Sequence[bytes]) -> None:
        self.emulator.write(b"".join(bursts), self.timeout_s)

    def receive(self) -> bytes:
        # What came before the UART was on stays in QEMU's buffer until another byte follows it.
        for _ in range(0 if self._has_spoken else round(_QUIET_S / _NUDGE_S)):
            if data := self.emulator.read(_NUDGE_S):
                self._has_spoken = True
                return data
            self.send([protocol.FILLER[:1]])
        return self.emulator.read(_QUIET_S)

    def failure(self, message: str) -> DeviceError:
        return self.emulator.failure(message)
