"""The steps of a plan in order: share, factor, then one fine-tuning that prunes and rounds."""

import itertools
from contextlib import nullcontext

import torch
from torch import Tensor

from ossicle.model import FloatModel
from ossicle.training.batches import Batch, Batches
from ossicle.training.compress import sharing, svd
from ossicle.training.compress.plan import Plan
from ossicle.training.compress.pruning import Pruner
from ossicle.training.compress.rounding import Rounding
from ossicle.training.distil import distance, divergence
from ossicle.training.material import Material
from ossicle.training.network import Network
from ossicle.training.recipe import Recipe
from ossicle.training.trainer import DEVICE, fast_precision, optimise, task_loss


class Compression:
    """Making one checks the plan against the model, before any long work."""

    def __init__(self, original: FloatModel, plan: Plan) -> None:
        self._plan, self._original = plan, original
        self._model, self._moved = svd.factor(sharing.tie(original, plan.share), plan.svd)
        self._copies = {i: a for i, a in sharing.distance_weights(plan).items() if a}
        self._pruner = Pruner(self._model, plan)
        self._rounding = Rounding(self._model, plan.weight_range)

    def fine_tune(self, material: Material, recipe: Recipe) -> None:
        student, teacher = Network(self._model), Network(self._original).to(DEVICE)
        updates = itertools.count(1)

        def objective(batch: Batch) -> Tensor:
            self._pruner.advance(next(updates), recipe.updates)
            return self._loss(student, teacher, batch, recipe)

        optimise(student, Batches(material, recipe, self._model), recipe, objective)
        self._model = student.export()

    def result(self) -> FloatModel:
        self._pruner.close()
        return self._pruner.apply(self._model)

    def _loss(self, student: Network, teacher: Network, batch: Batch, recipe: Recipe) -> Tensor:
        plan, inputs = self._plan, batch.inputs.to(DEVICE)
        outputs: dict[int, Tensor] = {}
        wanted: dict[int, Tensor] = {}

        def on_weight(index: int, weight: Tensor) -> Tensor:
            weight = self._pruner.on_weight(index, weight)
            return self._rounding.on_weight(index, weight) if plan.quantisation_aware else weight

        def on_output(index: int, x: Tensor) -> Tensor:
            x = outputs[index] = self._pruner.on_output(index, x)
            return self._rounding.on_output(index, x) if plan.quantisation_aware else x

        # bfloat16 would add rounding as coarse as that which is being simulated.
        with nullcontext() if plan.quantisation_aware else fast_precision():
            logits = student(inputs, on_weight, on_output)
        loss = task_loss(logits, batch, recipe)
        if plan.distil or self._copies:
            with torch.no_grad(), fast_precision():
                taught = teacher(inputs, on_output=wanted.setdefault)
            loss = loss + plan.distil * divergence(logits, taught, len(self._model.symbols))
        for index, weight in self._copies.items():
            loss = loss + weight * distance(
                outputs[self._moved[index]], wanted[index], plan.distance
            )
        return loss
