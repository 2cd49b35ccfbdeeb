"""Two-sided 95% confidence intervals."""

import functools
import math
from statistics import NormalDist

import numpy as np

from ossicle.results import Interval

_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)


def share_interval(count: int, total: int) -> Interval:
    """Wilson's score interval."""
    centre = count + _Z**2 / 2
    spread = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (total + _Z**2) for sign in (-1, 1))
    return (low if count else 0.0, high if count < total else 1.0)


def rate_interval(count: int, hours: float) -> Interval:
    """Garwood's exact interval for a Poisson count, per hour."""
    low = _mean_at_which(count - 1, 1 - _TAIL) if count else 0.0
    return (low / hours, _mean_at_which(count, _TAIL) / hours)


@functools.cache
def _mean_at_which(count: int, chance: float) -> float:
    """The Poisson mean under which `count` events or fewer have that chance."""
    reach = 12 * math.sqrt(count) + 12
    counts = np.arange(max(0, int(count - 2 * reach)), count + 1)
    log_factorials = np.array([math.lgamma(each + 1) for each in counts])
    low, high = max(0.0, count - reach), count + reach
    for _ in range(45):
        mean = (low + high) / 2
        too_low = np.exp(counts * math.log(mean) - mean - log_factorials).sum() > chance
        low, high = (mean, high) if too_low else (low, mean)
    return mean
