"""A corpus as training sees it: one array of features, and where each word and phoneme lies."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ossicle.corpus import Clip
from ossicle.engine.settings import BANDS
from ossicle.keywords.lexicon import SYMBOLS, VOWELS
from ossicle.training.align import END, ENDS_WORD, START, Alignment
from ossicle.training.prepare import alignments_of, degraded_features_of, features_of

Features = NDArray[np.int16]

ROOM_TONE_FRAMES = 12

_PAUSE_FRAMES = 3
_LONGEST_FRAMES = {"S": 12, "SH": 12, "Z": 10} | dict.fromkeys(("B", "D", "G"), 5)
_FINAL_LENGTHENING_FRAMES = 6
_UNDER_PEAK_NATS = 8.5
_OVER_FLOOR_NATS = 1.0
_LEAST_RISE_NATS = 1.0

_log = logging.getLogger(__name__)


class Word(NamedTuple):
    symbols: tuple[int, ...]
    edges: tuple[int, ...]  # the frame at which each phoneme starts, then the word's end


@dataclass(frozen=True, slots=True)
class Utterance:
    start: int
    end: int
    level: float  # ln of the words' mean power
    speaker: str | None
    words: tuple[Word, ...]
    room_tone: int  # where its quietest frames start


class Bank:
    """The frames of every corpus, end to end, and then again degraded."""

    def __init__(self) -> None:
        silence = np.zeros((2, BANDS), np.int16)
        self._parts: list[tuple[Features, Features]] = [(silence, silence)]
        self._length = 2

    def add(self, clips: Sequence[Clip], keep: Sequence[bool]) -> list[Utterance]:
        """Prepares all the clips, so that the cache serves any choice, and adds those to keep."""
        utterances, unfit = [], []
        both = zip(features_of(clips), degraded_features_of(clips), strict=True)
        prepared = zip(clips, both, alignments_of(clips), keep, strict=True)
        for clip, (frames, degraded), alignment, wanted in prepared:
            if wanted and len(alignment) and _stands_out(frames, alignment):
                utterances.append(_utterance(clip, frames, alignment, self._length))
                self._parts.append((frames, degraded))
                self._length += len(frames)
            elif wanted:
                unfit.append(clip.name)
        if unfit:
            _log.warning("%d clips do not fit their text, such as %s", len(unfit), unfit[0])
        return utterances

    def frames(self) -> Features:
        clean, degraded = zip(*self._parts, self._parts[0], strict=True)
        return np.concatenate([*clean, *degraded])


def _utterance(clip: Clip, frames: Features, alignment: Alignment, at: int) -> Utterance:
    power = np.exp(frames * np.float32(1 / 256)).sum(axis=1)
    rows = np.minimum(alignment, [64, len(frames) - 1, len(frames), 1]).tolist()
    energy = np.log(power)
    floor = np.sort(energy)[len(energy) // 10] + _OVER_FLOOR_NATS
    quiet = (energy < min(max(energy.max() - _UNDER_PEAK_NATS, floor), energy.max() - 4)).tolist()
    _trim_pauses(rows, quiet)
    words, first = [], 0
    for index, (_, _, end, ends_word) in enumerate(rows):
        if ends_word:
            phonemes, first = rows[first : index + 1], index + 1
            edges = (*(at + row[1] for row in phonemes), at + end)
            words.append(Word(tuple(row[0] for row in phonemes), edges))
    spoken = power[rows[0][1] : max(rows[-1][2], rows[0][1] + 1)]
    level = float(np.log(spoken.mean()))
    window = np.ones(min(ROOM_TONE_FRAMES, len(power)))
    room_tone = int(np.convolve(power, window, "valid").argmin())
    return Utterance(at, at + len(frames), level, clip.speaker, tuple(words), at + room_tone)


def _stands_out(frames: Features, alignment: Alignment) -> bool:
    """The aligner will also fit a word to silence, or to a click."""
    spoken = np.zeros(len(frames), np.bool_)
    spoken[alignment[0, START] : alignment[-1, END]] = True
    if alignment[:, ENDS_WORD].sum() > 1 or not 0 < spoken.sum() < len(frames) - 10:
        return True
    rise = np.sort(frames[spoken].mean(axis=0) - frames[~spoken].mean(axis=0))
    return bool(rise[-10:].mean() > 256 * _LEAST_RISE_NATS)


def _trim_pauses(rows: list[list[int]], quiet: list[bool]) -> None:
    """The aligner lets a phoneme beside a pause run far into it."""
    for index, row in enumerate(rows):
        longest = _LONGEST_FRAMES.get(SYMBOLS[row[0]], 18 if SYMBOLS[row[0]] in VOWELS else 8)
        if index == 0 or row[1] - rows[index - 1][2] >= _PAUSE_FRAMES:
            row[1] = max(row[1], row[2] - longest)
            while row[2] - row[1] > 2 and quiet[row[1]]:
                row[1] += 1
        if index == len(rows) - 1 or rows[index + 1][1] - row[2] >= _PAUSE_FRAMES:
            row[2] = min(row[2], row[1] + longest + _FINAL_LENGTHENING_FRAMES)
            while row[2] - row[1] > 2 and quiet[row[2] - 1]:
                row[2] -= 1
