"""Takes written down as they come, so that a run that was cut short can go on."""

import contextlib
import hashlib
import logging
import os
from pathlib import Path

import msgspec

from ossicle.device import Device
from ossicle.evaluation.playing.source import AudioSource
from ossicle.evaluation.playing.take import Take, Task

_FORMAT = 1
_Stamp = tuple[str, int, int, int]

_log = logging.getLogger(__name__)


class _Entry(msgspec.Struct, array_like=True):
    key: bytes
    take: Take


class Journal:
    """One file for each firmware and set of settings, so that unlike runs never mix."""

    def __init__(self, folder: Path, device: Device, source: AudioSource, resume: bool) -> None:
        self.path = folder / f".unfinished-{_fingerprint(device, source)}.jsonl"
        self._earlier = _read(self.path) if resume else {}
        if resume and not self._earlier:
            _log.warning("%s has no unfinished run with these settings, so this starts one", folder)
        folder.mkdir(parents=True, exist_ok=True)
        self._file = self.path.open("ab", buffering=0)

    def earlier(self, task: Task) -> Take | None:
        return self._earlier.get(_key(task)) if self._earlier else None

    def add(self, task: Task, take: Take) -> None:
        # The newline comes first, so that it also ends a line that a crash left half written.
        try:
            self._file.write(b"\n" + msgspec.json.encode(_Entry(_key(task), take)))
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self.path)) from error

    def close(self) -> None:
        if not self._file.tell():
            self.path.unlink(missing_ok=True)
        self._file.close()


def _read(path: Path) -> dict[bytes, Take]:
    takes, decoder = {}, msgspec.json.Decoder(_Entry)
    with contextlib.suppress(FileNotFoundError), path.open("rb") as lines:
        for line in lines:
            with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError):
                entry = decoder.decode(line)
                takes[entry.key] = entry.take
    return takes


def _stamp(path: str) -> _Stamp:
    status = os.stat(path)
    return os.path.basename(path), status.st_ino, status.st_size, status.st_mtime_ns


def _hash(*parts: object) -> bytes:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=12).digest()


def _key(task: Task) -> bytes:
    return _hash(_stamp(task.path), task.start, task.end, task.snr_db, task.gain_db)


def _fingerprint(device: Device, source: AudioSource) -> str:
    info, settings = device.info, device.settings
    files = (info.elf, settings.platform, settings.speaker)
    return _hash(
        (_FORMAT, info.target, info.board, info.build_id, device.model.blob, dict(info.tools)),
        [file and Path(file).read_bytes() for file in files],
        (settings.keywords, settings.sensitivity, settings.decoder, settings.near_misses),
        (source.channel, source.seed, [_stamp(file) for file in source.noise_files]),
    ).hex()
