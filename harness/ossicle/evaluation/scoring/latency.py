"""From the end of a word to its detection."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ossicle.corpus import Span
from ossicle.evaluation.playing.take import Candidate, Take
from ossicle.evaluation.scoring.verdict import Verdict
from ossicle.results import Latency, Percentiles

_SAME_WORD_S = 0.5  # an end by energy that is further from the decoder's is some other sound's


def word_end(heard: Candidate, label_s: float | None, energy_s: float | None) -> tuple[float, str]:
    """The best evidence of when the word ended, and its name."""
    if label_s is not None:
        return label_s, "label"
    if energy_s is not None and abs(energy_s - heard.end_s) <= _SAME_WORD_S:
        return energy_s, "energy"
    return heard.end_s, "decoder"


def latency(clips: Iterable[tuple[Take, Verdict | None]]) -> Latency:
    """Over the hits, or over every detection of a clip that has no labels."""
    hits: list[tuple[Candidate, float, str]] = []
    for take, verdict in clips:
        found = _found(take, verdict)
        energy_s = take.speech_end_s if len(found) == 1 else None
        hits += [(heard, *word_end(heard, label_s, energy_s)) for heard, label_s in found]
    look_ahead = [heard.emitted_s - end_s for heard, end_s, _ in hits]
    link = [heard.link_s for heard, _, _ in hits if heard.link_s is not None]
    compute = [heard.compute_s for heard, _, _ in hits if heard.compute_s is not None]
    total = list(map(sum, zip(look_ahead, link, compute, strict=True))) if link else []
    return Latency(
        hits=len(hits),
        total=_percentiles(total),
        look_ahead=_percentiles(look_ahead),
        link=_percentiles(link),
        compute=_percentiles(compute),
        word_ends=dict(sorted(Counter(source for _, _, source in hits).items())),
    )


def _found(take: Take, verdict: Verdict | None) -> list[tuple[Candidate, float | None]]:
    if verdict is None:
        return [(heard, None) for heard in take.detections]
    sharing = Counter(word.label for word, _ in verdict.hits)
    sharing.update(word.label for word in verdict.misses)
    return [
        (heard, word.label.end if sharing[word.label] == 1 and _has_end(word.label) else None)
        for word, heard in verdict.hits
    ]


def _has_end(label: Span) -> bool:
    return label.start < label.end < math.inf


def _percentiles(seconds: Sequence[float]) -> Percentiles | None:
    if not seconds:
        return None
    values = np.percentile(seconds, [50, 90, 95, 99, 100])
    return Percentiles(*(round(1000 * float(value), 3) for value in values))
