"""An emulator's process and a pair of pipes to it. It never outlives this process."""

import os
import select
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from ossicle.errors import DeviceError

# Leads the emulator's process group. Its input ends when this process does, however that dies.
_GUARD = 'read _; rm -rf -- "$0"; kill -s KILL 0'
_LAST_LINES = 8


class Emulator:
    """The child reads `input_fd` and writes `output_fd`, and works in `folder`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._cleanup = ExitStack()
        self.folder = Path(tempfile.mkdtemp(prefix="ossicle-"))
        self._cleanup.callback(shutil.rmtree, self.folder, ignore_errors=True)
        self._log = self.folder / "log"
        self.input_fd, self._to_child = os.pipe()
        self._from_child, self.output_fd = os.pipe()
        self._childs_ends = ExitStack()
        self._cleanup.callback(self._childs_ends.close)
        for mine, its in (self._to_child, self.input_fd), (self._from_child, self.output_fd):
            self._cleanup.callback(os.close, mine)
            self._childs_ends.callback(os.close, its)
        os.set_blocking(self._to_child, False)

    def start(
        self, command: Sequence[str], environment: Mapping[str, str], *, on_stdio: bool
    ) -> None:
        guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        self._cleanup.enter_context(guard)
        with self._log.open("ab") as log, self._childs_ends:
            try:
                self.process = subprocess.Popen(
                    command,
                    stdin=self.input_fd if on_stdio else subprocess.PIPE,
                    stdout=self.output_fd if on_stdio else log,
                    stderr=log,
                    pass_fds=() if on_stdio else (self.input_fd, self.output_fd),
                    cwd=self.folder,
                    env={**os.environ, **environment},
                    process_group=guard.pid,
                )
            except OSError as error:
                raise DeviceError(f"cannot start {command[0]}: {error.strerror}") from None
        self._cleanup.enter_context(self.process)
        self._cleanup.callback(self._kill, guard.pid)

    @staticmethod
    def _kill(group: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)

    def close(self) -> None:
        self._cleanup.close()

    def _is_ready(self, fd: int, event: int, timeout_s: float | None) -> bool:
        poll = select.poll()
        poll.register(fd, event)
        return bool(poll.poll(None if timeout_s is None else min(1000 * timeout_s, 2**31 - 1)))

    def write(self, data: bytes, timeout_s: float | None) -> None:
        rest = memoryview(data)
        while rest:
            if not self._is_ready(self._to_child, select.POLLOUT, timeout_s):
                raise self.failure(f"{self.name} has taken no input for {timeout_s:g} s")
            try:
                rest = rest[os.write(self._to_child, rest) :]
            except BrokenPipeError:
                raise self._ended() from None

    def read(self, timeout_s: float | None) -> bytes:
        """No bytes if the time runs out."""
        if not self._is_ready(self._from_child, select.POLLIN, timeout_s):
            return b""
        if data := os.read(self._from_child, 1 << 16):
            return data
        raise self._ended()

    def _ended(self) -> DeviceError:
        try:
            status = self.process.wait(timeout=2)
        except subprocess.TimeoutExpired:
            return self.failure(f"{self.name} closed its link")
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        return self.failure(f"{self.name} {how}")

    def failure(self, message: str) -> DeviceError:
        """With the emulator's last output."""
        with self._log.open("rb") as log:
            log.seek(max(0, self._log.stat().st_size - 4096))
            lines = [
                line for line in log.read().decode(errors="replace").splitlines() if line.strip()
            ]
        last = "".join(f"\n  {line.strip()}" for line in lines[-_LAST_LINES:])
        return DeviceError(f"{message}; its last output:{last}" if last else message)
