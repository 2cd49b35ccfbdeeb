"""A clip to play, and what came of playing it. Both travel between processes and machines."""

from msgspec import Struct


class Task(Struct, frozen=True, gc=False):
    path: str
    start: float | None = None
    end: float | None = None
    seconds: float | None = None  # None for a pipe
    snr_db: float | None = None
    gain_db: float | None = None

    @property
    def is_whole_file(self) -> bool:
        return self.start is None and self.end is None


class Candidate(Struct, frozen=True, gc=False, array_like=True):
    """A detection or a near miss."""

    keyword: str
    start_s: float
    end_s: float
    emitted_s: float
    score: float
    accepted: bool = True
    link_s: float | None = None  # these two follow emitted_s on a real-time feed
    compute_s: float | None = None


class Work(Struct, frozen=True, gc=False, array_like=True):
    """What the chip did for one clip. The counts are sums over its steps."""

    steps: int
    instructions: int | None
    cycles: int | None
    cycles_with_waits: int | None
    missed_deadlines: int | None
    per_step: bytes  # little-endian uint32: cycles with wait states, or else instructions


class Take(Struct, frozen=True, gc=False, array_like=True):
    seconds: float
    checksum: int
    audio_sha256: bytes
    candidates: tuple[Candidate, ...]  # in order of time
    speech_end_s: float | None  # by energy, in a short clip
    work: Work | None  # None on a target that counts nothing
    stack_bytes: int | None
    link_retries: int
    wall_s: float

    @property
    def detections(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.accepted]
