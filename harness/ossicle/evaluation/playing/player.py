"""Play one clip into one device."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

import numpy as np

from ossicle.audio import SAMPLE_RATE, Pcm
from ossicle.audio.level import speech_end_s
from ossicle.device import Decode, Detection, Device, DeviceInfo
from ossicle.evaluation.playing.take import Candidate, Take, Work
from ossicle.timing import Schedule, schedule

Advance = Callable[[float], None]  # told of each stretch of audio played, in seconds

_HELD_BLOCKS = 5  # a clip that ends before these is given whole, so the device can send it again
SHORT_SAMPLES = 4 * SAMPLE_RATE  # of a clip that is taken to hold one utterance


def play(device: Device, blocks: Iterator[Pcm], advance: Advance) -> Take:
    began, digest = time.perf_counter(), hashlib.sha256()

    def watched(each: Iterable[Pcm]) -> Iterator[Pcm]:
        for block in each:
            digest.update(block.tobytes())
            yield block
            advance(len(block) / SAMPLE_RATE)

    held, end_s = list(islice(blocks, _HELD_BLOCKS)), None
    if len(held) == _HELD_BLOCKS:
        decode = device.decode(watched(chain(held, blocks)))
    else:
        decode = device.decode(held)
        pcm = np.concatenate([np.empty(0, np.int16), *watched(held)])
        if decode.detections and len(pcm) <= SHORT_SAMPLES:
            end_s = speech_end_s(pcm)
    return take_of(decode, device.info, digest.digest(), end_s, time.perf_counter() - began)


def take_of(
    decode: Decode, info: DeviceInfo, audio_sha256: bytes, end_s: float | None, wall_s: float
) -> Take:
    timing = None
    if decode.cycles_with_waits is not None and info.clock_hz and info.baud:
        timing = schedule(decode.cycles_with_waits, info.clock_hz, info.baud)
    heard = sorted([*decode.detections, *decode.near_misses], key=lambda each: each.step)
    return Take(
        seconds=decode.seconds,
        checksum=decode.checksum,
        audio_sha256=audio_sha256,
        candidates=tuple(_candidate(each, timing) for each in heard),
        speech_end_s=end_s,
        work=_work(decode, timing),
        stack_bytes=decode.stack_bytes,
        link_retries=decode.losses.retries,
        wall_s=wall_s,
    )


def _candidate(heard: Detection, timing: Schedule | None) -> Candidate:
    link_s = compute_s = None
    if timing is not None:
        step = min(heard.step, len(timing.link_s) - 1)
        link_s = float(timing.link_s[step])
        compute_s = float(timing.queue_s[step] + timing.compute_s[step])
    times = (round(heard.start_s, 3), round(heard.end_s, 3), round(heard.emitted_s, 3))
    return Candidate(heard.keyword, *times, heard.score, heard.accepted, link_s, compute_s)


def _work(decode: Decode, timing: Schedule | None) -> Work | None:
    per_step = decode.instructions if decode.cycles_with_waits is None else decode.cycles_with_waits
    if per_step is None:
        return None
    instructions, cycles, with_waits = (
        None if counts is None else int(counts.sum(dtype=np.uint64))
        for counts in (decode.instructions, decode.cycles, decode.cycles_with_waits)
    )
    missed = timing.missed_deadlines if timing else None
    steps = per_step.astype("<u4").tobytes()
    return Work(len(per_step), instructions, cycles, with_waits, missed, steps)
