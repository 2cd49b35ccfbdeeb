"""What a device reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ossicle.engine.settings import SAMPLE_RATE_HZ, STEP_SAMPLES

STEP_S = STEP_SAMPLES / SAMPLE_RATE_HZ

Pcm = NDArray[np.int16]
Counts = NDArray[np.uint32]


@dataclass(frozen=True)
class DeviceInfo:
    target: str  # one of TARGETS, or "port"
    board: str | None
    elf: Path | None
    build_id: str  # eight hex digits, as the firmware reports them
    model_id: str
    clock_hz: int | None
    baud: int | None
    cycle_source: Literal["modelled", "measured"] | None
    tools: Mapping[str, str]  # name -> version

    @property
    def step_budget_cycles(self) -> int | None:
        """Cycles in the time that one step's audio lasts."""
        return self.clock_hz * STEP_SAMPLES // SAMPLE_RATE_HZ if self.clock_hz else None


@dataclass(frozen=True)
class Detection:
    keyword: str  # as typed
    start_s: float
    end_s: float
    emitted_s: float  # end of the audio that the emitting step had seen
    score: float
    step: int  # the emitting step, an index into Decode's per-step arrays
    accepted: bool = True  # False for a near miss


@dataclass(frozen=True)
class LinkLosses:
    """Damage on the link. All of it was repaired: audio that did not arrive is never scored."""

    bad_frames: int = 0  # frames that either end dropped
    lost_bytes: int = 0  # bytes that the firmware skipped to find the next frame
    retries: int = 0  # times that the host sent again


@dataclass(frozen=True, eq=False)
class Trace:
    """The network's output, one row a step."""

    log_probs_q8: NDArray[np.int16]
    layer_q: NDArray[np.int8]


@dataclass(frozen=True, eq=False)
class Decode:
    """One stream, from a reset to the end of its flush.

    The per-step arrays cover the flush's steps too, and include the protocol and interrupts but
    not sleep. Each is None on a target that cannot measure it.
    """

    seconds: float
    checksum: int  # CRC-32 of every step's network output
    detections: tuple[Detection, ...]
    near_misses: tuple[Detection, ...]  # only with Settings.near_misses
    steps: int
    instructions: Counts | None
    cycles: Counts | None  # at zero wait states; on silicon, as measured
    cycles_with_waits: Counts | None  # upper bound with flash wait states; on silicon, as measured
    stack_bytes: int | None  # high-water mark since the device started
    losses: LinkLosses
    trace: Trace | None = None  # only if asked for
