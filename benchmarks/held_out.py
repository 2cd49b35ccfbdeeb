"""The test sets that the benchmarks share. docs/training.md describes the corpus's folders."""

from pathlib import Path

from ossicle import Conditions

PHRASES = ("computer", "smart mirror", "view glass")  # the first was used for tuning
SNR_DB = 10


def read_speech(corpus: Path) -> Path:
    return corpus / "librispeech/test-clean"


def noisy(corpus: Path) -> Conditions:
    return Conditions(noise=sorted(corpus.glob("noise/*/5-*.ogg")), snr_db=[SNR_DB])
