"""What the firmware costs on the Cortex-M4. These counts are exact."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from ossicle.audio import read_audio
from ossicle.bench.figures import Figures
from ossicle.demo import SPEECH
from ossicle.device import STEP_S, Device, Settings
from ossicle.device.measure import measure_program
from ossicle.engine import library
from ossicle.engine.settings import STEP_SAMPLES
from ossicle.footprint import measure_footprint
from ossicle.paths import FIRMWARE
from ossicle.timing import lowest_clock_hz, schedule

KERNELS = sorted((FIRMWARE / "bench").glob("*.c"))


def _softmax_error() -> float:
    chance, worst = np.random.default_rng(0), 0.0
    found = np.empty(40, np.int32)
    for spread in np.geomspace(0.1, 20, 2000):
        logits_q8 = (256 * chance.normal(0, spread, 40)).clip(-32768, 32767).astype(np.int16)
        library().oss_softmax(logits_q8.ctypes, 40, found.ctypes)
        powers = np.exp(logits_q8 / 256 - logits_q8.max() / 256)
        worst = max(worst, np.abs(found / 2**16 - powers / powers.sum()).max())
    return float(worst)


def _log_error() -> float:
    inputs = np.geomspace(1, 2**31 - 1, 50_000).astype(np.int64)
    found = np.array([library().oss_log_q16(x) for x in inputs.tolist()])
    return float(np.abs(found / 2**16 - np.log(inputs)).max())


def kernel_figures(settings: Settings) -> Figures:
    figures = {
        f"kernels.{name}.{count}": round(value, 3)
        for name, measurement in measure_program(KERNELS, settings).items()
        for count, value in asdict(measurement).items()
    }
    errors = {"kernels.softmax_40.error": _softmax_error(), "kernels.log_table.error": _log_error()}
    return dict(sorted((figures | errors).items()))


def firmware_figures(device: Device) -> Figures:
    """On continuous speech, without the flush."""
    pcm, info = read_audio(SPEECH), device.info
    decode, steps = device.decode([pcm]), len(pcm) // STEP_SAMPLES
    assert decode.instructions is not None and info.elf and info.clock_hz and info.baud
    assert decode.cycles is not None and decode.cycles_with_waits is not None
    bound, footprint = decode.cycles_with_waits[:steps], measure_footprint(info.elf)
    figures = {
        "instructions_per_second": round(decode.instructions[:steps].mean() / STEP_S),
        "cycles_per_second": round(decode.cycles[:steps].mean() / STEP_S),
        "cycles_with_waits_per_second": round(bound.mean() / STEP_S),
        "worst_step_cycles": int(bound.max()),
        "missed_deadlines": schedule(bound, info.clock_hz, info.baud).missed_deadlines,
        "lowest_clock_hz": round(lowest_clock_hz(bound)),
        "flash_bytes": footprint.flash_bytes,
        "ram_bytes": footprint.ram_bytes,
    }
    name = Path(device.settings.model).stem.replace(".", "_")
    return {f"firmware.{name}.{figure}": value for figure, value in figures.items()}
