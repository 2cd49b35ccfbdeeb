"""The few values that adapting trains, as hooks on a frozen Network."""

from typing import Literal

import torch
from torch import Tensor, nn

from ossicle.model import Dense, FloatModel, Patch
from ossicle.model.layers import Floats
from ossicle.training.adapt.sites import Sites, input_width
from ossicle.training.compress.svd import thin_factors
from ossicle.training.network import Network


def _array(value: Tensor) -> Floats:
    return value.detach().cpu().numpy()


class Correction(nn.Module):
    """A matrix D that starts at zero, and is whole until it is truncated."""

    def __init__(self, rows: int, columns: int) -> None:
        super().__init__()
        self.factors = nn.ParameterList([torch.zeros(rows, columns)])

    def matrix(self) -> Tensor:
        first, *second = self.factors
        return torch.as_tensor(second[0] @ first if second else first)

    def truncate(self, rank: int) -> None:
        whole = self.matrix()
        thin = thin_factors(_array(whole), rank)
        self.factors = nn.ParameterList(torch.tensor(x, device=whole.device) for x in thin)

    def layers(self, scale: float) -> tuple[Dense, ...]:
        *first, last = map(_array, self.factors)
        return (*map(Dense, first), Dense(last * scale))


class Adapted(nn.Module):
    """A model with corrections. Only those are its parameters to train."""

    def __init__(self, model: FloatModel, sites: Sites) -> None:
        super().__init__()
        self._sites, self._network = sites, Network(model).requires_grad_(False)
        self._corrections = nn.ModuleList()
        self._at: dict[int, Correction] = {}
        self._scales: dict[int, float] = {}  # of a trained D, to the model's own units
        for index in sites.layers:
            if sites.form == "bottleneck":
                width = input_width(model, index)
                self._at[index], self._scales[index] = Correction(width, width), 1.0
            else:
                weight = vars(model.layers[index])["weight"]
                held = self._network.values[self._network.slots[index]["weight"]]
                self._at[index] = Correction(len(weight), weight.shape[1])
                self._scales[index] = float(weight.std() / _array(held).std())
            self._corrections.append(self._at[index])

    def forward(self, inputs: Tensor) -> Tensor:
        if self._sites.form == "bottleneck":
            return self._network.forward(inputs, on_output=self._through_bottleneck)
        return self._network.forward(inputs, on_weight=self._with_difference)

    def truncate(self) -> None:
        if self._sites.rank:
            for correction in self._at.values():
                correction.truncate(self._sites.rank)

    def patches(self) -> list[Patch]:
        target: Literal["input", "output"]
        target = "input" if self._sites.form == "bottleneck" else "output"
        return [
            Patch(index, target, correction.layers(self._scales[index]))
            for index, correction in self._at.items()
        ]

    def _through_bottleneck(self, index: int, x: Tensor) -> Tensor:
        if correction := self._at.get(index + 1):
            return x + nn.functional.linear(x, correction.matrix())
        return x

    def _with_difference(self, index: int, weight: Tensor) -> Tensor:
        return weight + self._at[index].matrix() if index in self._at else weight
