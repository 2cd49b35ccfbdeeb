"""Linear quantisation: a float model to the blob that the firmware runs."""

import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ossicle.engine.settings import STEP_INPUTS
from ossicle.errors import InputError
from ossicle.model import packing
from ossicle.model.blob import FEATURE_SETTINGS, HEADER, MAGIC, Model, output_count
from ossicle.model.layers import Dense, FloatModel, Floats, Layer

_LARGEST_WEIGHT = 2.0**24


def quantise(
    model: FloatModel,
    name: str = "model",
    weight_range: packing.WeightRange = "max",
    static_q: Sequence[int] | None = None,
) -> Model:
    """Activations get their Q at run time, unless `static_q` has one for each layer's input.

    Matrices that are equal are stored once, and blocks of zeros are left out where that pays.
    """
    _check_shapes(model, name)
    count, (*inner, last) = len(model.layers), model.layers
    if isinstance(last, Dense):
        last = replace(last, weight=centred(model, last.weight))
    input_q, *output_qs = [*(static_q or [packing.DYNAMIC_Q] * count), packing.DYNAMIC_Q]
    writer = packing.BlobWriter(HEADER.size + count * packing.LAYER.size, weight_range)
    records = b"".join(
        writer.layer(layer, is_unsigned(model.layers, index), output_q)
        for index, (layer, output_q) in enumerate(zip([*inner, last], output_qs, strict=True))
    )
    names = {"symbols": model.symbols, "words": model.words, "notes": model.notes}
    header = HEADER.pack(
        *FEATURE_SETTINGS,
        round(model.feature_offset * 256),
        len(model.symbols),
        output_count(model.symbols, model.words),
        model.delay_steps,
        model.flush_steps,
        input_q,
        count,
        writer.store(json.dumps(names, separators=(",", ":")).encode()),
    )
    return Model.from_blob(writer.seal(MAGIC, header + records), name)


def centred(model: FloatModel, weight: Floats) -> Floats:
    """The last layer's matrix with the narrowest range that gives the same probabilities.

    A softmax ignores what all its rows have in common. A shared or pruned matrix stays as it is.
    """
    *inner, last = (vars(layer) for layer in model.layers)
    shared = any(layer.get("weight") is last["weight"] for layer in inner)
    if shared or last["relu"] or not packing.blocks_of(weight).any(axis=(2, 3)).all():
        return weight
    groups = np.split(weight, [len(model.symbols)] if model.words else [])
    return np.vstack([rows - (rows.max(axis=0) + rows.min(axis=0)) / 2 for rows in groups])


def is_unsigned(layers: Sequence[Layer], index: int) -> bool:
    """Whether a layer's output needs no sign bit: after a ReLU, unless a history stores it."""
    layer, following = layers[index], layers[index + 1 : index + 2]
    return isinstance(layer, Dense) and layer.relu and all(isinstance(x, Dense) for x in following)


def _check_shapes(model: FloatModel, name: str) -> None:
    if not 1 <= len(model.layers) <= packing.MAX_LAYERS:
        raise InputError(f"{name}: a model has 1 to {packing.MAX_LAYERS} layers")
    width, skip_width = STEP_INPUTS, None
    for index, layer in enumerate(model.layers):
        if problem := _problem(layer, width, skip_width):
            raise InputError(f"{name}: layer {index} {problem}")
        if isinstance(layer, Dense):
            width = len(layer.weight)
        else:
            skip_width = width
    if width != (wanted := output_count(model.symbols, model.words)):
        raise InputError(f"{name}: {width} outputs, but its symbols and words need {wanted}")


def _problem(layer: Layer, inputs: int, skip_width: int | None) -> str | None:
    matrix, *biases = (value for value in vars(layer).values() if isinstance(value, np.ndarray))
    if matrix.ndim != 2 or matrix.shape[1] != inputs:
        return f"has the shape {matrix.shape}, but {inputs} inputs"
    if any(bias.shape != matrix.shape[:1] for bias in biases):
        return "needs one bias for each output"
    if not all((np.abs(array) < _LARGEST_WEIGHT).all() for array in (matrix, *biases)):
        return "has weights that are not finite, or are absurdly large"
    if isinstance(layer, Dense):
        if not 1 <= len(matrix) <= packing.MAX_WIDTH:
            return f"has {len(matrix)} outputs; the limit is {packing.MAX_WIDTH}"
    elif not 1 <= len(matrix) <= packing.MAX_TAPS:
        return f"has {len(matrix)} taps; the limit is {packing.MAX_TAPS}"
    elif layer.skip and skip_width != inputs:
        return "has a skip connection, but no memory layer of its width before it"
    return None
