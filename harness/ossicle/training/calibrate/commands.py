"""The allowances of keywords that have an output of their own.

They give the fewest errors on lone words within a rate of false accepts in sentences. Only a dozen
candidates lie near any threshold, so each counts by degrees, and commands lean on each other.
"""

import logging
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ossicle.keywords import contains_sound
from ossicle.keywords.thresholds import Calibration
from ossicle.training.calibrate.heard import Candidate, Heard

Curves = NDArray[np.float64]  # [commands, allowances]

FALSE_PER_HOUR = 1.4  # all together; most of the sentences were trained on, and fire less

_WORD_WEIGHT = 3.0
_ALLOWANCES = np.arange(3, 24.1, 0.25)
# A trial shows costs up to twice its allowances, which must cover those above.
_TRIAL_ALLOWANCE, _TRIAL_SPREAD = 15.0, 5.0
_BLUR_NATS = 1.0
_PRICES = np.geomspace(0.002, 0.05, 100)  # the share of errors that a false accept an hour is worth
_OTHERS_WEIGHT = 0.125  # of other words and of noise, as in the Speech Commands test set
# No miss of a command with no recordings shows here. This is modelled on commands held out.
_UNRECORDED_MISSES = 0.1 + 0.45 * np.exp(-_ALLOWANCES / 7.5)

_log = logging.getLogger(__name__)


def fit_commands(
    start: Calibration,
    commands: Sequence[str],
    trained_texts: Container[str],
    lone: Heard,
    sentences: Heard,
    noise: Heard,
) -> Calibration:
    recorded = np.array([word in lone.texts for word in commands])
    shares = _shares(lone.texts, commands, trained_texts)

    def lone_stake(heard: Candidate) -> float:
        if heard.text not in commands:
            return shares[heard.text]
        return -shares[heard.text] * (heard.text == commands[heard.keyword])

    def false_stake(heard: Candidate) -> float:
        return (not contains_sound(heard.text, commands[heard.keyword])) / sentences.hours

    def curves(speech: Heard, trial: Calibration, stake: Callable[[Candidate], float]) -> Curves:
        return _curves(speech.candidates(commands, trial), stake, len(commands))

    def fit(base: float, more: NDArray[np.float64]) -> Calibration:
        each = dict(zip(commands, more.tolist(), strict=True))
        return replace(start, command_weight=_WORD_WEIGHT, command_allowance=base, commands=each)

    base, more = 0.0, np.zeros(len(commands))
    for _ in range(2):  # commands compete by what they have to spare, so a fit moves the candidates
        trial = fit(_TRIAL_ALLOWANCE, more.clip(-_TRIAL_SPREAD, _TRIAL_SPREAD))
        errors = curves(lone, trial, lone_stake)
        errors += curves(noise, trial, lambda _: _OTHERS_WEIGHT / len(noise.texts))
        errors[~recorded] += _UNRECORDED_MISSES / recorded.sum()
        allowances, per_hour = _best(errors, curves(sentences, trial, false_stake), recorded)
        base = float(np.sort(allowances[recorded])[recorded.sum() // 2])
        more = allowances - base
    if per_hour > FALSE_PER_HOUR:
        _log.warning(
            "the commands fire falsely %.1f times an hour, over the %.1f wanted:"
            " train for longer, or on more sentences",
            *(per_hour, FALSE_PER_HOUR),
        )
    return fit(base, more)


def _shares(
    texts: Sequence[str], commands: Sequence[str], trained_texts: Container[str]
) -> dict[str, float]:
    """What one clip of each text weighs. Other words that training never heard weigh as much as
    those that it did."""
    kinds = {text: "trained" if text in trained_texts else "unheard" for text in texts}
    kinds |= {text: "command" for text in kinds if text in commands}
    counts = Counter(kinds[text] for text in texts)
    other = _OTHERS_WEIGHT / max(1, len(counts) - 1)
    return {t: (1 if kind == "command" else other) / counts[kind] for t, kind in kinds.items()}


def _curves(
    candidates: Iterable[Candidate], stake: Callable[[Candidate], float], commands: int
) -> Curves:
    """The stakes of the candidates that each command would accept at each allowance."""
    curves = np.zeros((commands, len(_ALLOWANCES)))
    for heard in candidates:
        curves[heard.keyword] += stake(heard) / (
            1 + np.exp((heard.cost - _ALLOWANCES) / _BLUR_NATS)
        )
    return curves


def _best(
    errors: Curves, false: Curves, recorded: NDArray[np.bool_]
) -> tuple[NDArray[np.float64], float]:
    """Allowances, and their false accepts an hour, at the lowest price that keeps the rate."""
    errors, likely = errors.copy(), (false + false.mean(axis=0)) / 2
    errors[recorded] = (errors[recorded] + errors[recorded].mean(axis=0)) / 2
    for price in _PRICES:
        chosen = (errors + price * likely).argmin(axis=1)
        if (per_hour := likely[range(len(false)), chosen].sum()) <= FALSE_PER_HOUR:
            break
    return _ALLOWANCES[chosen], float(per_hour)
