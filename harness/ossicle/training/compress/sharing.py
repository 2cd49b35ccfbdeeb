"""Layers of one shape that hold one matrix. Each keeps its own bias."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ossicle.errors import InputError
from ossicle.model import Dense, FloatModel
from ossicle.training.compress.plan import Plan, dense_layer

GROUP_SIZES = range(2, 5)


def neighbours(model: FloatModel, size: int) -> list[list[int]]:
    """Groups of `size` layers that follow each other among those of their shape.

    Two layers at each end stay out. A layer and the one that reads its units are then copied
    together, so that those units still mean the same to both.
    """
    if size not in GROUP_SIZES:
        raise InputError(f"layers share in groups of 2 to 4, not {size}")
    by_shape = defaultdict(list)
    for index, layer in enumerate(model.layers[2:-2], 2):
        if isinstance(layer, Dense):
            by_shape[layer.weight.shape].append(index)
    groups = [same[n : n + size] for same in by_shape.values() for n in range(0, len(same), size)]
    if not (groups := [group for group in groups if len(group) > 1]):
        raise InputError("no two inner layers have the same shape; name groups with --share")
    return groups


def tie(model: FloatModel, groups: Sequence[Sequence[int]]) -> FloatModel:
    """Gives each group the matrix of its first layer, and a bias that starts as that layer's."""
    layers, named = list(model.layers), [index for group in groups for index in group]
    for group in groups:
        if len(group) not in GROUP_SIZES:
            raise InputError(f"layers share in groups of 2 to 4, not {len(group)}")
        first = dense_layer(model, group[0])
        for index in group:
            layer = dense_layer(model, index)
            if named.count(index) > 1:
                raise InputError(f"layer {index} is named twice for sharing")
            if index == 0:
                raise InputError("layer 0 reads the features, and cannot be shared")
            if layer.weight.shape != first.weight.shape:
                raise InputError(f"layers {group[0]} and {index} differ in shape, so cannot share")
            bias = layer.bias if layer.bias is None or first.bias is None else first.bias.copy()
            layers[index] = replace(layer, weight=first.weight, bias=bias)
    return replace(model, layers=tuple(layers))


def distance_weights(plan: Plan) -> dict[int, float]:
    """The weight in the distance loss of each layer that received a copy."""
    copies, weights = sorted(i for group in plan.share for i in group[1:]), plan.distance_weights
    if len(weights) not in (1, len(copies)):
        raise InputError(
            f"{len(weights)} distance weights for {len(copies)} layers that get a copy:"
            " give one for each, or one for all"
        )
    if not all(0 <= weight < float("inf") for weight in weights):
        raise InputError("a distance weight must be 0 or more")
    return {index: weights[n % len(weights)] for n, index in enumerate(copies)}
