"""The bundled audio. All of it is synthetic: make_audio.py, beside this file, makes it."""

from pathlib import Path

__all__ = ["AUDIO", "BUDGET", "CORPUS", "NOISE", "PHRASES", "SPEECH"]

AUDIO = Path(__file__).resolve().parent / "audio"
CORPUS = AUDIO / "commands"  # a folder per label: the default keywords, other words and noise
PHRASES = AUDIO / "phrases"  # a folder per label, for typed keywords
SPEECH = AUDIO / "speech.flac"  # running speech that holds no default keyword
NOISE = AUDIO / "noise.flac"
BUDGET = AUDIO.parent / "budget.toml"
