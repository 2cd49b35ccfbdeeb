"""The short training run on one speaker's recordings."""

from collections.abc import Iterator, Sequence
from itertools import count

import torch
from torch import Tensor, nn

from ossicle.corpus import Clip
from ossicle.engine.settings import BANDS
from ossicle.errors import InputError
from ossicle.model import FloatModel, Patch
from ossicle.training.adapt.corrections import Adapted
from ossicle.training.adapt.sites import Sites
from ossicle.training.batches import Batch, Batches
from ossicle.training.distil import divergence
from ossicle.training.material import Material
from ossicle.training.network import Network
from ossicle.training.recipe import Recipe, Source, changed
from ossicle.training.speech import Bank
from ossicle.training.trainer import fast_precision, task_loss

UPDATES = 160

_RECIPE = Recipe(rows=6, masking=0.5)
_TAKES = Source(path="", whole=6, cut=0, spliced=0.5, pause=0)
_ANCHOR_ROWS = 2
_ANCHOR_WEIGHT = 3.5
_WHOLE_LEARNING_RATE, _THIN_LEARNING_RATE = 5e-3, 2e-2
_EVERY_WEIGHT_LEARNING_RATE = 5e-4
_WARM_UP_UPDATES = 5


class Lessons:
    """Batches of the speaker's words, and the loss on each."""

    def __init__(self, model: FloatModel, clips: Sequence[Clip], seed: int) -> None:
        bank = Bank()
        utterances = bank.add(clips, [True] * len(clips))
        if not utterances:
            raise InputError(f"no recording fits its text, not even {clips[0].name}")
        material = Material(bank.frames(), [(_TAKES, utterances)], [], [], clips)
        batches = Batches(material, changed(_RECIPE, seed=seed), model)
        self._batches: Iterator[Batch] = map(batches.__getitem__, count())
        self._unadapted, self._symbols = Network(model).requires_grad_(False), len(model.symbols)

    def teach(self, student: nn.Module, updates: int, learning_rate: float) -> None:
        optimiser = torch.optim.Adam(
            [value for value in student.parameters() if value.requires_grad], betas=(0.9, 0.98)
        )
        for update in range(updates):
            share = min((update + 1) / _WARM_UP_UPDATES, 1, 2 * (1 - update / updates))
            optimiser.param_groups[0]["lr"] = learning_rate * share
            optimiser.zero_grad()
            self._loss(student, next(self._batches)).backward()
            optimiser.step()

    def _loss(self, student: nn.Module, batch: Batch) -> Tensor:
        """A model that hears only keywords learns to hear them everywhere. So it also hears the
        speech backwards, which is no word, and must then answer as the unadapted model does."""
        some = batch.inputs[:_ANCHOR_ROWS]
        backwards = some.view(len(some), -1, BANDS).flip(1).view_as(some)
        with fast_precision():
            logits = student(torch.cat([batch.inputs, backwards]))
            unadapted = self._unadapted(backwards)
        drift = divergence(logits[-len(some) :], unadapted, self._symbols)
        return task_loss(logits[: -len(some)], batch, _RECIPE) + _ANCHOR_WEIGHT * drift


def fit_patches(
    model: FloatModel, clips: Sequence[Clip], sites: Sites, updates: int = UPDATES, seed: int = 1
) -> list[Patch]:
    """Trains whole corrections, truncates them by SVD, then trains their thin factors."""
    lessons, adapted = Lessons(model, clips, seed), Adapted(model, sites)
    lessons.teach(adapted, updates // 4, _WHOLE_LEARNING_RATE)
    adapted.truncate()
    lessons.teach(adapted, updates - updates // 4, _THIN_LEARNING_RATE)
    return adapted.patches()


def fit_every_weight(
    model: FloatModel, clips: Sequence[Clip], updates: int = UPDATES, seed: int = 1
) -> FloatModel:
    """What a profile is compared with: a whole new model for the speaker."""
    network = Network(model)
    Lessons(model, clips, seed).teach(network, updates, _EVERY_WEIGHT_LEARNING_RATE)
    return network.export()
