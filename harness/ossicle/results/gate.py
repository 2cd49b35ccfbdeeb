"""How a run stands against its budget and its baseline. Plain data, stored in the results."""

from dataclasses import dataclass
from typing import Literal

Bound = Literal["max", "min"]


@dataclass(frozen=True)
class Limit:
    """One line of a budget, with the figure that the run gave."""

    name: str  # such as memory.ram_bytes or keywords.yes.miss_rate
    bound: Bound
    limit: float
    value: float | None  # None: not measured, which never passes
    passed: bool

    @property
    def headroom(self) -> float | None:
        """How far the figure is inside its limit. Negative if it is outside."""
        if self.value is None:
            return None
        return self.limit - self.value if self.bound == "max" else self.value - self.limit


@dataclass(frozen=True)
class Change:
    """A figure that differs between the baseline and this run."""

    name: str
    before: float | None
    after: float | None


@dataclass(frozen=True)
class SymbolChange:
    """The bytes that a function or object has gained. Negative if it shrank or is gone."""

    name: str
    module: str
    flash_bytes: int
    ram_bytes: int


@dataclass(frozen=True)
class Flip:
    """A clip that one run got right and the other wrong."""

    path: str
    offset_s: float
    expected: tuple[str, ...]
    before: tuple[str, ...]
    after: tuple[str, ...]
    right: bool  # in this run


@dataclass(frozen=True)
class SignTest:
    """Whether the paired clips changed by more than chance. On clips, this is McNemar's test."""

    of: Literal["clips", "misses", "false accepts"]
    better: int
    worse: int
    p_value: float  # exact, two-sided


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """What changed since the baseline."""

    baseline: str
    caveats: tuple[str, ...]  # why some figures are not comparable; empty if all are
    settings: tuple[str, ...]  # what was changed, such as the model or the sensitivity
    figures: tuple[Change, ...]
    symbols: tuple[SymbolChange, ...]  # those that grew most first
    stages: tuple[Change, ...]  # per second of audio; those that slowed most first
    stage_unit: Literal["cycles", "instructions"]
    paired_clips: int  # labelled clips that are in both runs
    flips: tuple[Flip, ...]  # those that broke first
    tests: tuple[SignTest, ...]  # empty with no paired clips
