"""What a cluster's worker does: unpack a run's files, keep a device open and play clips into it."""

import pickle
import tempfile
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from ossicle.device import Device, Settings, open_device
from ossicle.errors import DeviceError, InputError
from ossicle.evaluation.playing.player import play
from ossicle.evaluation.playing.source import AudioSource
from ossicle.evaluation.playing.take import Take, Task
from ossicle.paths import FIRMWARE
from ossicle.toolchain.cache import fingerprint

_IDLE_S = 60.0  # after which a device is stopped, in case its run was killed


@dataclass(frozen=True)
class _Kit:
    settings: Settings
    files: dict[str, tuple[str, bytes]]  # a field of the settings -> a suffix and the content
    source: AudioSource
    noise: list[bytes]
    firmware: str


def _firmware(device: Device) -> str:
    """Equal on machines that give equal results. A host build's own id also depends on the host."""
    if device.info.target != "native":
        return device.info.build_id
    return fingerprint(sorted(FIRMWARE.glob("engine/*.[ch]")))


def pack(device: Device, source: AudioSource) -> bytes:
    """All that a worker needs to start a device like this one."""
    named = {field: getattr(device.settings, field) for field in ("elf", "platform", "speaker")}
    files = {field: (path.suffix, path.read_bytes()) for field, path in named.items() if path}
    files["model"] = (".oss", bytes(device.model.blob))
    noise = [Path(file).read_bytes() for file in source.noise_files]
    return pickle.dumps(_Kit(device.settings, files, replace(source), noise, _firmware(device)))


def pack_clips(clips: Sequence[tuple[Task, bytes]]) -> bytes:
    """As plain bytes, which Dask does not search for tasks."""
    return pickle.dumps(clips)


class _Seat:
    """An open device with its files."""

    def __init__(self, kit: _Kit) -> None:
        with ExitStack() as stack:
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ossicle-")))
            files = {
                field: self._put(field + end, data) for field, (end, data) in kit.files.items()
            }
            noise = tuple(str(self._put(f"noise{i}", data)) for i, data in enumerate(kit.noise))
            self._source = replace(kit.source, noise_files=noise)
            self._mono_source = replace(self._source, channel=None)  # for parts, which come decoded
            self._device = stack.enter_context(open_device(replace(kit.settings, **files)))  # type: ignore[arg-type]
            if (built := _firmware(self._device)) != kit.firmware:
                raise DeviceError(
                    f"a worker built firmware {built}, not {kit.firmware}; "
                    "install the same Ossicle and compiler on every machine"
                )
            self.close = stack.pop_all().close

    def _put(self, name: str, content: bytes) -> Path:
        (self._folder / name).write_bytes(content)
        return self._folder / name

    def play(self, task: Task, content: bytes) -> Take:
        copy = str(self._put("clip", content))
        source = self._source if task.is_whole_file else self._mono_source
        blocks = source.blocks(msgspec.structs.replace(task, path=copy, start=None, end=None))
        try:
            return play(self._device, blocks, lambda _: None)
        except InputError as error:
            raise InputError(str(error).replace(copy, task.path)) from None


_idle: dict[_Seat, tuple[str, threading.Timer]] = {}
_lock = threading.Lock()


def _claim(run: str) -> _Seat | None:
    with _lock:
        seat = next((seat for seat, (owner, _) in _idle.items() if owner == run), None)
        if seat:
            _idle.pop(seat)[1].cancel()
        return seat


def play_clips(run: str, kit: bytes, clips: bytes) -> list[Take]:
    seat = _claim(run) or _Seat(pickle.loads(kit))
    try:
        takes = [seat.play(task, content) for task, content in pickle.loads(clips)]
    except BaseException:
        seat.close()
        raise
    timer = threading.Timer(_IDLE_S, stop, [run])
    timer.daemon = True
    with _lock:
        _idle[seat] = (run, timer)
    timer.start()
    return takes


def stop(run: str) -> None:
    while seat := _claim(run):
        seat.close()
