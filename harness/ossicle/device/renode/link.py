"""The UART of a board in Renode. Harness.cs is the other end of these messages."""

import re
import shutil
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ossicle.device.crash import Crash
from ossicle.device.emulator import Emulator
from ossicle.device.link import LOCKSTEP_WINDOW, Link
from ossicle.device.renode.launch import keep_compiled_extension, launch
from ossicle.errors import DeviceError, InputError
from ossicle.timing import cortex_m4
from ossicle.toolchain.boards import BOARDS
from ossicle.toolchain.elf import flash_contents

_HEADER = struct.Struct("<cI")
_START_TIMEOUT_S = 120.0  # for many at once on a busy machine


def _crash(report: bytes) -> Crash:
    cause, *numbers = report.decode().split()
    address, pc, lr, sp = map(int, numbers)
    if cause == "stuck":
        return Crash("an endless loop", pc, lr)
    if cause == "abort":
        return Crash("a hard fault (fetch from no memory)", pc, lr)
    if address < cortex_m4.RAM_START and min(sp, cortex_m4.RAM_START) - 64 <= address:
        return Crash("a stack overflow", pc, lr)
    return Crash(f"a hard fault (access to no memory at {address:#010x})", pc, lr)


class RenodeLink(Link):
    window = LOCKSTEP_WINDOW // 4
    is_lockstep = True

    def __init__(self, emulator: Emulator, timeout_s: float | None, tuned: bool = True) -> None:
        self.emulator, self.timeout_s = emulator, timeout_s
        self.version = ""
        self._unread = bytearray()
        self._received = b""
        self._is_exchanging = False
        self._crash: Crash | None = None
        launch(emulator, tuned)

    def load(self, elf: Path, platform: Path | None = None, uart: str | None = None) -> None:
        """Make a new board, put the image into it and start it."""
        vector_table = flash_contents(elf)[0][0]
        if not re.fullmatch(r"[\w.]*", uart := (uart or "").removeprefix("sysbus.")):
            raise InputError(f"{uart!r} is not the name of a UART")
        self.make_board(elf, platform)
        timing = cortex_m4.INTERRUPT_ENTRY, cortex_m4.INTERRUPT_EXIT, cortex_m4.FLASH_WAIT_STATES
        arguments = " ".join(map(str, (vector_table, platform is not None, *timing)))
        try:
            self.command(f'machine AttachHarness "{uart}" {arguments}')
        except InputError as error:
            raise InputError(
                f"{platform or 'the SAM4S, the board without --platform'}: {error}"
            ) from None
        # Time moves on without regard to the host's clock, and threads seldom wait for each other.
        self.command('emulation SetAdvanceImmediately true; emulation SetGlobalQuantum "10"; start')

    def make_board(self, elf: Path, platform: Path | None = None) -> None:
        """A board that holds the image. It is not started, and has no harness attached."""
        timeout_s, self.timeout_s = self.timeout_s, max(self.timeout_s or 0, _START_TIMEOUT_S)
        try:
            if self.version:
                self.command("Clear")
            else:
                self.version = re.sub(
                    r".*?(\d+\.\d+\.\d+).*", r"\1", self._await(b"V").decode(), flags=re.S
                )
                keep_compiled_extension(self.emulator)
                self.command("logLevel 2")
            self._received, self._is_exchanging, self._crash = b"", False, None
            platform = platform or BOARDS["sam4s"].file("platform.repl")
            try:
                self._request(b"P", bytes(platform.resolve()), b"M")
            except InputError as error:
                raise InputError(f"{platform}: {error}") from None
            shutil.copyfile(elf, self.emulator.folder / "firmware.elf")
            self.command("sysbus LoadELF @firmware.elf")
        finally:
            self.timeout_s = timeout_s

    def send(self, bursts: Sequence[bytes]) -> None:
        self._finish_exchange()
        if bursts:
            self._post(b"X", b"".join([len(b).to_bytes(4, "little") + b for b in bursts]))
            self._is_exchanging = True

    def receive(self) -> bytes:
        self._finish_exchange()
        data, self._received = self._received, b""
        return data

    def failure(self, message: str) -> DeviceError:
        return self.emulator.failure(message)

    def restart(self) -> None:
        self.command("machine Reset")

    def command(self, text: str) -> str:
        """A monitor command that leaves the board in strict lockstep."""
        return self._request(b"M", text.encode(), b"M").decode(errors="replace").replace("\r", "")

    def monitor(self, command: str) -> str:
        self._post(b"I", b"")  # from now on, virtual time also passes between exchanges
        return self.command(command).strip()

    @contextmanager
    def recording(self) -> Iterator[bytearray]:
        """Afterwards, four 32-bit words for each block that ran: see CycleCounter.Record."""
        record = bytearray()
        self._request(b"T", b"on", b"T")
        try:
            yield record
        finally:
            record += self._request(b"T", b"off", b"T")

    def _finish_exchange(self) -> None:
        while self._is_exchanging and not self._crash:
            self._handle_next()
        if self._crash:
            raise self._crash

    def _post(self, kind: bytes, payload: bytes) -> None:
        self.emulator.write(_HEADER.pack(kind, len(payload)) + payload, self.timeout_s)

    def _request(self, kind: bytes, payload: bytes, answer: bytes) -> bytes:
        self._post(kind, payload)
        return self._await(answer)

    def _await(self, wanted: bytes) -> bytes:
        while True:
            kind, payload = self._handle_next()
            if kind == wanted:
                return payload
            if kind == b"E":
                text = re.sub(r"There was an error executing command '.*'", "", payload.decode())
                raise InputError("".join(filter(str.isprintable, " ".join(text.split()))))

    def _fill(self, size: int) -> None:
        while len(self._unread) < size:
            if not (data := self.emulator.read(self.timeout_s)):
                raise self.failure(f"Renode has been silent for {self.timeout_s:g} s")
            self._unread += data

    def _handle_next(self) -> tuple[bytes, bytes]:
        self._fill(_HEADER.size)
        kind, length = _HEADER.unpack_from(self._unread)
        self._fill(end := _HEADER.size + length)
        payload = bytes(self._unread[_HEADER.size : end])
        if kind == b"B":
            self._price(int.from_bytes(payload[:4], "little"), payload[4:])
        elif kind == b"X":
            self._received, self._is_exchanging = self._received + payload, False
        elif kind == b"F":
            self._crash = _crash(payload)
        del self._unread[:end]
        return kind, payload

    def _price(self, address: int, code: bytes) -> None:
        block = cortex_m4.cost_block(address, code)
        words = [block.bytes, block.instructions, block.cycles, block.taken_cycles, block.waits]
        words += [
            block.sleeps,
            *(word for at, waits in block.loads.items() for word in (*at, waits)),
        ]
        self._post(b"B", struct.pack(f"<{len(words)}I", *words))
