"""Sets a model's default thresholds, by running the firmware's decoder on tuning speech."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain, islice
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ossicle.corpus import Clip
from ossicle.engine import Recogniser
from ossicle.engine.settings import SAMPLE_RATE_HZ, STEP_SAMPLES
from ossicle.keywords import compile_keywords, contains_sound, spell, spoken_words
from ossicle.keywords.lexicon import PHONEMES, in_dictionary
from ossicle.keywords.replay import Replay
from ossicle.keywords.thresholds import LONG_WORD, SHORT_WORD, Calibration, length_class
from ossicle.model import Model
from ossicle.training import made_noise
from ossicle.training.prepare import read_clip

_STEPS_PER_HOUR = 3600 * SAMPLE_RATE_HZ / STEP_SAMPLES
_SENTENCES = 4000  # the tuning speakers', topped up with training ones
_LEAST_HOURS, _LEAST_COMMANDS = 1.0, 200
_COMMANDS_FALSE_PER_HOUR = 1.7  # all together
_UNRECORDED_FALSE_PER_HOUR = 0.4  # each
_ERRORS_PER_FALSE_AN_HOUR = 0.003  # what a lower rate is worth
_OTHER_WORDS_WEIGHT = 0.125  # beside the commands, as in the Speech Commands test set
_UNRECORDED_SHARE = 0.002  # of other words, that may be taken for a command with no recordings
_TYPED_FALSE_PER_HOUR = (1.5, 0.1, 0.1)  # each, by length class
_NOISE_CLIPS, _SOUNDS_IN_EACH = 600, 3
_TRIAL_PHRASES = 400
_TRIAL_ALLOWANCE = 15.0  # near misses then show costs up to twice this

_log = logging.getLogger(__name__)


class _Speech:
    """The network's output for some clips, end to end."""

    def __init__(self, model: Model, clips: Sequence[Clip], noises: int = 0) -> None:
        """`noises` clips of synthetic sounds that are no speech follow them."""
        made = (made_noise.events(_SOUNDS_IN_EACH, seed) for seed in range(1, noises + 1))
        matrices = list(map(Recogniser(model).log_probs, chain(map(read_clip, clips), made)))
        self.texts = [clip.text for clip in clips] + [""] * noises
        self.hours = sum(len(rows) - model.flush_steps for rows in matrices) / _STEPS_PER_HOUR
        self._model, self._ends = model, np.cumsum([len(rows) for rows in matrices])
        self._rows = np.concatenate([np.empty((0, model.outputs), np.int16), *matrices])

    def decode(
        self, keywords: Sequence[str], calibration: Calibration, near_misses: bool = False
    ) -> tuple[NDArray[Any], NDArray[np.intp]]:
        """The detections, and the clip of each."""
        model = replace(self._model, notes={"calibration": asdict(calibration)})
        compiled = compile_keywords(keywords, model, near_misses=near_misses)
        found, _ = Replay(compiled, model.outputs)(self._rows)
        return found, np.searchsorted(self._ends, found["end"], "right")


def calibrate(model: Model, tuning: Sequence[Clip], trained: Sequence[Clip]) -> Calibration:
    """With too little speech to judge by, the model keeps the thresholds that it has."""
    calibration = Calibration.of(model.notes)
    held, seen = ([c for c in clips if len(c.text.split()) > 2] for clips in (tuning, trained))
    more = Random(0).sample(seen, max(0, min(len(seen), _SENTENCES - len(held))))
    sentences = _Speech(model, [*held, *more])
    if sentences.hours < _LEAST_HOURS or SHORT_WORD not in model.words:
        _log.warning("under an hour of sentences: the thresholds stay as they were")
        return calibration
    commands = [word for word in model.words if word not in (SHORT_WORD, LONG_WORD)]
    lone = _Speech(model, [clip for clip in tuning if len(clip.text.split()) in (1, 2)])
    if sum(text in commands for text in lone.texts) >= _LEAST_COMMANDS:
        calibration = _fit_commands(
            calibration, commands, lone, sentences, _Speech(model, [], _NOISE_CLIPS)
        )
    return _fit_typed(calibration, sentences)


