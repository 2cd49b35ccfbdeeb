"""What one run would have scored at every sensitivity, worked out from its near misses."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

from ossicle.evaluation.playing.take import Candidate
from ossicle.evaluation.scoring.intervals import rate_interval
from ossicle.evaluation.scoring.truth import Truth
from ossicle.evaluation.scoring.verdict import judge
from ossicle.results import DetPoint, Recommendation

_STEPS = 100
_ROUNDING = 1e-9


class _Scale:
    """The sensitivities of the curve. A candidate's level is the first that its score passes."""

    def __init__(self, used: float, own: Mapping[str, float]) -> None:
        self.sensitivities = sorted({step / _STEPS for step in range(_STEPS + 1)} | {used})
        self.never = len(self.sensitivities)
        self._own = own

    def level(self, heard: Candidate) -> int:
        needed = 1 - heard.score - _ROUNDING
        if heard.keyword in self._own:
            return 0 if self._own[heard.keyword] >= needed else self.never
        return bisect_left(self.sensitivities, needed)


def det_curve(
    clips: Iterable[tuple[Truth, Sequence[Candidate]]],
    hours: float,
    sensitivity: float,
    own: Mapping[str, float] | None = None,
) -> tuple[DetPoint, ...]:
    """Keywords in `own` have a sensitivity of their own, so they do not move."""
    scale = _Scale(sensitivity, own or {})
    # Each holds the change at a level from the level before.
    misses, false_accepts, right = ([0] * scale.never for _ in range(3))
    count = expected = 0
    for truth, candidates in clips:
        count, expected = count + 1, expected + len(truth.words)
        before = (0, 0, False)
        for level, missed, wrong in _errors_by_level(truth, candidates, scale):
            now = (missed, wrong, not missed and not wrong)
            for changes, new, old in zip((misses, false_accepts, right), now, before, strict=True):
                changes[level] += new - old
            before = now
    totals = zip(scale.sensitivities, *map(accumulate, (misses, false_accepts, right)), strict=True)
    return tuple(
        DetPoint(
            sensitivity=at,
            miss_rate=missed / expected if expected else None,
            false_accepts_per_hour=wrong / hours if hours else None,
            clip_accuracy=good / count,
        )
        for at, missed, wrong, good in totals
    )


def _errors_by_level(
    truth: Truth, candidates: Sequence[Candidate], scale: _Scale
) -> Iterator[tuple[int, int, int]]:
    """Misses and false accepts at level 0 and at each level that accepts something more."""
    levels = [scale.level(heard) for heard in candidates]
    if 0 not in levels:
        yield 0, len(truth.words), 0
    for level in sorted(set(levels) - {scale.never}):
        verdict = judge(truth, _accepted(candidates, levels, level))
        yield level, len(verdict.misses), len(verdict.false_accepts)


def _accepted(
    candidates: Sequence[Candidate], levels: Sequence[int], level: int
) -> Iterator[Candidate]:
    """As the decoder: once speech is accepted, further readings of it are not."""
    decided_s = -math.inf
    for heard, needed in zip(candidates, levels, strict=True):
        if heard.start_s < decided_s:
            decided_s = heard.end_s
        elif needed <= level:
            decided_s = heard.end_s
            yield heard


def recommend(
    curve: Sequence[DetPoint], hours: float, wanted_per_hour: float, used: float
) -> Recommendation | None:
    """Of the points within the wanted rate, the one with the fewest misses."""
    if not curve or not hours:
        return None

    def rank(point: DetPoint) -> tuple[float, ...]:
        if point.miss_rate is None:  # no keyword was said: the most sensitive would miss least
            return (-point.sensitivity,)
        return point.miss_rate, point.false_accepts_per_hour or 0, abs(point.sensitivity - used)

    within = [point for point in curve if (point.false_accepts_per_hour or 0) <= wanted_per_hour]
    if not within:
        return Recommendation(wanted_per_hour, None, proven=False)
    best = min(within, key=rank)
    _, most = rate_interval(round((best.false_accepts_per_hour or 0) * hours), hours)
    return Recommendation(wanted_per_hour, best, proven=most <= wanted_per_hour)
