"""Rescales a network's hidden units, so that it loses less in 8 bits and nothing in float."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from ossicle.model import Dense, FloatModel
from ossicle.model.layers import Floats
from ossicle.model.quantiser import centred

_ROUNDS = 4


def balanced(model: FloatModel) -> FloatModel:
    """A matrix has one scale, and a few large weights would coarsen the rest.

    Each unit after a ReLU gets as large a share of that scale coming in as going out.
    """
    dense = {n: layer for n, layer in enumerate(model.layers) if isinstance(layer, Dense)}
    matrices = {id(layer.weight): layer.weight.copy() for layer in dense.values()}
    biases = {n: layer.bias.copy() for n, layer in dense.items() if layer.bias is not None}
    if last := dense.get(len(model.layers) - 1):
        matrices[id(last.weight)] = centred(model, last.weight).copy()
    for group in _tied_units(dense) * _ROUNDS:
        coming, going = (
            [matrices[key] for key in {id(dense[n + step].weight) for n in group}]
            for step in (0, 1)
        )
        scales = np.sqrt(_shares(coming, 1) / _shares(going, 0))
        scales /= np.median(scales)
        for matrix in coming:
            matrix /= scales[:, None]
        for matrix in going:
            matrix *= scales
        for n in group & biases.keys():
            biases[n] /= scales
    new = {
        n: replace(x, weight=matrices[id(x.weight)], bias=biases.get(n)) for n, x in dense.items()
    }
    return replace(model, layers=tuple(new.get(n, x) for n, x in enumerate(model.layers)))


def _tied_units(dense: Mapping[int, Dense]) -> list[set[int]]:
    """The layers whose outputs can be rescaled, in groups that shared matrices tie together."""

    def holders(layers: Iterable[int]) -> set[int]:
        held = {id(dense[n].weight) for n in layers if n in dense}
        return {n for n, layer in dense.items() if id(layer.weight) in held}

    free = {n for n, layer in dense.items() if layer.relu and n + 1 in dense}
    groups = []
    for first in sorted(free):
        group = {first}
        while more := (holders(group) | {n - 1 for n in holders(n + 1 for n in group)}) - group:
            group |= more
        if group <= free and group not in groups:
            groups.append(group)
    return groups


def _shares(matrices: Iterable[Floats], axis: int) -> Floats:
    """Each unit's largest weight, as a share of its matrix's."""
    shares = [np.abs(each).max(axis) / (np.abs(each).max() + 1e-12) for each in matrices]
    return np.asarray(np.max(shares, axis=0) + 1e-3, np.float32)
