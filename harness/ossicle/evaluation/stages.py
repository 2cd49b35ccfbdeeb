"""The cost of each stage of the firmware, on the start of the corpus."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from ossicle.audio import SAMPLE_RATE, Pcm
from ossicle.device import Device
from ossicle.results import StageCost

_SAMPLES = 2 * SAMPLE_RATE


def stages(device: Device, clips: Iterable[Iterator[Pcm]]) -> dict[str, StageCost]:
    if device.info.target != "renode":
        return {}
    from ossicle.profiling import stage_costs  # slow to import

    pcm: Pcm = np.empty(0, np.int16)
    for block in chain.from_iterable(clips):
        pcm = np.concatenate([pcm, block])[:_SAMPLES]
        if len(pcm) == _SAMPLES:
            break
    return {name: StageCost(*costs) for name, costs in stage_costs(device, pcm).items()}
