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
_QUIET_STEPS = 96  # after each clip, in which the decoder forgets its talk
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
        quiet = np.full((_QUIET_STEPS, model.outputs), -32 * 256, np.int16)
        quiet[:, [0, len(model.symbols)]] = 0  # blank and "none"
        self._model, self._ends = model, np.cumsum([len(quiet) + len(rows) for rows in matrices])
        self._rows = np.concatenate([*(part for rows in matrices for part in (rows, quiet)), quiet])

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


def hear(model: Model, clips: Sequence[Clip], degraded_too: bool = False) -> Heard:
    """With `degraded_too`, each clip is also heard with a room's echoes or clipping."""
    log_probs, texts, matrices = Recogniser(model).log_probs, [], []
    for clip in clips:
        pcm = read_clip(clip)
        for each in (pcm, degraded(pcm)) if degraded_too else (pcm,):
            texts.append(clip.text)
            matrices.append(log_probs(each))
    return Heard(model, texts, matrices)


def hear_noises(model: Model) -> Heard:
    """Synthetic sounds that are no speech."""
    made = (made_noise.events(_SOUNDS_IN_EACH, seed) for seed in range(1, _NOISE_CLIPS + 1))
    return Heard(model, [""] * _NOISE_CLIPS, list(map(Recogniser(model).log_probs, made)))
