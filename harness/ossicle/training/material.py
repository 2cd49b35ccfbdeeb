"""Reads a recipe's corpora, and divides them into what trains, what tunes and what is noise."""

import glob
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ossicle.corpus import Clip
from ossicle.errors import InputError
from ossicle.training.prepare import features_of
from ossicle.training.recipe import Recipe, Source
from ossicle.training.speech import Bank, Features, Utterance
from ossicle.training.split import for_tuning, usable_clips


@dataclass(frozen=True)
class Material:
    frames: Features
    sources: Sequence[tuple[Source, Sequence[Utterance]]]
    noises: Sequence[Features]
    tuning: Sequence[Clip]  # never trained on
    trained: Sequence[Clip]  # of the corpora that tune


def gather(recipe: Recipe, root: Path = Path()) -> Material:
    """The recipe's paths start from `root`."""
    if not recipe.corpus:
        raise InputError("there is no corpus to train on")
    corpora = [(source, usable_clips(root / source.path)) for source in recipe.corpus]
    noise = [Clip(name) for pattern in recipe.noise for name in _matches(root, pattern)]
    bank, sources, tuning, trained = Bank(), [], list[Clip](), list[Clip]()
    for source, clips in corpora:
        listed = zip(clips, for_tuning(root / source.path, clips), strict=True)
        tunes = [(held and not source.synthetic) or c.text in recipe.held_out for c, held in listed]
        trains = [not held for held in tunes]
        # An _unknown_ clip holds speech with no transcript, which is neither words nor noise.
        noise += [
            clip
            for clip, wanted in zip(clips, trains, strict=True)
            if wanted and not clip.text and "_unknown_" not in clip.path.parts
        ]
        keep = [wanted and bool(clip.text) for clip, wanted in zip(clips, trains, strict=True)]
        if source.tunes and not source.synthetic:
            tuning += itertools.compress(clips, tunes)
            trained += itertools.compress(clips, keep)
        sources.append((source, bank.add(clips, keep)))
    if not any(utterances and source.whole for source, utterances in sources):
        raise InputError(f"{root / recipe.corpus[0].path}: holds no speech that fits its text")
    return Material(bank.frames(), sources, features_of(noise), tuning, trained)


def _matches(root: Path, pattern: str) -> list[str]:
    names = sorted(glob.glob(pattern, root_dir=root, recursive=True))  # noqa: PTH207
    if not names:
        raise InputError(f"{root / pattern}: no noise file matches")
    return [str(root / name) for name in names]
