"""Turn takes into the results value."""

from collections.abc import Sequence
from dataclasses import replace

from ossicle.corpus import Clip
from ossicle.device import Device, Settings
from ossicle.evaluation import cost
from ossicle.evaluation.arguments import shown
from ossicle.evaluation.playing.take import Take
from ossicle.evaluation.scoring import rates
from ossicle.evaluation.scoring.det import det_curve, recommend
from ossicle.evaluation.scoring.latency import latency
from ossicle.evaluation.scoring.truth import Truth
from ossicle.evaluation.scoring.verdict import Verdict
from ossicle.footprint import measure_footprint
from ossicle.keywords import spell
from ossicle.results import Accuracy, ClipResult, Heard, Provenance, Results, Run


def hours(takes: Sequence[Take]) -> float:
    return sum(take.seconds for take in takes) / 3600


def measured(
    device: Device,
    clips: Sequence[Clip],
    takes: Sequence[Take],
    verdicts: Sequence[Verdict | None],
    stream_seconds: float,
    provenance: Provenance,
) -> Results:
    """All that needs no labels, and each clip's verdict if it has one."""
    info = device.info
    footprint = measure_footprint(info.elf) if info.elf else None
    return Results(
        accuracy=Accuracy(),
        cost=cost.cost(takes, info),
        memory=cost.memory(takes, footprint),
        run=Run(
            target=info.target,
            elf=shown(str(info.elf)) if info.elf else None,
            audio_seconds=round(sum(take.seconds for take in takes), 6),
            stream_seconds=stream_seconds,
            link_retries=sum(take.link_retries for take in takes),
        ),
        latency=latency(zip(takes, verdicts, strict=True)),
        provenance=provenance,
        timeline=cost.timeline(takes),
        footprint=footprint,
        clips=tuple(map(_clip_result, clips, takes, verdicts)),
    )


def scored(
    results: Results,
    settings: Settings,
    truths: Sequence[Truth],
    takes: Sequence[Take],
    verdicts: Sequence[Verdict],
    wanted_per_hour: float,
) -> Results:
    """The results, with what the labels add."""
    names, length = results.provenance.keywords, hours(takes)
    spellings = map(spell, settings.keywords)
    own = {each.name: each.sensitivity for each in spellings if each.sensitivity is not None}
    candidates = zip(truths, (take.candidates for take in takes), strict=True)
    det = det_curve(candidates, length, settings.sensitivity, own) if settings.near_misses else ()
    return replace(
        results,
        accuracy=rates.accuracy(verdicts, length),
        keywords=rates.keyword_rates(verdicts, length, names),
        confusion=rates.confusion(verdicts, names),
        det=det,
        recommendation=recommend(det, length, wanted_per_hour, settings.sensitivity),
    )


def _clip_result(clip: Clip, take: Take, verdict: Verdict | None) -> ClipResult:
    heard = tuple(
        Heard(c.keyword, c.start_s, c.end_s, c.emitted_s, c.score) for c in take.detections
    )
    played = (shown(clip.name), take.seconds, take.checksum, heard, clip.start or 0.0)
    if verdict is None:
        return ClipResult(*played)
    words = sorted([*(word for word, _ in verdict.hits), *verdict.misses], key=lambda w: w.opens_s)
    return ClipResult(
        *played,
        text=shown(clip.text),
        speaker=clip.speaker and shown(clip.speaker),
        expected=tuple(word.keyword for word in words),
        right=verdict.right,
        misses=len(verdict.misses),
        false_accepts=len(verdict.false_accepts),
    )
