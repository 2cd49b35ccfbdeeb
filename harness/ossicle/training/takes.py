"""The pieces of speech that batches are made of: whole words or sentences, cuts and splices.

Typed keywords are said alone and slowly, and most corpora hold neither. Cuts and splices make
such words from what there is, with near misses of the commands among them.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from random import Random
from typing import NamedTuple

from ossicle.keywords.lexicon import SYMBOLS, VOWELS
from ossicle.training.speech import Utterance, Word

Sounds = tuple[int, ...]
Commands = dict[Sounds, int]  # the word output of each pronunciation
VOWEL_SYMBOLS = frozenset(SYMBOLS.index(vowel) for vowel in VOWELS)

_R = SYMBOLS.index("R")
_PAUSE_FRAMES = 4
_LONGEST_FRAMES = 170
_CUT_SHARES = (8, 30, 62)  # unrecorded commands, near misses, any word
_SET_OFF_IN_WHOLES = 0.15
_COMMANDS_IN_SPLICES = 0.35


class Piece(NamedTuple):
    start: int  # in the bank
    end: int
    frames: int  # that it is stretched to
    level: float


class Take(NamedTuple):
    pieces: list[Piece]
    words: list[tuple[int, int, Sounds]]  # start and end within the take
    frames: int


class _Run(NamedTuple):
    """Some phonemes of a word."""

    word: Word
    first: int
    last: int
    level: float


Maker = Callable[[Random, int], Take | None]  # given the frames that there is room for


def wholes(utterances: Sequence[Utterance]) -> Maker:
    """Runs of words as they were said, with some of the quiet around them."""
    places = [(u, i) for u in utterances for i in range(0, len(u.words), 3)]

    # A short word set off by pauses is rare in sentences, and is where false accepts come from.
    set_off = [
        (u, i)
        for u in utterances
        for i, word in enumerate(u.words)
        if len(u.words) > 3 and len(word.symbols) <= 5 and _pauses_beside(u, i) == 2
    ]

    def make(rng: Random, room: int) -> Take | None:
        rare = set_off and rng.random() < _SET_OFF_IN_WHOLES
        utterance, first = rng.choice(set_off if rare else places)
        margin = rng.choice([12, 12, 50])  # frames; the longer brings clicks and breaths
        words, stretch = utterance.words, rng.triangular(0.85, 1.3, 1.0)
        if len(words) > 3:
            first = max(0, first - rng.randrange(3))
        before = words[first - 1].edges[-1] if first else utterance.start
        start = max(before, words[first].edges[0] - rng.randint(2, margin))
        limit, last = start + min(room, _LONGEST_FRAMES) / stretch, first
        while last < len(words) and words[last].edges[-1] <= limit:
            last += 1
        if last == first:
            return None
        after = words[last].edges[0] if last < len(words) else utterance.end
        end = min(after, words[last - 1].edges[-1] + rng.randint(3, margin), int(limit))
        frames = max(1, int((end - start) * stretch))
        placed = [
            (
                round((w.edges[0] - start) * stretch),
                round((w.edges[-1] - start) * stretch),
                w.symbols,
            )
            for w in words[first:last]
        ]
        return Take([Piece(start, end, frames, utterance.level)], placed, frames)

    return make


def cuts(utterances: Sequence[Utterance], commands: Commands, unrecorded: Commands) -> Maker:
    """One or two clearly said words out of a sentence, slowed."""
    by_sound: dict[Sounds, list[tuple[Utterance, int]]] = defaultdict(list)
    for utterance in utterances:
        for index, word in enumerate(utterance.words):
            if word.edges[-1] - word.edges[0] >= max(10, 3.5 * len(word.symbols)):
                by_sound[word.symbols] += [(utterance, index)] * 3 ** _pauses_beside(
                    utterance, index
                )
    # A common word is drawn more often than a rare one, but far from in proportion.
    pools = [places for places in by_sound.values() for _ in range(round(len(places) ** 0.6))]
    wanted = [by_sound[sound] for sound in unrecorded if len(by_sound.get(sound, ())) >= 5]
    near = [p for p in pools if _near_miss(p[0][0].words[p[0][1]].symbols, tuple(commands))]

    def make(rng: Random, room: int) -> Take | None:
        if not pools:
            return None
        [chosen] = rng.choices([wanted or pools, near or pools, pools], _CUT_SHARES)
        utterance, index = rng.choice(rng.choice(chosen))
        first = index - (index > 0 and chosen is pools and rng.random() < 0.35)
        words = utterance.words[first : index + 1]
        runs = [[_Run(word, 0, len(word.symbols), utterance.level)] for word in words]
        slowest = 1.9 - 0.2 * _pauses_beside(utterance, index)
        return _stretched(runs, rng.uniform(slowest - 0.7, slowest), room)

    return make


def splices(utterances: Sequence[Utterance], commands: Commands, unrecorded: Commands) -> Maker:
    """A new syllable: one word's vowel, with or without its onset, and another's coda."""
    heads: dict[str, dict[Sounds, list[_Run]]] = defaultdict(lambda: defaultdict(list))
    tails: dict[str, dict[Sounds, list[_Run]]] = defaultdict(lambda: defaultdict(list))
    for utterance in utterances:
        speaker = utterance.speaker or str(utterance.start)
        for word in utterance.words:
            vowels = [i for i, symbol in enumerate(word.symbols) if symbol in VOWEL_SYMBOLS]
            if len(vowels) != 1 or word.edges[vowels[0] + 1] - word.edges[vowels[0]] < 5:
                continue
            after, length = vowels[0] + 1, len(word.symbols)
            if word.symbols[after : after + 1] == (_R,):  # which colours the vowel
                continue
            for first in {0, vowels[0]}:
                run = _Run(word, first, after, utterance.level)
                heads[speaker][word.symbols[first:after]].append(run)
            for last in {after + 1, length} if after < length else ():
                run = _Run(word, after, last, utterance.level)
                tails[speaker][word.symbols[after:last]].append(run)
    speakers = [(list(heads[s].values()), list(tails[s].values())) for s in heads if tails[s]]
    wanted = [
        pairs
        for output in sorted(set(unrecorded.values()))
        if (
            pairs := [
                (heads[s][sound[:cut]], tails[s][sound[cut:]])
                for sound in unrecorded
                if unrecorded[sound] == output
                for cut in range(1, len(sound))
                for s in heads
                if sound[:cut] in heads[s] and sound[cut:] in tails[s]
            ]
        )
    ]

    clipped = {sound[:-1] for sound in commands}  # how people often say them

    def make(rng: Random, room: int) -> Take | None:
        if wanted and rng.random() < _COMMANDS_IN_SPLICES:
            head, tail = rng.choice(rng.choice(wanted))
        elif speakers:
            head, tail = map(rng.choice, rng.choice(speakers))
        else:
            return None
        runs = [rng.choice(head), rng.choice(tail)]
        spoken = sum(run.word.edges[run.last] - run.word.edges[run.first] for run in runs)
        take = _stretched([runs], min(2.2, max(0.9, rng.uniform(16, 30) / spoken)), room)
        return take if take and take.words[0][2] not in clipped else None

    return make


def _pauses_beside(utterance: Utterance, index: int) -> int:
    """A word beside a pause is said more as a lone word is."""
    words = utterance.words
    gaps = [b.edges[0] - a.edges[-1] for a, b in pairwise(words[max(0, index - 1) : index + 2])]
    return 2 - sum(gap < _PAUSE_FRAMES for gap in gaps)


@functools.cache
def _near_miss(sound: Sounds, commands: tuple[Sounds, ...]) -> bool:
    """One syllable, with half of its sounds or more in common with a command."""
    return sum(symbol in VOWEL_SYMBOLS for symbol in sound) == 1 and any(
        sound != command and SequenceMatcher(None, sound, command).ratio() >= 0.5
        for command in commands
    )


def _stretched(words: list[list[_Run]], stretch: float, room: int) -> Take | None:
    """Slow speech draws out vowels and the last sound more than the rest."""
    pieces, placed, at = [], [], 0
    for runs in words:
        start = at
        for run in runs:
            for index in range(run.first, run.last):
                begin, end = run.word.edges[index : index + 2]
                final = run is words[-1][-1] and index == run.last - 1
                drawn_out = final or run.word.symbols[index] in VOWEL_SYMBOLS
                frames = round((end - begin) * (stretch if drawn_out else stretch**0.5))
                pieces.append(Piece(begin, end, frames, run.level))
                at += frames
        placed.append((start, at, tuple(s for r in runs for s in r.word.symbols[r.first : r.last])))
    return Take(pieces, placed, at) if at <= room else None
