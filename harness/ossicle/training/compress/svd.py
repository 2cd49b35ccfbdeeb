"""One matrix as two thin ones, with a linear bottleneck between them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ossicle.errors import InputError
from ossicle.model import Dense, FloatModel, Layer
from ossicle.model.layers import Floats
from ossicle.model.packing import padded
from ossicle.training.compress.plan import dense_layer


def thin_factors(matrix: Floats, keep: int | float) -> tuple[Floats, Floats]:
    """(down, up), with up @ down nearest to `matrix`. `keep` is a rank, or a share of the energy.

    The rank for an energy is rounded up to a width that the engine runs anyway.
    """
    left, values, right = np.linalg.svd(matrix, full_matrices=False)
    if isinstance(keep, float):
        energy = np.cumsum(values.astype(np.float64) ** 2)
        keep = padded(int(np.searchsorted(energy, keep * energy[-1])) + 1)
    root = np.sqrt(values[:keep])
    return root[:, None] * right[:keep], left[:, :keep] * root


def factor(model: FloatModel, keep: Mapping[int, int | float]) -> tuple[FloatModel, list[int]]:
    """Splits the layers named, and all that share a matrix with them.

    Also returns the layer at which each old layer's output now is.
    """
    factors = {}
    for index, amount in keep.items():
        weight = dense_layer(model, index).weight
        if not (0 < amount <= 1 if isinstance(amount, float) else amount >= 1):
            raise InputError(
                f"layer {index}: keep a rank of 1 or more, or up to 100% of the energy"
            )
        down, up = factors[id(weight)] = thin_factors(weight, amount)
        if padded(len(down)) * sum(weight.shape) >= weight.size:
            most = (weight.size - 1) // sum(weight.shape) // 4 * 4
            raise InputError(
                f"layer {index}: rank {len(down)} saves nothing; the most that does is {most}"
            )
    layers: list[Layer] = []
    outputs = []
    for layer in model.layers:
        if isinstance(layer, Dense) and id(layer.weight) in factors:
            down, up = factors[id(layer.weight)]
            layers += [Dense(down), replace(layer, weight=up)]
        else:
            layers.append(layer)
        outputs.append(len(layers) - 1)
    return replace(model, layers=tuple(layers)), outputs
