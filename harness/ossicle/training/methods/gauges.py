"""A model's accuracy on a corpus of single words, and its cost on the Cortex-M4."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ossicle import demo
from ossicle.audio import SAMPLE_RATE, Pcm, read_audio
from ossicle.corpus import Clip
from ossicle.device import Settings, open_device
from ossicle.engine.settings import STEP_SAMPLES
from ossicle.keywords import compile_keywords
from ossicle.keywords.replay import Replay
from ossicle.model import Model
from ossicle.profiling import stage_costs
from ossicle.training.prepare import read_clip

Listener = Callable[[Pcm], NDArray[np.int16]]  # samples to log-probabilities in Q8


class Words:
    """Clips in memory. One is right if it gives its own text, or nothing if that is no keyword."""

    def __init__(self, clips: Sequence[Clip], keywords: Sequence[str]) -> None:
        self._clips, self._keywords = [(clip.text, read_clip(clip)) for clip in clips], keywords

    def __len__(self) -> int:
        return len(self._clips)

    def errors(self, model: Model, listen: Listener, gain_db: float = 0) -> int:
        gain = 10 ** (gain_db / 20)
        quieter = (lambda pcm: listen(np.rint(pcm * gain).astype(np.int16))) if gain_db else listen
        return sum(
            heard != [text] * (text in self._keywords)
            for text, heard in self._heard(model, quieter)
        )

    def false_accepts(self, model: Model, listen: Listener) -> int:
        """For clips that hold no keyword."""
        return sum(len(heard) for _, heard in self._heard(model, listen))

    def _heard(self, model: Model, listen: Listener) -> list[tuple[str, list[str]]]:
        decode = Replay(compile_keywords(self._keywords, model), model.outputs)
        return [
            (text, [self._keywords[n] for n in decode(listen(pcm))[0]["keyword"]])
            for text, pcm in self._clips
        ]


def network_instructions(model: Model, speaker: bytes | None = None) -> float:
    """For one step of the network alone, counted in Renode."""
    with tempfile.TemporaryDirectory() as folder:
        model_file, profile = Path(folder, "model.oss"), Path(folder, "speaker")
        model.save(model_file)
        profile.write_bytes(speaker or b"")
        with open_device(
            Settings(model=model_file, speaker=profile if speaker else None)
        ) as device:
            per_second, _ = stage_costs(device, read_audio(demo.SPEECH)[:SAMPLE_RATE])["network"]
    return per_second * STEP_SAMPLES / SAMPLE_RATE
