"""Audio of any common form as the recogniser takes it: 16 kHz, mono, 16 bits."""

from ossicle.audio.files import audio_seconds, read_audio, read_blocks
from ossicle.audio.opening import Source, is_pipe
from ossicle.audio.pcm import SAMPLE_RATE, Pcm, to_pcm

__all__ = [
    "SAMPLE_RATE",
    "Pcm",
    "Source",
    "audio_seconds",
    "is_pipe",
    "read_audio",
    "read_blocks",
    "to_pcm",
]
