"""The boards that the firmware builds for."""

from dataclasses import dataclass
from pathlib import Path

from ossicle.paths import FIRMWARE


@dataclass(frozen=True)
class Board:
    name: str
    core: str
    target: str  # the emulator that runs it
    systick_hz: int = 0  # these two let QEMU's SysTick count instructions
    icount_shift: int = 0
    qemu_options: tuple[str, ...] = ()

    @property
    def folders(self) -> list[Path]:
        """Its own sources, then those that it shares with others."""
        shared = ["qemu", "cortex-m"] if self.target == "qemu" else ["cortex-m"]
        return [FIRMWARE / "boards" / name for name in (self.name, *shared)]

    def file(self, name: str) -> Path:
        return next(folder / name for folder in self.folders if (folder / name).exists())


# The first of each target is its default.
BOARDS = {
    board.name: board
    for board in (
        Board("sam4s", "cortex-m4", "renode"),
        Board("mps2-an386", "cortex-m4", "qemu", 25_000_000, 7),
        Board("lm3s6965evb", "cortex-m3", "qemu", 12_500_000, 8),
        Board(
            "microbit", "cortex-m0", "qemu", 16_000_000, 8, ("-global", "nrf51-soc.sram-size=65536")
        ),
    )
}
