"""What the network should say at each step of a batch.

The network is causal, and gets its look-ahead by answering `delay_steps` late. CTC runs on short
stretches between aligned word boundaries, which holds it to that delay and makes it cheap.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ossicle.keywords import spell
from ossicle.keywords.accents import heard_as
from ossicle.keywords.lexicon import SYMBOLS, WORD_END
from ossicle.keywords.text import combinations
from ossicle.keywords.thresholds import LONG_WORD, SHORT_WORD
from ossicle.training.takes import VOWEL_SYMBOLS, Sounds

Placed = tuple[int, int, Sounds]  # a word's start and end frames in its row
Excused = tuple[int, int, list[int]]  # a word's row and end frame, and the outputs to discount

# A word is lone with these pauses, and doubtful with the shorter ones: the network may say either.
PAUSE_BEFORE_FRAMES, _PAUSE_AFTER_FRAMES = 21, 14
_DOUBTFUL_BEFORE_FRAMES, _DOUBTFUL_AFTER_FRAMES = 14, 9
_LONE_FRAMES = 70
_DOUBTFUL_FRAMES = 110
_STRETCH_STEPS = 30
_DISCOUNT_NATS = 8.0
_WORD_END = SYMBOLS.index(WORD_END)


@dataclass(frozen=True)
class Targets:
    """Steps are numbered through the whole batch."""

    stretches: Tensor  # [stretches, 2]: first step and length
    symbols: Tensor  # every stretch's, end to end
    symbol_counts: Tensor
    blank: Tensor  # [steps]: true outside every stretch
    allowed_word: Tensor  # [steps]: the word output that may be high, or 0
    lone_words: Tensor  # [words, 2]: the middle of three steps, and the output due in one of them
    discount: Tensor  # [steps, word outputs]: nats that the loss takes off each logit


def command_sounds(words: Sequence[str]) -> dict[Sounds, int]:
    """The word output, counted from 1, of each pronunciation that has its own."""
    own = {n: spell(word) for n, word in enumerate(words, 1) if word not in (SHORT_WORD, LONG_WORD)}
    return {
        tuple(map(SYMBOLS.index, reading)): output
        for output, choices in zip(own, heard_as(list(own.values())), strict=True)
        for reading in sorted(combinations(choices))
    }


class Labeller:
    def __init__(self, words: Sequence[str], delay_steps: int) -> None:
        self.commands = command_sounds(words)
        self._short, self._long = (words.index(word) + 1 for word in (SHORT_WORD, LONG_WORD))
        self._delay, self._outputs = delay_steps, len(words) + 1

    def __call__(
        self, rows: Sequence[Sequence[Placed]], row_steps: int, excused: Sequence[Excused] = ()
    ) -> Targets:
        stretches, symbols, lone = [], [], []
        blank = np.ones(len(rows) * row_steps, np.bool_)
        allowed = np.zeros(len(blank), np.int64)
        for index, words in enumerate(rows):
            origin = index * row_steps + self._delay
            for first, last, said in _stretches(words):
                stretches.append((origin + first, last - first))
                symbols.append(said)
                blank[origin + first : origin + last] = False
            for end, sounds, certain in _lone_groups(words):
                step, output = index * row_steps + self._due(end), self._output(sounds)
                allowed[step - 4 : step + 5] = output
                if certain:
                    lone.append((step, output))
        discount = np.zeros((len(rows), row_steps, self._outputs), np.float32)
        for index, end, outputs in excused:
            step = self._due(end)
            discount[index, max(0, step - 5) : step + 6, outputs] = _DISCOUNT_NATS
        return Targets(
            torch.tensor(stretches, dtype=torch.int64).view(-1, 2),
            torch.tensor([symbol for said in symbols for symbol in said], dtype=torch.int64),
            torch.tensor([len(said) for said in symbols], dtype=torch.int64),
            torch.from_numpy(blank),
            torch.from_numpy(allowed),
            torch.tensor(lone, dtype=torch.int64).view(-1, 2),
            torch.from_numpy(discount).flatten(0, 1),
        )

    def _due(self, end_frame: int) -> int:
        """The step of its row at which a word's output should peak."""
        return self._delay + (end_frame + 1) // 2

    def _output(self, sounds: Sounds) -> int:
        syllables = sum(symbol in VOWEL_SYMBOLS for symbol in sounds)
        return self.commands.get(sounds, self._long if syllables > 1 else self._short)


def _stretches(words: Sequence[Placed]) -> list[tuple[int, int, list[int]]]:
    """Each stretch's first step, the step past its last, and its symbols."""
    found: list[tuple[int, int, list[int]]] = []
    first, free, said = 0, -1, list[int]()
    for index, (start, end, sounds) in enumerate(words):
        if not said:
            first = max(free, (start + 1) // 2 - 1)
        said += (*sounds, _WORD_END)
        last = (end + 1) // 2
        gap = (words[index + 1][0] + 1) // 2 - last if index + 1 < len(words) else 99
        roomy = last - first >= max(_STRETCH_STEPS, len(said) + 3)
        if gap >= 4 or roomy:
            free = last + (gap > 0)
            found.append((first, free, said))
            said = []
    return found


def _lone_groups(words: Sequence[Placed]) -> list[tuple[int, Sounds, bool]]:
    """Each short run of words between pauses: its end, its sounds, and whether it surely counts."""
    found, first, before = [], 0, PAUSE_BEFORE_FRAMES
    for index, (_, end, _) in enumerate(words):
        after = words[index + 1][0] - end if index + 1 < len(words) else _PAUSE_AFTER_FRAMES
        if after >= _DOUBTFUL_AFTER_FRAMES:
            frames = end - words[first][0]
            if frames <= _DOUBTFUL_FRAMES and before >= _DOUBTFUL_BEFORE_FRAMES:
                sounds = tuple(symbol for word in words[first : index + 1] for symbol in word[2])
                paused = before >= PAUSE_BEFORE_FRAMES and after >= _PAUSE_AFTER_FRAMES
                found.append((end, sounds, paused and frames <= _LONE_FRAMES))
        if after >= _DOUBTFUL_BEFORE_FRAMES:  # a shorter pause may lie inside a phrase
            first, before = index + 1, after
    return found
