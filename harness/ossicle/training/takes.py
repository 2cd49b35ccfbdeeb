"""The pieces of speech that batches are made of, and those that are taken as they were said."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice, pairwise
from random import Random
from typing import NamedTuple

from ossicle.keywords.lexicon import SYMBOLS, VOWELS
from ossicle.training.speech import Utterance

Sounds = tuple[int, ...]
Commands = dict[Sounds, int]  # the word output of each pronunciation
VOWEL_SYMBOLS = frozenset(SYMBOLS.index(vowel) for vowel in VOWELS)
PAUSE_FRAMES = 4

_LONGEST_FRAMES = 170
_PAUSE_TAKE_FRAMES = (15, 40)
_SET_OFF_IN_WHOLES = 0.15
_MOST_DRAWS = 4  # of a command's recording, for one of another word's


class Piece(NamedTuple):
    start: int  # in the bank
    end: int
    frames: int  # that it is stretched to
    level: float
    fall: float = 0  # in nats, from its first frame to its last
    blend: float = 0  # frames over which it takes over from the piece before


class Take(NamedTuple):
    pieces: list[Piece]
    words: list[tuple[int, int, Sounds]]  # start and end within the take
    frames: int


Maker = Callable[[Random, int], Take | None]  # given the frames that there is room for


def wholes(utterances: Sequence[Utterance], commands: Commands, _: Commands) -> Maker:
    """Runs of words as they were said, with some of the quiet around them."""
    places = [(u, i) for u in utterances for i in range(0, len(u.words), 3)]
    places += [(u, 0) for u in _more_commands(utterances, commands)]

    # A short word set off by pauses is rare in sentences, and is where false accepts come from.
    set_off = [
        (u, i)
        for u in utterances
        for i, word in enumerate(u.words)
        if len(u.words) > 3 and len(word.symbols) <= 5 and pauses_beside(u, i) == 2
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


def _more_commands(utterances: Sequence[Utterance], commands: Commands) -> Iterator[Utterance]:
    """Repeats that give each command twice the draws of the most recorded, within a limit."""
    by_output = defaultdict(list)
    for u in utterances:
        if len(u.words) == 1 and u.words[0].symbols in commands:
            by_output[commands[u.words[0].symbols]].append(u)
    wanted = 2 * max(map(len, by_output.values()), default=0)
    for said in by_output.values():
        yield from islice(cycle(said), min(wanted, _MOST_DRAWS * len(said)) - len(said))


def pauses(utterances: Sequence[Utterance], *_: Commands) -> Maker | None:
    """The quiet at either end of a sentence, made louder. Its clicks and breaths are no words."""
    ends = [
        (start, end, u.level)
        for u in utterances
        if len(u.words) > 3
        for start, end in ((u.start, u.words[0].edges[0] - 6), (u.words[-1].edges[-1] + 10, u.end))
        if end - start >= _PAUSE_TAKE_FRAMES[0]
    ]

    def make(rng: Random, room: int) -> Take | None:
        start, end, level = rng.choice(ends)
        frames = min(end - start, room, rng.randint(*_PAUSE_TAKE_FRAMES))
        start = rng.choice([start, end - frames, rng.randint(start, end - frames)])
        return Take([Piece(start, start + frames, frames, level - rng.uniform(0, 7))], [], frames)

    return make if ends else None


def pauses_beside(utterance: Utterance, index: int) -> int:
    """A word beside a pause is said more as a lone word is."""
    words = utterance.words
    gaps = [b.edges[0] - a.edges[-1] for a, b in pairwise(words[max(0, index - 1) : index + 2])]
    return 2 - sum(gap < PAUSE_FRAMES for gap in gaps)
