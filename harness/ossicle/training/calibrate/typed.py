"""The rule that gives any other keyword its allowance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np

from ossicle.keywords import contains_sound, spell, spoken_words
from ossicle.keywords.lexicon import PHONEMES, in_dictionary
from ossicle.keywords.thresholds import Calibration, length_class
from ossicle.training.calibrate.heard import Heard

_FALSE_PER_HOUR = (1.5, 0.1, 0.1)  # each, by length class
_TRIAL_PHRASES = 400
_TRIAL_ALLOWANCE = 15.0  # near misses then show costs up to twice this
# Sentences hold few lone words. Past this, a held-out word gains fewer hits than wrong words.
_MOST_IF_SHORT = (3.0, 2.4)


def fit_typed(start: Calibration, sentences: Heard) -> Calibration:
    """Regresses, on a phrase's sounds, the cost at which made-up phrases start to fire falsely."""
    fixed = (_TRIAL_ALLOWANCE, 0)
    trial = replace(start, least=fixed, most=fixed, most_if_short=fixed)
    rows, limits = [], []
    for phrase in _made_up_phrases(sentences.texts):
        spelling = spell(phrase)
        heard = sentences.candidates([phrase], trial)
        false = (each.cost for each in heard if not contains_sound(each.text, phrase))
        allowed = int(_FALSE_PER_HOUR[length_class(spelling)] * sentences.hours)
        limits.append(next(islice(false, allowed, None), 2 * _TRIAL_ALLOWANCE))
        counts = [spelling.shortest.count(sound) for sound in PHONEMES]
        rows.append([*np.eye(3)[length_class(spelling)], sum(counts), *counts])
    x = np.array(rows)
    ridge = np.diag([0.01] * 4 + [10.0] * len(PHONEMES))
    fit = np.linalg.solve(x.T @ x + ridge, x.T @ np.array(limits)).round(2).tolist()
    sounds = dict(zip(PHONEMES, fit[4:], strict=True))
    return replace(
        start, bases=tuple(fit[:3]), per_sound=fit[3], sounds=sounds, most_if_short=_MOST_IF_SHORT
    )


def _made_up_phrases(texts: Sequence[str]) -> list[str]:
    counts = Counter(word for text in texts for word in spoken_words(text))
    words = [word for word, count in counts.items() if 1 < count < 200 and in_dictionary(word)]
    rng = Random(0)
    drawn = (" ".join(rng.choices(words, k=rng.randint(1, 2))) for _ in range(2 * _TRIAL_PHRASES))
    return [phrase for phrase in drawn if len(spell(phrase).shortest) <= 10][:_TRIAL_PHRASES]
