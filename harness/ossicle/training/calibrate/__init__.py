"""Sets a model's default thresholds, by running the firmware's decoder on tuning speech."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from random import Random

from ossicle.corpus import Clip
from ossicle.keywords.thresholds import LONG_WORD, SHORT_WORD, Calibration
from ossicle.model import FloatModel, quantise
from ossicle.training.calibrate.commands import fit_commands
from ossicle.training.calibrate.heard import hear, hear_noises
from ossicle.training.calibrate.typed import fit_typed

_SENTENCES = 6000  # the tuning speakers', topped up with training ones
_LEAST_HOURS, _LEAST_COMMANDS = 1.0, 200
_TALK_COST = 5.0  # more removes few further false accepts, and adds misses after talk

_log = logging.getLogger(__name__)


def calibrated(
    weights: FloatModel, tuning: Sequence[Clip], trained: Sequence[Clip], typed: bool = True
) -> FloatModel:
    """With too little speech to judge by, the model keeps the thresholds that it has."""
    model, calibration = quantise(weights), Calibration.of(weights.notes)
    held, seen = ([c for c in clips if len(c.text.split()) > 2] for clips in (tuning, trained))
    more = Random(0).sample(seen, max(0, min(len(seen), _SENTENCES - len(held))))
    sentences = hear(model, [*held, *more])
    if sentences.hours < _LEAST_HOURS or SHORT_WORD not in model.words:
        _log.warning("under an hour of sentences: the thresholds stay as they were")
    else:
        calibration = replace(calibration, curved=True, talk_cost=_TALK_COST)
        commands = [word for word in model.words if word not in (SHORT_WORD, LONG_WORD)]
        lone = [clip for clip in tuning if len(clip.text.split()) in (1, 2)]
        if sum(clip.text in commands for clip in lone) >= _LEAST_COMMANDS:
            speech = (hear(model, lone, degraded_too=True), sentences, hear_noises(model))
            calibration = fit_commands(calibration, commands, {c.text for c in trained}, *speech)
        if typed:
            calibration = fit_typed(calibration, sentences)
    return replace(weights, notes=weights.notes | {"calibration": asdict(calibration)})
