"""The noise and the levels under which a corpus is scored again."""

from collections.abc import Sequence
from dataclasses import dataclass

from ossicle.audio import Source
from ossicle.corpus import find_audio
from ossicle.errors import InputError
from ossicle.evaluation.arguments import as_paths
from ossicle.evaluation.playing.source import AudioSource

_MOST_DB = 120


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """Each SNR and each gain is one more pass over the corpus. Checked on construction."""

    noise: Source | Sequence[Source] = ()  # files, or folders of them
    snr_db: Sequence[float] = ()
    gain_db: Sequence[float] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        if bool(self.noise) != bool(self.snr_db):
            raise InputError("noise and an SNR go together: give both or neither")
        for decibels in (*self.snr_db, *self.gain_db):
            if not abs(decibels) <= _MOST_DB:
                raise InputError(
                    f"an SNR or a gain must be within ±{_MOST_DB} dB, not {decibels:g}"
                )
        if not 0 <= self.seed < 2**63:
            raise InputError(f"the seed must be from 0 to 2^63 - 1, not {self.seed}")

    @property
    def passes(self) -> dict[str, tuple[float | None, float | None]]:
        """The SNR and the gain of each, by its name in the results."""
        return {f"snr_{snr + 0:g}": (float(snr), None) for snr in sorted(self.snr_db)} | {
            f"gain_{gain + 0:g}": (None, float(gain)) for gain in sorted(self.gain_db)
        }

    def source(self, channel: int | None) -> AudioSource:
        files = tuple(file for path in as_paths(self.noise) for file in find_audio(path))
        source = AudioSource(channel, files, self.seed)
        if files:
            _ = source.noise  # read now, so that a bad file is named before the run
        return source
