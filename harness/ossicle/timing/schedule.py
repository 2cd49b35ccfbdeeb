"""When each step would finish if its audio came in real time over the UART.

A step's frame is sent once its last sample exists and the line is free. The core takes frames in
order, one at a time. A step misses its deadline if it ends after the next frame has arrived.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ossicle.engine.settings import SAMPLE_RATE_HZ, STEP_SAMPLES

STEP_S = STEP_SAMPLES / SAMPLE_RATE_HZ
FRAME_BYTES = 1292  # one step of audio on the wire
BITS_PER_BYTE = 10  # 8N1


@dataclass(frozen=True, eq=False)
class Schedule:
    """Per-step times, in seconds. link_s + queue_s + compute_s is a step's delay."""

    link_s: NDArray[np.float64]  # from the step's last sample to its frame's last byte
    queue_s: NDArray[np.float64]  # waiting for earlier steps
    compute_s: NDArray[np.float64]
    finish_s: NDArray[np.float64]  # from the start of the audio
    missed_deadlines: int
    load: float  # the share of the time that the core is awake


def _serve(ready_s: NDArray[np.float64], takes_s: NDArray[np.float64]) -> NDArray[np.float64]:
    """Finish times of jobs served in order: finish[i] = max(ready[i], finish[i-1]) + takes[i]."""
    busy_s = np.cumsum(takes_s)
    return busy_s + np.maximum.accumulate(ready_s - (busy_s - takes_s))


def schedule(step_cycles: ArrayLike, clock_hz: float, baud: float) -> Schedule:
    """Play one stream's per-step cycle counts against a real-time feed."""
    compute_s = np.asarray(step_cycles, dtype=np.float64) / clock_hz
    spoken_s = STEP_S * np.arange(1, len(compute_s) + 1, dtype=np.float64)
    frame_s = FRAME_BYTES * BITS_PER_BYTE / baud
    arrived_s = _serve(spoken_s, np.full_like(compute_s, frame_s))
    finish_s = _serve(arrived_s, compute_s)
    late_s = finish_s - (spoken_s + STEP_S + min(frame_s, STEP_S))
    return Schedule(
        link_s=arrived_s - spoken_s,
        queue_s=np.maximum(finish_s - compute_s - arrived_s, 0),
        compute_s=compute_s,
        finish_s=finish_s,
        missed_deadlines=int(np.count_nonzero(late_s > 1e-9)),  # rounding is no miss
        load=float(compute_s.mean() / STEP_S) if len(compute_s) else 0.0,
    )


def lowest_clock_hz(step_cycles: ArrayLike) -> float:
    """The slowest clock at which no step misses its deadline, on a link that keeps up."""
    return float(np.max(np.asarray(step_cycles), initial=0)) / STEP_S
