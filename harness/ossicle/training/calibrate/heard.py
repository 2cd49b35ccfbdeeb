"""The network's output for some clips, kept so that the decoder can try many settings on it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ossicle.corpus import Clip
from ossicle.engine import Recogniser
from ossicle.engine.settings import SAMPLE_RATE_HZ, STEP_SAMPLES
from ossicle.keywords import compile_keywords, spell
from ossicle.keywords.replay import Replay
from ossicle.keywords.thresholds import Calibration
from ossicle.model import Model
from ossicle.training import made_noise
from ossicle.training.degrade import degraded
from ossicle.training.prepare import read_clip

_STEPS_PER_HOUR = 3600 * SAMPLE_RATE_HZ / STEP_SAMPLES
_NOISE_CLIPS, _SOUNDS_IN_EACH = 600, 3


class Candidate(NamedTuple):
    keyword: int
    cost: float  # in nats; it fires if that is within its allowance
    text: str  # that was really said


class Heard:
    def __init__(
        self, model: Model, texts: Sequence[str], matrices: Sequence[NDArray[np.int16]]
    ) -> None:
        self.texts = texts
        self.hours = sum(len(rows) - model.flush_steps for rows in matrices) / _STEPS_PER_HOUR
        self._model, self._ends = model, np.cumsum([len(rows) for rows in matrices])
        self._rows = np.concatenate([np.empty((0, model.outputs), np.int16), *matrices])

    def candidates(self, keywords: Sequence[str], calibration: Calibration) -> Iterator[Candidate]:
        """Each clip's best, the best of all first. They cost up to twice their allowance."""
        model = replace(self._model, notes={"calibration": asdict(calibration)})
        decode = Replay(compile_keywords(keywords, model, near_misses=True), model.outputs)
        found, _ = decode(self._rows)
        rules = [calibration.rule(spell(keyword), model.words) for keyword in keywords]
        allowances = np.array([rule.allowance for rule in rules])[found["keyword"]]
        spares = allowances * found["margin"] / 256
        clips = np.searchsorted(self._ends, found["end"], "right")
        order = np.argsort(-spares, kind="stable")
        for n in order[np.sort(np.unique(clips[order], return_index=True)[1])]:
            yield Candidate(found["keyword"][n], allowances[n] - spares[n], self.texts[clips[n]])


def hear(model: Model, clips: Sequence[Clip]) -> Heard:
    matrices = list(map(Recogniser(model).log_probs, map(read_clip, clips)))
    return Heard(model, [clip.text for clip in clips], matrices)


def hear_in_rooms_too(model: Model, clips: Sequence[Clip]) -> Heard:
    """Each clip twice: as it is, and with a room's echoes or clipping."""
    both = (each for pcm in map(read_clip, clips) for each in (pcm, degraded(pcm)))
    matrices = list(map(Recogniser(model).log_probs, both))
    return Heard(model, [clip.text for clip in clips for _ in range(2)], matrices)


def hear_noises(model: Model) -> Heard:
    """Synthetic sounds that are no speech."""
    made = (made_noise.events(_SOUNDS_IN_EACH, seed) for seed in range(1, _NOISE_CLIPS + 1))
    return Heard(model, [""] * _NOISE_CLIPS, list(map(Recogniser(model).log_probs, made)))
