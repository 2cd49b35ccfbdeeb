"""A FloatModel as a PyTorch module, and a new one of a given shape."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from ossicle.engine.settings import STEP_INPUTS
from ossicle.keywords.lexicon import SYMBOLS
from ossicle.keywords.thresholds import LONG_WORD, SHORT_WORD
from ossicle.model import Dense, FloatModel, Layer, Memory
from ossicle.model.layers import Floats
from ossicle.training.recipe import Shape

# Called with a layer's index and a tensor; what it returns is used in the tensor's place.
Hook = Callable[[int, Tensor], Tensor]

_FEATURE_OFFSET = 12.0
_INPUT_SCALE = 0.25  # the first matrix trains on inputs of about unit size
_FLUSH_AFTER_DELAY = 6


def _unchanged(_: int, value: Tensor) -> Tensor:
    return value


class Network(nn.Module):
    """Layers that share an array in the model share a parameter here."""

    def __init__(self, model: FloatModel) -> None:
        super().__init__()
        self._model = model
        self.values = nn.ParameterList()
        slots: dict[int, int] = {}
        self.slots: list[dict[str, int]] = []  # each layer's arrays, as indexes into `values`
        for layer in model.layers:
            arrays = {k: v for k, v in vars(layer).items() if isinstance(v, np.ndarray)}
            for array in arrays.values():
                if slots.setdefault(id(array), len(slots)) == len(self.values):
                    self.values.append(nn.Parameter(torch.tensor(array)))
            self.slots.append({name: slots[id(array)] for name, array in arrays.items()})
        self.values[0].data /= _INPUT_SCALE
        self._relu = [isinstance(layer, Dense) and layer.relu for layer in model.layers]
        self._skip = [isinstance(layer, Memory) and layer.skip for layer in model.layers]
        self._offset = model.feature_offset

    def forward(
        self, inputs: Tensor, on_weight: Hook = _unchanged, on_output: Hook = _unchanged
    ) -> Tensor:
        """Logits for inputs of [rows, steps, 80] in nats. The input is layer -1's output."""
        x = on_output(-1, inputs - self._offset) * _INPUT_SCALE
        remembered = x
        for index, slots in enumerate(self.slots):
            if "taps" in slots:
                x = _filter(x, on_weight(index, self.values[slots["taps"]]))
                x = remembered = on_output(index, x + remembered if self._skip[index] else x)
            else:
                bias = self.values[slots["bias"]] if "bias" in slots else None
                x = nn.functional.linear(x, on_weight(index, self.values[slots["weight"]]), bias)
                x = on_output(index, x.relu() if self._relu[index] else x)
        return x.float()

    def inner_matrices(self) -> list[nn.Parameter]:
        """Every dense layer's but the last's."""
        return [self.values[n] for n in {s["weight"]: 0 for s in self.slots[:-1] if "weight" in s}]

    def export(self) -> FloatModel:
        arrays = [value.detach().cpu().numpy().copy() for value in self.values]
        arrays[0] *= _INPUT_SCALE
        layers = (
            replace(layer, **{name: arrays[slot] for name, slot in slots.items()})
            for layer, slots in zip(self._model.layers, self.slots, strict=True)
        )
        return replace(self._model, layers=tuple(layers))


def _filter(x: Tensor, taps: Tensor) -> Tensor:
    past = nn.functional.pad(x.float(), (0, 0, len(taps) - 1, 0)).transpose(1, 2)[:, :, None]
    kernel = taps.flip(0).T[:, None, None]
    with torch.autocast(x.device.type, enabled=False):  # its gradient is slower in bfloat16
        return nn.functional.conv2d(past, kernel, groups=x.shape[2])[:, :, 0].transpose(1, 2)


def new_model(shape: Shape, seed: int) -> FloatModel:
    """A deep FSMN with random weights."""
    rng = np.random.default_rng(seed)

    def normal(rows: int, columns: int, deviation: float) -> Floats:
        return rng.normal(0, deviation, (rows, columns)).astype(np.float32)

    def zeros(length: int) -> Floats:
        return np.zeros(length, np.float32)

    wide, thin, words = shape.wide, shape.thin, (*shape.words, SHORT_WORD, LONG_WORD)
    first = normal(wide, STEP_INPUTS, _INPUT_SCALE * STEP_INPUTS**-0.5)
    layers: list[Layer] = [Dense(first, zeros(wide), relu=True)]
    for block in range(shape.blocks):
        if block % shape.share == 0:
            down, up = normal(thin, wide, wide**-0.5), normal(wide, thin, thin**-0.5)
        taps = normal(shape.taps, thin, 0.15)
        taps[0] += 0.6
        layers += [Dense(down), Memory(taps, skip=block > 0), Dense(up, zeros(wide), relu=True)]
    outputs = len(SYMBOLS) + 1 + len(words)
    bias = zeros(outputs)
    bias[[0, len(SYMBOLS)]] = 4, 6  # blank and "none" are the usual answers
    layers.append(Dense(normal(outputs, wide, 0.3 * wide**-0.5), bias))
    flush_steps = shape.delay_steps + _FLUSH_AFTER_DELAY
    return FloatModel(
        tuple(layers), _FEATURE_OFFSET, SYMBOLS, words, shape.delay_steps, flush_steps
    )
