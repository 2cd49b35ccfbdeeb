"""The steps of one compression. Layers are numbered from 0, as they are in the starting model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ossicle.errors import InputError
from ossicle.model import Dense, FloatModel
from ossicle.model.packing import WeightRange
from ossicle.training.recipe import FINE_TUNING

Distance = Literal["l1", "l2", "cosine"]
Structure = Literal["blocks", "units"]

_RETRAINING = {"updates": 4000, "learning_rate": 0.003}


@dataclass(frozen=True, kw_only=True)
class Plan:
    share: Sequence[Sequence[int]] = ()  # each group takes the matrix of its first layer
    distance: Distance = "l2"
    distance_weights: Sequence[float] = (0.01,)  # one for all, or one for each layer given a copy
    svd: Mapping[int, int | float] = field(default_factory=dict)  # a rank, or a share of energy
    prune_to_bytes: int | None = None
    prune_below: float | None = None  # as a share of the largest weight in the same matrix
    prune_by: Structure | None = None  # None: units, if that can serve
    quantisation_aware: bool = False
    weight_range: WeightRange = "max"
    distil: float = 1.0  # the weight of the starting model's outputs, beside the task's labels

    @property
    def changes_shape(self) -> bool:
        pruned = self.prune_to_bytes is not None or self.prune_below is not None
        return bool(self.share or self.svd or pruned)

    @property
    def changes_weights(self) -> bool:
        return self.changes_shape or self.quantisation_aware

    @property
    def schedule(self) -> dict[str, float]:
        """The usual changes to a recipe. A model that lost weights has more to learn."""
        return dict(_RETRAINING if self.changes_shape else FINE_TUNING)


def dense_layer(model: FloatModel, index: int) -> Dense:
    """The layer that a plan names."""
    if not 0 <= index < len(model.layers):
        raise InputError(f"there is no layer {index}: the last is {len(model.layers) - 1}")
    layer = model.layers[index]
    if not isinstance(layer, Dense):
        raise InputError(f"layer {index} is a memory layer, and has no matrix")
    return layer
