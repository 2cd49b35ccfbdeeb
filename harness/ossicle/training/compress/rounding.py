"""The engine's 8-bit rounding as hooks for a Network, with gradients passed straight through."""

import torch
from torch import Tensor

from ossicle.model import FloatModel
from ossicle.model.packing import WeightRange, weight_step
from ossicle.model.quantiser import is_unsigned


def _straight_through(exact: Tensor, rounded: Tensor) -> Tensor:
    return exact + (rounded - exact).detach()


class Rounding:
    def __init__(self, model: FloatModel, weight_range: WeightRange) -> None:
        self._layers, self._weight_range = model.layers, weight_range

    def on_weight(self, _: int, weight: Tensor) -> Tensor:
        step = weight_step(weight.detach().cpu().numpy(), self._weight_range)
        return _straight_through(weight, (weight / step).round().clamp(-127, 127) * step)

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
