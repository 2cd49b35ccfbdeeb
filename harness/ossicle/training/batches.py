"""Seeded batches: takes laid out in rows with pauses between them, augmented and labelled."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor

from ossicle.engine.settings import BANDS, FRAMES_PER_STEP, STEP_INPUTS
from ossicle.model import FloatModel
from ossicle.training import made_words, takes
from ossicle.training.augment import Augmenter
from ossicle.training.material import Material
from ossicle.training.recipe import Recipe
from ossicle.training.takes import Piece
from ossicle.training.targets import PAUSE_BEFORE_FRAMES, Excused, Labeller, Placed, Targets

ROW_STEPS = 128

_ROW_FRAMES = ROW_STEPS * FRAMES_PER_STEP
_NOISE_ONLY_ROWS = 0.03
_ENOUGH_RECORDINGS = 100
_DEGRADED_TAKES = 0.3
_RUN_ON = 0.1  # takes that follow the last with no pause


@dataclass(frozen=True)
class Batch:
    inputs: Tensor  # [rows, steps, 80], in nats
    targets: Targets


class Batches:
    """`batches[n]` depends on the seed and on n alone, so a resumed run sees the same data."""

    def __init__(self, material: Material, recipe: Recipe, model: FloatModel) -> None:
        self._frames, self._recipe = torch.from_numpy(material.frames), recipe
        self._augment = Augmenter(material.noises, recipe)
        self._label = Labeller(model.words, model.delay_steps)
        self._speech_frames = _ROW_FRAMES - FRAMES_PER_STEP * (model.delay_steps + 3)
        commands = self._label.commands
        unrecorded = _unrecorded(commands, material)
        self._makers: list[tuple[takes.Maker, list[int]]] = []  # with the outputs to discount
        weights = []
        for source, utterances in material.sources:
            for weight, maker in (
                (source.whole, takes.wholes),
                (source.cut, made_words.cuts),
                (source.spliced, made_words.splices),
                (source.pause, takes.pauses),
            ):
                if weight and utterances and (make := maker(utterances, commands, unrecorded)):
                    # Or the network learns that such a recording is never one of these commands.
                    lacks = unrecorded.values() if source.closed and maker is takes.wholes else ()
                    self._makers.append((make, sorted(set(lacks))))
                    weights.append(weight)
        self._cumulative = list(itertools.accumulate(weights))

    def __getitem__(self, index: int) -> Batch:
        rng = Random(f"{self._recipe.seed} {index}")
        pieces: list[Piece] = []
        excused: list[Excused] = []
        rows = [self._row(rng, row, pieces, excused) for row in range(self._recipe.rows)]
        inputs = self._augment(*self._render(pieces), seed=rng.getrandbits(63))
        targets = self._label(rows, ROW_STEPS, excused)
        return Batch(inputs.view(len(rows), ROW_STEPS, STEP_INPUTS), targets)

    def _row(
        self, rng: Random, row: int, pieces: list[Piece], excused: list[Excused]
    ) -> list[Placed]:
        words: list[Placed] = []
        at, refusals = 0, 0
        if row and rng.random() < _NOISE_ONLY_ROWS:
            refusals = 99
        while refusals < (3 if words or row else 99) and at < self._speech_frames - 12:
            [(make, lacks)] = rng.choices(self._makers, cum_weights=self._cumulative)
            take = make(rng, self._speech_frames - at)
            gap = rng.randrange(2) * rng.randrange(12)
            if take and take.words and words and rng.random() > _RUN_ON:
                pause = at - words[-1][1] + take.words[0][0]
                gap = max(gap, PAUSE_BEFORE_FRAMES + rng.randrange(6) - pause)
            if take is None or at + gap + take.frames > self._speech_frames:
                refusals += 1
                continue
            at, louder = at + gap, rng.uniform(-0.8, 0.8)
            pieces.append(Piece(0, 0, gap, 0))
            half = len(self._frames) // 2 * (rng.random() < _DEGRADED_TAKES)
            pieces += (
                Piece(start + half, end + half, frames, level - louder, fall, blend)
                for start, end, frames, level, fall, blend in take.pieces
            )
            words += ((at + start, at + end, sounds) for start, end, sounds in take.words)
            if lacks:
                excused.append((row, words[-1][1], lacks))
            at += take.frames
        pieces.append(Piece(0, 0, _ROW_FRAMES - at, 0))
        return words

    def _render(self, pieces: Sequence[Piece]) -> tuple[Tensor, Tensor]:
        start, end, frames, level, fall, blend = np.array(pieces).T
        owner = np.repeat(np.arange(len(pieces)), frames.astype(np.int64))
        within = np.arange(len(owner)) - (np.cumsum(frames) - frames)[owner]
        progress = (within + 0.5) / frames[owner]
        position = start[owner] + progress * (end - start)[owner] - 0.5
        position = position.clip(start[owner], np.maximum(start, end - 1)[owner])
        below = torch.from_numpy(position.astype(np.int64))
        # Leaning to the nearer frame keeps the detail that plain interpolation would smooth away.
        share = torch.from_numpy((position % 1 * 2 - 0.5).clip(0, 1)).float()[:, None]
        low, high = (self._frames.index_select(0, below + n).float() for n in (0, 1))
        levels = torch.from_numpy(level[owner] + fall[owner] * progress**2).float()
        speech = low.lerp_(high, share).div_(256).sub_(levels[:, None])
        [joins] = np.nonzero(within + 1 < blend[owner])
        taken_over = torch.from_numpy((within[joins] + 1) / blend[owner[joins]]).float()[:, None]
        speech[joins] = speech[joins - within[joins] - 1].lerp_(speech[joins], taken_over)
        sounding = torch.from_numpy((end > 0)[owner]).float()
        return speech.view(-1, _ROW_FRAMES, BANDS), sounding.view(-1, _ROW_FRAMES)


def _unrecorded(commands: takes.Commands, material: Material) -> takes.Commands:
    """The commands that too few people said alone, which cuts and splices must stand in for."""
    real = (
        u for source, utterances in material.sources if not source.synthetic for u in utterances
    )
    counts = Counter(commands.get(u.words[0].symbols) for u in real if len(u.words) == 1)
    return {sound: out for sound, out in commands.items() if counts[out] < _ENOUGH_RECORDINGS}
