"""Words said alone, made by cutting and splicing other speech.

Typed keywords are said alone and slowly, and most corpora hold neither. Near misses of the
commands are favoured, and so are the commands that nobody recorded.
"""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from random import Random

from ossicle.keywords.lexicon import SYMBOLS
from ossicle.training.alone import Run, said_alone
from ossicle.training.speech import Utterance
from ossicle.training.takes import VOWEL_SYMBOLS, Commands, Maker, Sounds, Take, pauses_beside

_R = SYMBOLS.index("R")
_CUT_SHARES = (10, 30, 60)  # unrecorded commands, near misses, any word
_PAIRS_IN_CUTS = 0.45
_COMMANDS_IN_SPLICES = 0.3
_LEAST_VOWEL_FRAMES = 5

_Runs = dict[Sounds, list[Run]]


def cuts(utterances: Sequence[Utterance], commands: Commands, unrecorded: Commands) -> Maker:
    """One or two clearly said words out of a sentence, slowed."""
    by_sound: _Runs = defaultdict(list)
    by_output: dict[int, list[Run]] = defaultdict(list)
    for whole in _words(utterances):
        weight = 3 ** pauses_beside(whole.utterance, whole.place)
        if whole.frames >= max(10, 3.5 * whole.last):
            by_sound[whole.sounds] += [whole] * weight
        for run in _parts_that_say(whole, unrecorded):
            by_output[unrecorded[run.sounds]] += [run] * (weight if run.last == whole.last else 1)
    # A common word is drawn more often than a rare one, but far from in proportion.
    pools = [runs for runs in by_sound.values() for _ in range(round(len(runs) ** 0.6))]
    wanted = [runs for runs in by_output.values() if len(runs) >= 5]
    near = [runs for runs in pools if _near_miss(runs[0].sounds, tuple(commands))]

    def make(rng: Random, room: int) -> Take | None:
        if not pools:
            return None
        [chosen] = rng.choices([wanted or pools, near or pools, pools], _CUT_SHARES)
        run = rng.choice(rng.choice(chosen))
        words, gap = [[run]], 0
        if run.place and chosen is pools and rng.random() < _PAIRS_IN_CUTS:
            other = _whole(run.utterance, run.place - 1)
            if rng.randrange(2):  # two stressed words, as a wake phrase has
                said = (_whole(run.utterance, rng.randrange(run.place)) for _ in range(2))
                other, gap = max(said, key=lambda each: each.frames), rng.randint(1, 13)
            words.insert(0, [other])
        slowest = 1.9 - 0.2 * pauses_beside(run.utterance, run.place)
        return said_alone(words, rng.uniform(slowest - 0.7, slowest), rng, room, gap)

    return make


def splices(utterances: Sequence[Utterance], commands: Commands, unrecorded: Commands) -> Maker:
    """A new syllable from two of one speaker's, joined before the vowel or after it."""
    joints: dict[tuple[str, bool], tuple[_Runs, _Runs]] = defaultdict(
        lambda: (defaultdict(list), defaultdict(list))
    )
    for whole in _words(utterances):
        for after_vowel, side, run in _halves(whole):
            speaker = whole.utterance.speaker or str(whole.utterance.start)
            joints[speaker, after_vowel][side][run.sounds].append(run)
    pairs = [(list(a.values()), list(b.values())) for a, b in joints.values() if a and b]
    by_output = defaultdict(list)
    for heads, tails in joints.values():
        for sound, output in unrecorded.items():
            for cut in range(1, len(sound)):
                if sound[:cut] in heads and sound[cut:] in tails:
                    by_output[output].append((heads[sound[:cut]], tails[sound[cut:]]))
    wanted = list(by_output.values())
    clipped = {sound[:-1] for sound in commands}  # how people often say them
    unwanted = clipped | (commands.keys() - unrecorded.keys())  # recordings say those better

    def make(rng: Random, room: int) -> Take | None:
        if wanted and rng.random() < _COMMANDS_IN_SPLICES:
            head, tail = map(rng.choice, rng.choice(rng.choice(wanted)))
        elif pairs:
            head, tail = (rng.choice(rng.choice(side)) for side in rng.choice(pairs))
        else:
            return None
        if head.sounds + tail.sounds in unwanted:
            return None
        stretch = min(1.9, max(0.9, rng.uniform(14, 27) / max(1, head.frames + tail.frames)))
        return said_alone([[head, tail]], stretch, rng, room)

    return make


def _whole(utterance: Utterance, place: int) -> Run:
    return Run(utterance, place, 0, len(utterance.words[place].symbols))


def _words(utterances: Sequence[Utterance]) -> Iterator[Run]:
    return (_whole(u, place) for u in utterances for place in range(len(u.words)))


def _parts_that_say(whole: Run, commands: Commands) -> Iterator[Run]:
    """Such as "off" in "coffee", if it is said slowly enough."""
    for first in range(whole.last):
        for sound in commands:
            if whole.word.symbols[first : first + len(sound)] == sound:
                run = whole._replace(first=first, last=first + len(sound))
                if run.frames >= max(9, 3.5 * len(sound)):
                    yield run


def _halves(whole: Run) -> Iterator[tuple[bool, int, Run]]:
    """A syllable's parts: whether the joint is after the vowel, which side of it, and the part."""
    word = whole.word
    vowels = [index for index, symbol in enumerate(word.symbols) if symbol in VOWEL_SYMBOLS]
    if len(vowels) != 1 or word.edges[vowels[0] + 1] - word.edges[vowels[0]] < _LEAST_VOWEL_FRAMES:
        return
    vowel, coda = vowels[0], vowels[0] + 1
    if vowel:
        yield False, 0, whole._replace(last=vowel)
    yield False, 1, whole._replace(first=vowel)
    if word.symbols[coda : coda + 1] != (_R,):  # which colours the vowel
        for first in {0, vowel}:
            yield True, 0, whole._replace(first=first, last=coda)
        for last in {coda + 1, whole.last} if coda < whole.last else ():
            yield True, 1, whole._replace(first=coda, last=last)


@functools.cache
def _near_miss(sound: Sounds, commands: tuple[Sounds, ...]) -> bool:
    """One syllable, with half of its sounds or more in common with a command."""
    return sum(symbol in VOWEL_SYMBOLS for symbol in sound) == 1 and any(
        sound != command and SequenceMatcher(None, sound, command).ratio() >= 0.5
        for command in commands
    )
