"""Recordings to a speaker profile that has shown that it helps."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from ossicle.corpus import Clip
from ossicle.errors import InputError
from ossicle.keywords import spoken_words
from ossicle.keywords.lexicon import pronunciations
from ossicle.model import FloatModel, Model, pack_speaker
from ossicle.training.adapt.check import Examiner, Hearing, keywords_of
from ossicle.training.adapt.fitting import UPDATES, fit_patches
from ossicle.training.adapt.sites import Sites

FEWEST_CLIPS = 5
_HELD_OUT_ONE_IN = 5
_MOST_HELD_OUT = 100


@dataclass(frozen=True)
class Adaptation:
    profile: bytes  # it changes nothing unless adapting helped
    held_out: int
    before: Hearing
    after: Hearing

    @property
    def helped(self) -> bool:
        return self.after.is_better_than(self.before)


def adapt(
    model: Model,
    weights: FloatModel,
    clips: Sequence[Clip],
    sites: Sites,
    updates: int = UPDATES,
    seed: int = 1,
) -> Adaptation:
    """Adapts on four fifths of the clips and checks on the rest. If that helps, adapts on all."""
    clips = [clip for clip in clips if spoken_words(clip.text)]
    if len(clips) < FEWEST_CLIPS:
        raise InputError(f"adapting needs {FEWEST_CLIPS} recordings with text, not {len(clips)}")
    for clip in clips:
        if not all(map(pronunciations, spoken_words(clip.text))):
            raise InputError(f"{clip.name}: cannot pronounce its text, {clip.text!r}")
    taught, held_out = _split(clips, seed)
    examiner = Examiner(held_out, keywords_of(clips))

    def profile_from(chosen: Sequence[Clip]) -> bytes:
        return pack_speaker(model, fit_patches(weights, chosen, sites, updates, seed))

    before, after = examiner.hear(model), examiner.hear(model, profile_from(taught))
    profile = profile_from(clips) if after.is_better_than(before) else pack_speaker(model, [])
    return Adaptation(profile, len(held_out), before, after)


def _split(clips: Sequence[Clip], seed: int) -> tuple[list[Clip], list[Clip]]:
    """Each text gives its share of the clips that are held out."""
    ordered = sorted(Random(seed).sample(clips, len(clips)), key=lambda clip: clip.text)
    stride = max(_HELD_OUT_ONE_IN, len(clips) // _MOST_HELD_OUT)
    return [clip for n, clip in enumerate(ordered) if n % stride], ordered[::stride]
