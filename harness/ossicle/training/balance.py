"""Rescales a network's last hidden units, so that it loses less in 8 bits and nothing in float."""

from dataclasses import replace

import numpy as np

from ossicle.model import Dense, FloatModel
from ossicle.model.quantiser import centred


def balanced(model: FloatModel) -> FloatModel:
    """A matrix has one scale, and a few large weights in the last one would coarsen the rest.

    Each unit gets the same largest weight coming in as going out. A shared matrix cannot change.
    """
    match model.layers:
        case (*earlier, Dense() as hidden, Dense() as last):
            if model.is_shared(hidden) or model.is_shared(last):
                return model
        case _:
            return model
    coming, going = np.abs(hidden.weight).max(1), np.abs(centred(model, last.weight)).max(0)
    scales = np.sqrt((coming + 1e-3) / (going + 1e-3))
    scales /= np.median(scales)
    bias = None if hidden.bias is None else hidden.bias / scales
    hidden = replace(hidden, weight=hidden.weight / scales[:, None], bias=bias)
    return replace(model, layers=(*earlier, hidden, replace(last, weight=last.weight * scales)))
