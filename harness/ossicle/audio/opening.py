"""Open a file or a pipe with libsndfile, and say in one line why it cannot be."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import soundfile

from ossicle.errors import InputError

Source = str | os.PathLike[str]

STDIN = "-"
RATES_HZ = range(4_000, 768_001)
_HEADER_BYTES = 8192
# A data chunk of no length that is followed by something other than a chunk.
_UNSTATED_LENGTH = re.compile(rb"data(\0{4})(?![A-Za-z0-9 ]{4}...\0).{8}", re.DOTALL)


class Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        # Otherwise soundfile seeks after each read, which is slow in FLAC, alters the decoding
        # of MP3 and fails in a stream of unknown length.
        return False


class _UnfinishedWav(io.FileIO):
    """A WAV file whose recorder never wrote its length, read as one of the greatest length."""

    length_at = 0

    def readinto(self, buffer: Any) -> int:
        at, count = self.tell(), super().readinto(buffer) or 0
        first, last = max(self.length_at - at, 0), min(self.length_at + 4 - at, count)
        if first < last:
            buffer[first:last] = b"\xff" * (last - first)
        return count


def is_pipe(path: Source) -> bool:
    """Whether the audio can be read only once."""
    if os.path.isfile(path):
        return path == STDIN
    return path == STDIN or (os.path.exists(path) and not os.path.isdir(path))


def _headerless(file: io.FileIO, rate: int, channels: int = 1, subtype: str = "PCM_16") -> Stream:
    return Stream(os.dup(file.fileno()), "r", rate, channels, subtype, "LITTLE", "RAW")


def _stream(file: io.FileIO, raw_hz: int | None, stack: ExitStack) -> Stream:
    if raw_hz is not None:
        return _headerless(file, raw_hz)
    # By descriptor, so that the content decides the format and the name does not.
    stream = Stream(os.dup(file.fileno()))
    if stream.frames or stream.format not in ("WAV", "WAVEX"):
        return stream
    stack.enter_context(stream)
    if not file.seekable():
        return _headerless(file, stream.samplerate, stream.channels, stream.subtype)
    if not (unstated := _UNSTATED_LENGTH.search(os.pread(file.fileno(), _HEADER_BYTES, 0))):
        return stream
    mended = stack.enter_context(_UnfinishedWav(os.dup(file.fileno())))
    mended.length_at = unstated.start(1)
    mended.seek(0)
    return Stream(mended)


@contextmanager
def open_stream(path: Source, channel: int | None, raw_hz: int | None = None) -> Iterator[Stream]:
    with ExitStack() as stack:
        if raw_hz is not None and raw_hz not in RATES_HZ:
            raise InputError(f"{path}: a sample rate of {raw_hz} Hz is out of range")
        try:
            file = stack.enter_context(io.FileIO(os.dup(0) if path == STDIN else os.fspath(path)))
            stream = stack.enter_context(_stream(file, raw_hz, stack))
        except (OSError, ValueError) as error:
            raise InputError(f"{path}: {getattr(error, 'strerror', error)}") from error
        except soundfile.LibsndfileError as error:
            advice = (
                "send WAV, or 16-bit samples with --raw HZ"
                if is_pipe(path)
                else "convert M4A and the like with: ffmpeg -i FILE out.wav"
            )
            cause = error.error_string.rstrip(".")
            raise InputError(f"{path}: not readable as audio ({cause}); {advice}") from error
        if stream.samplerate not in RATES_HZ:
            raise InputError(f"{path}: a sample rate of {stream.samplerate} Hz is out of range")
        if channel is not None and not 1 <= channel <= stream.channels:
            raise InputError(f"{path}: has no channel {channel}, only 1 to {stream.channels}")
        try:
            yield stream
        except soundfile.LibsndfileError as error:
            raise InputError(f"{path}: damaged audio ({error.error_string})") from error
