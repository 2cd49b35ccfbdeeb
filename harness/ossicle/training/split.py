"""Which clips of a corpus train a model, and which set its thresholds."""

import zlib
from dataclasses import replace
from pathlib import Path

from ossicle.corpus import Clip, read_corpus

_TUNING_SPEAKERS_PERCENT = 8
_LABEL_MARGIN_S = 0.2


def usable_clips(corpus: Path) -> list[Clip]:
    """All but those in the corpus's testing_list.txt. Each label of a recording is a clip."""
    reserved = _listed(corpus / "testing_list.txt")
    return [
        part
        for clip in read_corpus(corpus)
        if _short_name(clip) not in reserved
        for part in _labelled_parts(clip)
    ]


def for_tuning(corpus: Path, clips: list[Clip]) -> list[bool]:
    """True for clips in validation_list.txt or, with no such list, for one speaker in twelve."""
    if listed := _listed(corpus / "validation_list.txt"):
        return [_short_name(clip) in listed for clip in clips]
    voices = [clip.speaker or f"{clip.path.name} {clip.start}" for clip in clips]
    held = [zlib.crc32(voice.encode()) % 100 < _TUNING_SPEAKERS_PERCENT for voice in voices]
    return held if 2 * sum(held) < len(held) else [False] * len(held)


def _labelled_parts(clip: Clip) -> list[Clip]:
    if not clip.spans:
        return [clip]
    margin = _LABEL_MARGIN_S
    return [
        replace(clip, text=s.text, start=max(s.start - margin, 0), end=s.end + margin, spans=None)
        for s in clip.spans
        if s.end > s.start
    ]


def _listed(path: Path) -> set[str]:
    return set(path.read_text(encoding="utf-8-sig").split()) if path.is_file() else set()


def _short_name(clip: Clip) -> str:
    return "/".join(clip.path.parts[-2:])
