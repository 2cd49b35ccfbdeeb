"""The firmware compiled for this machine, with a function call for a UART."""

import ctypes
import functools
from array import array
from collections.abc import Sequence
from pathlib import Path

from ossicle.device import protocol
from ossicle.device.firmware import APP, SERVER
from ossicle.device.link import LOCKSTEP_WINDOW, Link
from ossicle.engine import memory_bytes, sources
from ossicle.model import Model
from ossicle.paths import FIRMWARE
from ossicle.toolchain import host_library

_MOST_OUTPUT_PER_BURST = protocol.WINDOW * (protocol.MAX_REPLY_BYTES + protocol.FRAME_OVERHEAD)
_POINTER, _SIZE = ctypes.c_void_p, ctypes.c_size_t


class _Image(ctypes.Structure):
    """oss_image."""

    _fields_ = (
        *(("model", _POINTER), ("model_bytes", _SIZE)),
        *(("memory", _POINTER), ("memory_bytes", _SIZE)),
        *(("pool", _POINTER), ("pool_bytes", _SIZE)),
        ("build_id", ctypes.c_uint32),
    )


@functools.cache
def _library() -> tuple[ctypes.CDLL, Path]:
    files = [*sources(), *SERVER, FIRMWARE / "boards/native/board.c"]
    path = host_library(files, [f"-I{APP}"])
    library = ctypes.CDLL(str(path))
    library.oss_native_bytes.restype = library.oss_native_run.restype = _SIZE
    library.oss_native_run.argtypes = (_POINTER, _POINTER, _POINTER, _SIZE, _POINTER)
    return library, path


def _aligned(size: int) -> "ctypes.Array[ctypes.c_uint64]":
    return (ctypes.c_uint64 * (size // 8 + 3))()


class NativeLink(Link):
    window = LOCKSTEP_WINDOW
    is_lockstep = True

    def __init__(self, model: Model, pool_bytes: int) -> None:
        self._library, path = _library()
        sizes = len(model.blob), memory_bytes(model), pool_bytes
        self._buffers = [_aligned(size) for size in sizes]
        ctypes.memmove(self._buffers[0], model.blob, sizes[0])
        places = zip(map(ctypes.addressof, self._buffers), sizes, strict=True)
        self._image = _Image(*(x for place in places for x in place), int(path.parent.name[:8], 16))
        self._server = _aligned(self._library.oss_native_bytes())
        self._output = ctypes.create_string_buffer(self.window * _MOST_OUTPUT_PER_BURST)
        self._received = b""
        self.restart()

    def restart(self) -> None:
        self._library.oss_native_boot(self._server, ctypes.byref(self._image))

    def send(self, bursts: Sequence[bytes]) -> None:
        for start in range(0, len(bursts), self.window):
            part = bursts[start : start + self.window]
            lengths = array("I", map(len, part))
            written = self._library.oss_native_run(
                self._server, b"".join(part), lengths.tobytes(), len(part), self._output
            )
            self._received += ctypes.string_at(self._output, written)

    def receive(self) -> bytes:
        data, self._received = self._received, b""
        return data
