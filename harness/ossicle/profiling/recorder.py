"""Profile an open device. Renode counts every block, so nothing is sampled or instrumented."""

import numpy as np

from ossicle.device import STEP_S, Device
from ossicle.device.renode.link import RenodeLink
from ossicle.device.values import Pcm
from ossicle.engine.settings import STEP_SAMPLES
from ossicle.errors import InputError
from ossicle.profiling.stacks import StackTracker
from ossicle.profiling.value import Cost, Profile
from ossicle.toolchain.elf import functions

_PART_SAMPLES = 25 * STEP_SAMPLES  # a second's record takes a few megabytes


def record_profile(device: Device, pcm: Pcm) -> Profile:
    """Over the whole steps of `pcm`, from a reset and with no flush. It leaves the device reset."""
    if not isinstance(device.link, RenodeLink) or device.info.elf is None:
        raise InputError("only the renode target can be profiled")
    if len(pcm) < STEP_SAMPLES:
        raise InputError(f"a profile needs at least {1000 * STEP_S:g} ms of audio")
    if not (symbols := functions(device.info.elf)):
        raise InputError(f"{device.info.elf}: a profile needs symbols, and they have been stripped")
    seconds = len(pcm) // STEP_SAMPLES * STEP_S
    tracker = StackTracker(symbols, device.model.layers)
    device.reset()
    for start in range(0, len(pcm) - STEP_SAMPLES + 1, _PART_SAMPLES):
        with device.link.recording() as record:
            device.feed(pcm[start : start + _PART_SAMPLES])
        tracker.follow(np.frombuffer(record, "<u4").reshape(-1, 4))
    device.reset()
    stacks = {}
    for stack, sums in tracker.sums.items():
        instructions, cycles, waits = (sums / seconds).tolist()
        stacks[stack] = Cost(instructions, cycles, cycles + waits)
    return Profile(seconds, stacks)


def stage_costs(device: Device, pcm: Pcm) -> dict[str, tuple[float, float]]:
    """Each stage's instructions and cycles a second. Empty where they cannot be told apart."""
    try:
        stages = record_profile(device, pcm).stages
    except InputError:
        return {}
    return {name: (round(cost.instructions), round(cost.cycles)) for name, cost in stages.items()}
