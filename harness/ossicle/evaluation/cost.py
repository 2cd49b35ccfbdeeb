"""What the takes cost the chip."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ossicle.device import STEP_S, DeviceInfo
from ossicle.evaluation.playing.take import Take, Work
from ossicle.footprint import Footprint
from ossicle.results import Cost, Memory, Timeline
from ossicle.timing import lowest_clock_hz

_TIMELINE_BINS = 1000


def _per_step(works: Iterable[Work]) -> NDArray[np.uint32]:
    return np.frombuffer(b"".join(work.per_step for work in works), "<u4")


def _total(counts: Sequence[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))


def cost(takes: Sequence[Take], info: DeviceInfo) -> Cost:
    works = [take.work for take in takes if take.work]
    # A flush is played as silence, so its steps count as audio too.
    seconds = STEP_S * sum(work.steps for work in works)
    if not seconds:
        return Cost()

    def per_second(counts: Sequence[int | None]) -> float | None:
        total = _total(counts)
        return None if total is None else round(total / seconds, 1)

    instructions = per_second([work.instructions for work in works])
    with_waits = per_second([work.cycles_with_waits for work in works])
    if with_waits is None:
        return Cost(instructions_per_second=instructions)
    steps = _per_step(works)
    return Cost(
        instructions_per_second=instructions,
        cycles_per_second=per_second([work.cycles for work in works]),
        worst_step_cycles=int(steps.max()),
        step_budget_cycles=info.step_budget_cycles,
        missed_deadlines=_total([work.missed_deadlines for work in works]),
        cycles_with_waits_per_second=with_waits,
        load=with_waits / info.clock_hz if info.clock_hz else None,
        lowest_clock_hz=lowest_clock_hz(steps),
        cycle_source=info.cycle_source,
    )


def timeline(takes: Sequence[Take]) -> Timeline | None:
    works = [take.work for take in takes if take.work]
    steps = _per_step(works)
    if not len(steps):
        return None
    width = math.ceil(len(steps) / _TIMELINE_BINS)
    bins = [steps[first : first + width] for first in range(0, len(steps), width)]
    return Timeline(
        unit="instructions" if works[0].cycles_with_waits is None else "cycles",
        bin_s=round(width * STEP_S, 3),
        mean=tuple(round(each.mean()) for each in bins),
        max=tuple(int(each.max()) for each in bins),
    )


def memory(takes: Sequence[Take], footprint: Footprint | None) -> Memory:
    stack_bytes = max((take.stack_bytes for take in takes if take.stack_bytes), default=None)
    if footprint is None:
        return Memory(stack_bytes=stack_bytes)
    return Memory(
        flash_bytes=footprint.flash_bytes,
        ram_bytes=footprint.ram_bytes,
        stack_bytes=stack_bytes,
        stack_bound_bytes=footprint.stack.bytes,
    )
