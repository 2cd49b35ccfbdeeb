"""Read whatever libsndfile reads, whole or block by block."""

from collections.abc import Iterator

import numpy as np
import soxr

from ossicle.audio.opening import Source, Stream, open_stream
from ossicle.audio.pcm import FULL_SCALE, SAMPLE_RATE, Pcm, to_pcm
from ossicle.errors import InputError

BLOCK_SECONDS = 8.0
_UNKNOWN_LENGTH = 2**61  # libsndfile gives a huge count for a stream that states none
_END_SLACK_S = 0.05  # manifests round their times
_LOUDEST = 100.0  # times full scale; floats past it were written in integer units


def _frames(path: Source, stream: Stream, start: float | None, end: float | None) -> range:
    rate, length = stream.samplerate, stream.frames
    first = round((start or 0) * rate)
    last = length if end is None else round(end * rate)
    if first > length or last > length + _END_SLACK_S * rate:
        raise InputError(
            f"{path}: lasts {length / rate:g} s, so it has no audio at "
            f"{max(start or 0, end or 0):g} s; start and end are in seconds"
        )
    return range(first, min(last, length))


def audio_seconds(
    path: Source,
    *,
    channel: int | None = None,
    start: float | None = None,
    end: float | None = None,
) -> float | None:
    """Check a file's header and return its length, or None if it states none."""
    with open_stream(path, channel) as stream:
        frames = len(_frames(path, stream, start, end))
        return None if frames >= _UNKNOWN_LENGTH else frames / int(stream.samplerate)


def _raw_blocks(
    path: Source, stream: Stream, frames: range, size: int, dtype: str
) -> Iterator[np.ndarray]:
    if frames.start and frames:
        stream.seek(frames.start)
    left = len(frames)
    while left and len(block := stream.read(min(size, left), dtype, always_2d=True)):
        left -= len(block)
        yield block
    if stream.format == "FLAC" and left and stream.frames < _UNKNOWN_LENGTH:
        raise InputError(f"{path}: damaged audio (it ends {left} samples early)")


def read_blocks(
    path: Source,
    *,
    channel: int | None = None,
    start: float | None = None,
    end: float | None = None,
    block_seconds: float = BLOCK_SECONDS,
    raw_hz: int | None = None,
) -> Iterator[Pcm]:
    """Yield a file's audio in constant memory. The path "-" is standard input.

    Channels count from 1 and are averaged unless one is chosen. `start` and `end` are seconds.
    With `raw_hz`, the file has no header and holds mono 16-bit samples at that rate.
    """
    with open_stream(path, channel, raw_hz) as stream:
        rate = stream.samplerate
        ready = (rate, stream.channels, stream.subtype) == (SAMPLE_RATE, 1, "PCM_16")
        frames, size = _frames(path, stream, start, end), max(1, round(block_seconds * rate))
        blocks = _raw_blocks(path, stream, frames, size, "int16" if ready else "float32")
        if ready:
            yield from (block[:, 0] for block in blocks)
            return
        resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1) if rate != SAMPLE_RATE else None
        for block in blocks:
            mono = block.mean(axis=1) if channel is None else block[:, channel - 1].copy()
            if not np.abs(mono).max() <= _LOUDEST:
                raise InputError(f"{path}: float samples must be finite, with full scale at 1.0")
            yield to_pcm(FULL_SCALE * (resampler.resample_chunk(mono) if resampler else mono))
        if resampler:
            yield to_pcm(FULL_SCALE * resampler.resample_chunk(np.empty(0, np.float32), last=True))


def read_audio(
    path: Source,
    *,
    channel: int | None = None,
    start: float | None = None,
    end: float | None = None,
) -> Pcm:
    """Return the blocks of `read_blocks` as one array."""
    blocks = read_blocks(path, channel=channel, start=start, end=end)
    return np.concatenate([np.empty(0, np.int16), *blocks])
