"""What the firmware costs on the Cortex-M4. These counts are exact."""

from dataclasses import asdict
from pathlib import Path

from ossicle.audio import read_audio
from ossicle.bench.figures import Figures
from ossicle.demo import SPEECH
from ossicle.device import STEP_S, Device, Settings
from ossicle.device.measure import measure_program
from ossicle.engine.accuracy import worst_errors
from ossicle.engine.settings import STEP_SAMPLES
from ossicle.footprint import measure_footprint
from ossicle.paths import FIRMWARE
from ossicle.timing import lowest_clock_hz, schedule

KERNELS = sorted((FIRMWARE / "bench").glob("*.c"))


def kernel_figures(settings: Settings) -> Figures:
    figures = {
        f"kernels.{name}.{count}": round(value, 3)
        for name, measurement in measure_program(KERNELS, settings).items()
        for count, value in asdict(measurement).items()
    }
    worst = worst_errors()
    errors = {f"kernels.{name}.error": worst[name] for name in ("softmax_40", "log_table")}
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
