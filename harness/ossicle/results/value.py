"""The one value that a run gives and every report reads. docs/results.md explains each field.

A figure that the run could not measure is None. Shares are 0 to 1. Intervals are 95%, two-sided.
"""

from dataclasses import dataclass, field
from typing import Literal

from ossicle.footprint.value import Footprint
from ossicle.results.gate import Comparison, Limit

SCHEMA_VERSION = 1
NOTHING = ""  # in the confusion matrix: no keyword expected, or none heard

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Heard:
    """One detection. Times count from the start of the clip."""

    keyword: str
    start_s: float
    end_s: float
    emitted_s: float
    score: float


@dataclass(frozen=True, slots=True)
class ClipResult:
    """One clip. The fields from `text` on are null where there were no labels."""

    path: str
    seconds: float
    checksum: int
    detections: tuple[Heard, ...]
    offset_s: float = 0.0  # where the clip starts in its file
    text: str | None = None
    speaker: str | None = None
    expected: tuple[str, ...] | None = None
    right: bool | None = None
    misses: int | None = None
    false_accepts: int | None = None


@dataclass(frozen=True, kw_only=True)
class Rates:
    """Misses and false accepts, of one keyword or of all."""

    expected: int | None = None
    misses: int | None = None
    false_accepts: int | None = None
    miss_rate: float | None = None
    miss_rate_interval: Interval | None = None
    false_accepts_per_hour: float | None = None
    false_accepts_per_hour_interval: Interval | None = None


@dataclass(frozen=True, kw_only=True)
class Accuracy(Rates):
    """The rates of all keywords together, and the share of clips that are right."""

    clips: int | None = None
    clips_right: int | None = None
    clip_accuracy: float | None = None
    clip_accuracy_interval: Interval | None = None


@dataclass(frozen=True)
class Confusion:
    """A cell of the confusion matrix that is not zero. An empty name stands for no keyword."""

    expected: str
    heard: str
    count: int


@dataclass(frozen=True)
class DetPoint:
    """What the run would have scored at one sensitivity."""

    sensitivity: float
    miss_rate: float | None
    false_accepts_per_hour: float | None
    clip_accuracy: float


@dataclass(frozen=True)
class Recommendation:
    """The sensitivity with the fewest misses at no more than a wanted false-accept rate."""

    wanted_false_accepts_per_hour: float
    point: DetPoint | None  # None if no sensitivity gets there
    proven: bool  # whether the top of the rate's interval is within the wanted rate too


@dataclass(frozen=True)
class Condition:
    """The corpus scored again, with noise mixed in or with its level changed."""

    snr_db: float | None
    gain_db: float | None
    accuracy: Accuracy


@dataclass(frozen=True)
class Percentiles:
    p50_ms: float
    p90_ms: float
    p95_ms: float
    p99_ms: float
    max_ms: float


@dataclass(frozen=True, kw_only=True)
class Latency:
    """From a word's end to its detection, over the hits."""

    hits: int = 0
    total: Percentiles | None = None  # needs all three parts
    look_ahead: Percentiles | None = None  # audio heard after the word's end
    link: Percentiles | None = None
    compute: Percentiles | None = None  # with queueing, and with wait states
    word_ends: dict[str, int] = field(default_factory=dict)  # label, energy or decoder -> hits


@dataclass(frozen=True, kw_only=True)
class Cost:
    """Per second of audio, with interrupts and the protocol but not sleep."""

    instructions_per_second: float | None = None
    cycles_per_second: float | None = None  # at zero wait states
    worst_step_cycles: int | None = None  # this and the rest are with wait states
    step_budget_cycles: int | None = None
    missed_deadlines: int | None = None
    cycles_with_waits_per_second: float | None = None
    load: float | None = None
    lowest_clock_hz: float | None = None
    cycle_source: Literal["modelled", "measured"] | None = None


@dataclass(frozen=True)
class StageCost:
    """One stage of the firmware, on the start of the corpus."""

    instructions_per_second: float
    cycles_per_second: float | None


@dataclass(frozen=True)
class Timeline:
    """The steps of all clips, end to end, in at most 1,000 bins."""

    unit: Literal["cycles", "instructions"]  # cycles are with wait states
    bin_s: float
    mean: tuple[int, ...]
    max: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Memory:
    flash_bytes: int | None = None  # with the model
    ram_bytes: int | None = None  # with the stack
    stack_bytes: int | None = None  # measured
    stack_bound_bytes: int | None = None  # static worst case


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A miss or a false accept, with the audio around it."""

    path: str
    expected: str | None  # None for a plain false accept
    heard: str | None  # None for a plain miss
    score: float | None  # of what was heard; for a plain miss, of its best near miss
    text: str
    start_s: float  # where the excerpt starts in the file
    flac: bytes  # the excerpt as the recogniser heard it: 16 kHz, at most 4 s
    symbols: tuple[str, ...]
    # uint8[steps, symbols], each round(-16 ln p) and at most 255. Row i is the 40 ms from
    # start_s + 0.04 i: the network's delay is taken out.
    phonemes: bytes


@dataclass(frozen=True, kw_only=True)
class Run:
    target: str
    elf: str | None
    audio_seconds: float
    stream_seconds: float  # wall time without start-up
    jobs: int = 1
    resumed_clips: int = 0
    link_retries: int = 0


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """What was run, on what and with what."""

    created: str  # ISO 8601, UTC
    command: tuple[str, ...]  # empty from the Python API
    tools: dict[str, str]  # name -> version, Ossicle's own among them
    board: str | None
    clock_hz: int | None
    baud: int | None
    build_id: str
    elf_sha256: str | None
    model: str
    model_id: str
    model_sha256: str
    keywords: tuple[str, ...]
    sensitivity: float
    decoder: str
    speaker: str | None
    channel: int | None
    corpora: tuple[str, ...]
    corpus_sha256: str  # of the samples and labels, in order; not of the paths
    synthetic: bool  # some of the audio is Ossicle's own synthetic speech
    noise: tuple[str, ...]
    seed: int
    keywords_as_set: tuple[str, ...] = ()  # with any phonemes and sensitivity of their own
    speaker_sha256: str | None = None


@dataclass(frozen=True, kw_only=True)
class Results:
    """One run of Ossicle."""

    schema: Literal[1] = 1
    accuracy: Accuracy
    cost: Cost
    memory: Memory
    run: Run
    latency: Latency
    provenance: Provenance
    keywords: dict[str, Rates] = field(default_factory=dict)  # by the keyword as typed
    confusion: tuple[Confusion, ...] = ()
    det: tuple[DetPoint, ...] = ()  # by rising sensitivity
    recommendation: Recommendation | None = None
    conditions: dict[str, Condition] = field(default_factory=dict)  # such as snr_10 and gain_-20
    stages: dict[str, StageCost] = field(default_factory=dict)
    timeline: Timeline | None = None
    footprint: Footprint | None = None
    budget: tuple[Limit, ...] | None = None
    comparison: Comparison | None = None
    clips: tuple[ClipResult, ...]
    mistakes: tuple[Mistake, ...] = ()  # the worst first

    @property
    def passed(self) -> bool:
        """Whether every limit of the budget was met. True if there was no budget."""
        return all(limit.passed for limit in self.budget or ())
