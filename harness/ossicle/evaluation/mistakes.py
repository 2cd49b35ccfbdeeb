"""The worst mistakes, each with its audio and what the network made of it."""

import heapq
import io
import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

from ossicle.audio import SAMPLE_RATE, Pcm, read_audio
from ossicle.corpus import Clip
from ossicle.device import STEP_S, Device, Trace
from ossicle.evaluation.arguments import shown
from ossicle.evaluation.playing.take import Candidate, Take
from ossicle.evaluation.scoring.truth import Word
from ossicle.evaluation.scoring.verdict import Verdict
from ossicle.model import Model
from ossicle.results import Mistake

_MOST = 12
_EXCERPT_STEPS = 100
_HISTORY_STEPS = 75  # played before an excerpt, as the network remembers that far back
_STEP_SAMPLES = round(STEP_S * SAMPLE_RATE)


class _Error(NamedTuple):
    clip: Clip
    seconds: float
    word: Word | None
    heard: Candidate | None
    evidence: Candidate | None  # what was heard, or else the missed word's best near miss


def worst_mistakes(
    clips: Iterable[tuple[Clip, Take, Verdict]], device: Device, channel: int | None
) -> tuple[Mistake, ...]:
    """The surest false accepts and the furthest misses, in turn."""
    errors = [error for each in clips if not each[2].right for error in _errors(*each)]
    wrong = heapq.nlargest(_MOST, (error for error in errors if error.heard), key=_score)
    missed = heapq.nsmallest(_MOST, (error for error in errors if not error.heard), key=_score)
    worst = list(filter(None, chain.from_iterable(zip_longest(wrong, missed))))[:_MOST]
    return tuple(_mistake(error, device, channel) for error in worst)


def phoneme_matrix(trace: Trace, model: Model) -> NDArray[np.uint8]:
    """In the form of `Mistake.phonemes`."""
    log_probs = trace.log_probs_q8[model.delay_steps :, : len(model.symbols)]
    return np.clip(np.rint(log_probs / -16), 0, 255).astype(np.uint8)


def flac(pcm: Pcm) -> bytes:
    file = io.BytesIO()
    # With no sample at all, libsndfile writes no header.
    soundfile.write(file, pcm if len(pcm) else np.zeros(1, np.int16), SAMPLE_RATE, format="FLAC")
    return file.getvalue()


def _score(error: _Error) -> float:
    return error.evidence.score if error.evidence else -math.inf


def _errors(clip: Clip, take: Take, verdict: Verdict) -> Iterator[_Error]:
    times = [heard.emitted_s for heard in take.candidates]
    for word, heard in verdict.errors():
        evidence = heard
        if word and not heard:
            window = slice(bisect_left(times, word.opens_s), bisect_left(times, word.closes_s))
            near = (c for c in take.candidates[window] if c.keyword == word.keyword)
            evidence = max((c for c in near if not c.accepted), key=lambda c: c.score, default=None)
        yield _Error(clip, take.seconds, word, heard, evidence)


def _middle_s(error: _Error) -> float:
    if error.evidence:
        return (error.evidence.start_s + error.evidence.end_s) / 2
    assert error.word
    return (error.word.label.start + min(error.word.label.end, error.seconds)) / 2


def _text(error: _Error) -> str:
    if error.word:
        return error.word.label.text
    middle_s = _middle_s(error)
    labels = (span.text for span in error.clip.spans or () if span.start <= middle_s <= span.end)
    return next(labels, error.clip.text)


def _mistake(error: _Error, device: Device, channel: int | None) -> Mistake:
    latest = math.ceil(error.seconds / STEP_S) - _EXCERPT_STEPS
    first = max(0, min(round(_middle_s(error) / STEP_S) - _EXCERPT_STEPS // 2, latest))
    history = min(first, _HISTORY_STEPS)
    offset_s = error.clip.start or 0
    pcm = read_audio(
        error.clip.name,
        channel=channel,
        start=offset_s + (first - history) * STEP_S,
        end=offset_s + min(error.seconds, (first + _EXCERPT_STEPS) * STEP_S),
    )
    trace = device.decode([pcm], trace=True).trace
    assert trace is not None
    excerpt = pcm[history * _STEP_SAMPLES :][: _EXCERPT_STEPS * _STEP_SAMPLES]
    rows = slice(history, history + math.ceil(len(excerpt) / _STEP_SAMPLES))
    return Mistake(
        path=shown(error.clip.name),
        expected=error.word.keyword if error.word else None,
        heard=error.heard.keyword if error.heard else None,
        score=error.evidence.score if error.evidence else None,
        text=shown(_text(error)),
        start_s=round(offset_s + first * STEP_S, 6),
        flac=flac(excerpt),
        symbols=tuple(device.model.symbols),
        phonemes=phoneme_matrix(trace, device.model)[rows].tobytes(),
    )
