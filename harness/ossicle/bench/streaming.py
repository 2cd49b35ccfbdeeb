"""How fast audio gets through Renode's UART: by the harness, and by Renode's own terminal."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np

from ossicle.audio import SAMPLE_RATE, read_audio
from ossicle.bench.figures import Figures
from ossicle.demo import SPEECH
from ossicle.device import BOARDS, STEP_S, Device, Settings, build_firmware, open_device
from ossicle.device.configuration import Configuration
from ossicle.device.emulator import Emulator
from ossicle.device.port import PortLink
from ossicle.device.renode.link import RenodeLink
from ossicle.model import load_model
from ossicle.toolchain.elf import flash_contents

_QUANTA_S = ("0.0001", "0.001", "0.01")  # the first is Renode's default
_STOCK_DWT = "\ndwt: Miscellaneous.DWT @ sysbus 0xE0001000\n    frequency: 120000000\n"
_TRIES = 3


@contextmanager
def stock_terminal(settings: Settings) -> Iterator[tuple[RenodeLink, str]]:
    """The firmware running free on Renode's own USART and DWT, and the path of its terminal."""
    elf = build_firmware(settings)
    with closing(Emulator("Renode")) as emulator:
        renode = RenodeLink(emulator, settings.timeout_s, tuned=False)
        ours = BOARDS["sam4s"].file("platform.repl").read_text()
        platform = emulator.folder / "stock.repl"
        platform.write_text(ours.replace("Ossicle.BlockUsart", "UART.SAM_USART") + _STOCK_DWT)
        renode.make_board(elf, platform)
        for command in (
            "logLevel 3",
            f"cpu VectorTableOffset {flash_contents(elf)[0][0]}",
            'emulation CreateUartPtyTerminal "terminal" "pty"',
            "connector Connect usart0 terminal",
            "emulation SetAdvanceImmediately true",
            "start",
        ):
            renode.command(command)
        yield renode, str(emulator.folder / "pty")


def _speed(device: Device, seconds: float) -> float:
    """In times real time."""
    pcm = np.resize(read_audio(SPEECH), round(seconds * SAMPLE_RATE))
    device.reset()
    start = time.perf_counter()
    device.feed(pcm)
    return device.result().steps * STEP_S / (time.perf_counter() - start)


def _stock_speed(settings: Settings) -> float:
    configuration = Configuration.of(settings, load_model(settings.model))
    with (
        stock_terminal(settings) as (renode, terminal),
        closing(PortLink(terminal, settings.baud, settings.timeout_s, is_paced=False)) as link,
    ):
        device = Device(link, configuration)

        def speed_at(quantum_s: str, seconds: float = 0.4) -> float:
            renode.command(f'emulation SetGlobalQuantum "{quantum_s}"')
            return _speed(device, seconds)

        _speed(device, 2)  # lets the runtime optimise Renode
        best = max(_QUANTA_S, key=speed_at)
        return max(speed_at(best, 1) for _ in range(_TRIES))


def stream_figures(settings: Settings) -> Figures:
    with open_device(settings) as device:
        ours = max(_speed(device, 30) for _ in range(_TRIES))
    stock = _stock_speed(settings)
    figures = {"ours": ours, "stock": stock, "ours_over_stock": ours / stock}
    return {f"stream.{name}": round(value, 2) for name, value in figures.items()}
