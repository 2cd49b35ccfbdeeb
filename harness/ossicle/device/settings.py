"""What to run, and where."""

from dataclasses import dataclass
from pathlib import Path

from ossicle.errors import InputError
from ossicle.keywords import DECODERS, DEFAULT_KEYWORDS
from ossicle.model.speaker import edition_for
from ossicle.toolchain.boards import BOARDS, Board
from ossicle.toolchain.cross import TOOLCHAINS

TARGETS = ("renode", "qemu", "native")
MAX_POOL_BYTES = 48 * 1024


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything that `open_device` needs. Checked on construction."""

    target: str = "renode"
    port: str | None = None  # a real board's serial device or pyserial URL, in place of a target
    baud: int = 1_500_000  # of that port
    elf: Path | None = None  # the user's own image, in place of a build
    platform: Path | None = None  # a Renode platform file, in place of the board's
    uart: str | None = None  # its name there, if that file has several
    board: str | None = None  # None: the target's default
    toolchain: str = "zig"
    model: str | Path = "small"
    keywords: tuple[str, ...] = DEFAULT_KEYWORDS
    sensitivity: float = 0.5
    decoder: str = "viterbi"
    speaker: Path | None = None
    near_misses: bool = False  # also report candidates under the threshold, for a DET curve
    pool_bytes: int | None = None  # RAM for keywords and speaker; None: enough for these
    timeout_s: float = 20.0  # wall time for which a device may stay silent

    def __post_init__(self) -> None:
        for name, choices in ("target", TARGETS), ("toolchain", TOOLCHAINS), ("decoder", DECODERS):
            if (value := getattr(self, name)) not in choices:
                raise InputError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")
        if not 0 <= self.sensitivity <= 1:
            raise InputError(f"sensitivity must be from 0 to 1, not {self.sensitivity}")
        if not self.timeout_s > 0:
            raise InputError(f"the timeout must be above 0 seconds, not {self.timeout_s}")
        keywords = [self.keywords] if isinstance(self.keywords, str) else self.keywords
        object.__setattr__(self, "keywords", tuple(keywords))
        for name in "elf", "platform", "speaker":
            if (value := getattr(self, name)) is not None:
                if not Path(value).is_file():
                    raise InputError(f"{value}: no such {name} file")
                object.__setattr__(self, name, Path(value))
        if self.speaker:
            object.__setattr__(self, "model", edition_for(self.speaker, self.model))
        if self.pool_bytes is not None and not 0 < self.pool_bytes <= MAX_POOL_BYTES:
            raise InputError(
                f"pool_bytes must be from 1 to {MAX_POOL_BYTES}, not {self.pool_bytes}"
            )
        if self.baud <= 0:
            raise InputError(f"the baud rate must be above 0, not {self.baud}")
        self._check_hardware()

    def _check_hardware(self) -> None:
        if self.port and self.target != "renode":
            raise InputError(f"choose a port or the {self.target} target, not both")
        if (self.platform or self.uart) and (self.port or self.target != "renode"):
            raise InputError("a platform file and its UART are only for the renode target")
        if self.target == "native" and (self.elf or self.board or self.toolchain != "zig"):
            raise InputError("the native target takes no ELF file, board or other toolchain")
        choices = [name for name, board in BOARDS.items() if board.target == self.target]
        if self.board is not None and self.board not in choices:
            others = "; ".join(f"{name} runs on {board.target}" for name, board in BOARDS.items())
            raise InputError(f"the {self.target} target has no board {self.board!r}: {others}")

    @property
    def built_for(self) -> Board:
        """The board that the firmware is built for; with `native`, the default one."""
        usual = (name for name, board in BOARDS.items() if board.target == self.target)
        return BOARDS[self.board or next(usual, "sam4s")]

    @property
    def board_name(self) -> str | None:
        """None where it is not known, or there is none."""
        if self.platform:
            return self.platform.stem
        return None if self.port or self.target == "native" else self.built_for.name