def _fit_commands(
    start: Calibration, commands: list[str], lone: _Speech, sentences: _Speech, noise: _Speech
) -> Calibration:
    """The fewest errors on lone words, within the rate of false accepts in sentences."""
    wanted = np.array([commands.index(t) if t in commands else -1 for t in lone.texts])

    def false_accepts(speech: _Speech, trial: Calibration) -> list[str]:
        found, clips = speech.decode(commands, trial)
        heard = zip((commands[index] for index in found["keyword"]), clips, strict=True)
        return [word for word, clip in heard if not contains_sound(speech.texts[clip], word)]

    def errors(trial: Calibration) -> float:
        per_hour = len(false_accepts(sentences, trial)) / sentences.hours
        if per_hour > _COMMANDS_FALSE_PER_HOUR:
            return np.inf
        found, clips = lone.decode(commands, trial)
        heard = np.full(len(wanted), -1)
        heard[clips] = np.where(np.bincount(clips)[clips] > 1, -2, found["keyword"].astype(int))
        wrong, other = heard != wanted, wanted < 0
        others_wrong = wrong[other].sum() / max(1, other.sum())
        share = wrong[~other].mean() + _OTHER_WORDS_WEIGHT * others_wrong
        in_noise = len(false_accepts(noise, trial)) / len(noise.texts)
        return float(share + _OTHER_WORDS_WEIGHT * in_noise + _ERRORS_PER_FALSE_AN_HOUR * per_hour)

    trials = (
        replace(start, command_weight=weight, command_allowance=allowance / 2, commands={})
        for weight in (1.0, 2.0, 3.0)
        for allowance in range(2, 20)
    )
    best = min(trials, key=errors)
    for word in (word for word in commands if word in lone.texts):
        best = min((_with_more(best, word, more) for more in (0, -2, 2, 4)), key=errors)
    # A command with no recordings scores low when it is said, and no miss can show that here.
    for word in (word for word in commands if word not in lone.texts):
        for more in (0.5 * n for n in range(1, 17)):
            trial = _with_more(best, word, more)
            if (
                false_accepts(noise, trial).count(word)
                > _UNRECORDED_SHARE * _NOISE_CLIPS * _SOUNDS_IN_EACH
                or false_accepts(lone, trial).count(word) > _UNRECORDED_SHARE * len(lone.texts)
                or false_accepts(sentences, trial).count(word)
                > _UNRECORDED_FALSE_PER_HOUR * sentences.hours
            ):
                break
            best = trial
    return best


def _with_more(calibration: Calibration, command: str, nats: float) -> Calibration:
    return replace(calibration, commands={**calibration.commands, command: nats})


def _fit_typed(start: Calibration, sentences: _Speech) -> Calibration:
    """Regresses, on a phrase's sounds, the cost at which made-up phrases start to fire falsely."""
    trial = replace(start, least=(_TRIAL_ALLOWANCE, 0), most=(_TRIAL_ALLOWANCE, 0))
    rows, limits = [], []
    for phrase in _made_up_phrases(sentences.texts):
        spelling = spell(phrase)
        found, clips = sentences.decode([phrase], trial, near_misses=True)
        false = (
            _TRIAL_ALLOWANCE * (1 - found["margin"][index] / 256)
            for index in np.argsort(-found["margin"], kind="stable")
            if not contains_sound(sentences.texts[clips[index]], phrase)
        )
        allowed = int(_TYPED_FALSE_PER_HOUR[length_class(spelling)] * sentences.hours)
        limits.append(next(islice(false, allowed, None), 2 * _TRIAL_ALLOWANCE))
        counts = [spelling.shortest.count(sound) for sound in PHONEMES]
        rows.append([*np.eye(3)[length_class(spelling)], sum(counts), *counts])
    x = np.array(rows)
    ridge = np.diag([0.01] * 4 + [10.0] * len(PHONEMES))
    fit = np.linalg.solve(x.T @ x + ridge, x.T @ np.array(limits)).round(2).tolist()
    sounds = dict(zip(PHONEMES, fit[4:], strict=True))
    return replace(start, bases=tuple(fit[:3]), per_sound=fit[3], sounds=sounds)


def _made_up_phrases(texts: Sequence[str]) -> list[str]:
    counts = Counter(word for text in texts for word in spoken_words(text))
    words = [word for word, count in counts.items() if 1 < count < 200 and in_dictionary(word)]
    rng = Random(0)
    drawn = (" ".join(rng.choices(words, k=rng.randint(1, 2))) for _ in range(2 * _TRIAL_PHRASES))
    return [phrase for phrase in drawn if len(spell(phrase).shortest) <= 10][:_TRIAL_PHRASES]
