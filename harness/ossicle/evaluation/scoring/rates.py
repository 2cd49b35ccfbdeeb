"""Add verdicts up."""

from collections import Counter
from collections.abc import Sequence

from ossicle.evaluation.scoring.intervals import rate_interval, share_interval
from ossicle.evaluation.scoring.verdict import Verdict
from ossicle.results import NOTHING, Accuracy, Confusion, Rates


def _rates(hits: int, misses: int, false_accepts: int, hours: float) -> Rates:
    expected = hits + misses
    return Rates(
        expected=expected,
        misses=misses,
        false_accepts=false_accepts,
        miss_rate=misses / expected if expected else None,
        miss_rate_interval=share_interval(misses, expected) if expected else None,
        false_accepts_per_hour=false_accepts / hours if hours else None,
        false_accepts_per_hour_interval=rate_interval(false_accepts, hours) if hours else None,
    )


def accuracy(verdicts: Sequence[Verdict], hours: float) -> Accuracy:
    hits, misses, false_accepts = (sum(map(len, column)) for column in zip(*verdicts, strict=True))
    right = sum(verdict.right for verdict in verdicts)
    return Accuracy(
        **vars(_rates(hits, misses, false_accepts, hours)),
        clips=len(verdicts),
        clips_right=right,
        clip_accuracy=right / len(verdicts),
        clip_accuracy_interval=share_interval(right, len(verdicts)),
    )


def keyword_rates(
    verdicts: Sequence[Verdict], hours: float, keywords: Sequence[str]
) -> dict[str, Rates]:
    hits = Counter(word.keyword for verdict in verdicts for word, _ in verdict.hits)
    misses = Counter(word.keyword for verdict in verdicts for word in verdict.misses)
    wrong = Counter(heard.keyword for verdict in verdicts for heard in verdict.false_accepts)
    return {name: _rates(hits[name], misses[name], wrong[name], hours) for name in keywords}


def confusion(verdicts: Sequence[Verdict], keywords: Sequence[str]) -> tuple[Confusion, ...]:
    cells = Counter[tuple[str, str]]()
    for verdict in verdicts:
        pairs = verdict.hits if verdict.right else [*verdict.hits, *verdict.errors()]
        for word, heard in pairs or [(None, None)]:
            cells[word.keyword if word else NOTHING, heard.keyword if heard else NOTHING] += 1
    place = {name: index for index, name in enumerate([*keywords, NOTHING])}
    order = sorted(cells, key=lambda cell: (place[cell[0]], place[cell[1]]))
    return tuple(Confusion(*cell, cells[cell]) for cell in order)
