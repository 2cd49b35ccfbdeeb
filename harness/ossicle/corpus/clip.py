"""A recording, or a part of one, and what is said in it."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Span:
    """One label in a long recording, in seconds. A point label has no length."""

    start: float
    end: float
    text: str


@dataclass(frozen=True, slots=True)
class Clip:
    name: str  # the path as given, or joined to the corpus's
    text: str = ""  # empty for noise, for unknown words and where there are spans
    speaker: str | None = None
    start: float | None = None  # the part of the file, in seconds
    end: float | None = None
    spans: tuple[Span, ...] | None = None  # in order of time; None without a label file

    @property
    def path(self) -> Path:
        return Path(self.name)
