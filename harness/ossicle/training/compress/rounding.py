"""The engine's 8-bit rounding as hooks for a Network, with gradients passed straight through."""

import torch
from torch import Tensor

from ossicle.model import FloatModel, Memory
from ossicle.model.layers import Floats
from ossicle.model.packing import WeightRange, to_8_bits
from ossicle.model.quantiser import centred, is_unsigned


def _straight_through(exact: Tensor, rounded: Tensor) -> Tensor:
    return exact + (rounded - exact).detach()


class Rounding:
    def __init__(self, model: FloatModel, weight_range: WeightRange) -> None:
        self._model, self._layers, self._weight_range = model, model.layers, weight_range

    def on_weight(self, index: int, weight: Tensor) -> Tensor:
        if isinstance(self._layers[index], Memory):
            return self._rounded(weight.T, weight.detach().cpu().numpy().T).T
        matrix = weight.detach().cpu().numpy()
        last = index == len(self._layers) - 1
        return self._rounded(weight, centred(self._model, matrix) if last else matrix)

    def _rounded(self, weight: Tensor, matrix: Floats) -> Tensor:
        units, step = to_8_bits(matrix, self._weight_range)
        return _straight_through(weight, torch.from_numpy(units).to(weight) * step)

    def on_output(self, index: int, x: Tensor) -> Tensor:
        """Dynamic Q: each step's vector is scaled by the power of two that its largest fits."""
        if index == len(self._layers) - 1:
            return x
        bits = 8 if index >= 0 and is_unsigned(self._layers, index) else 7
        with torch.no_grad():
            _, exponent = torch.frexp(x.abs().amax(-1, keepdim=True).clamp_(min=2.0**-32))
            unit = torch.exp2(exponent - float(bits))
            rounded = (x / unit).add_(0.5).floor_().clamp_(max=2**bits - 1).mul_(unit)
        return _straight_through(x, rounded)
