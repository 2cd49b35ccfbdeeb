"""Pruning in the two structures that the engine skips: blocks of 4 by 4 weights, and whole units.

Each block or unit has a gate of 1 or 0. The squared gradient of the loss by a gate says how much
the network would miss it, on one scale for all layers.
"""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from ossicle.errors import InputError
from ossicle.keywords.thresholds import Calibration
from ossicle.model import Dense, FloatModel, quantise
from ossicle.model.layers import Floats
from ossicle.model.packing import BLOCK, PRUNED_BELOW, blocks_of, padded
from ossicle.training.compress.plan import Plan
from ossicle.training.trainer import DEVICE

_UNITS_AT_A_TIME = 8  # the fast kernels take multiples of this
_SCORE_MEMORY = 0.95
_FIRST, _LAST = 0.03, 0.5  # the part of the run in which gates close
_EVERY_UPDATES = 10
_REFIT_BYTES = 128  # by which a model's notes can grow when its thresholds are fitted again


class Gates(ABC):
    def __init__(self, peaks: Floats) -> None:
        """`peaks` has each gate's largest weight. It ranks them until there are gradients."""
        self._peaks = torch.tensor(peaks / max(peaks.max(), 1e-30), device=DEVICE)
        self.open = (self._peaks > 0).float().requires_grad_()
        self._scores = self._peaks * 1e-20

    @abstractmethod
    def worthwhile(self, count: int) -> int:
        """The gates to leave open, where `count` would be enough."""

    @abstractmethod
    def saved_bytes(self, count: int) -> int:
        """With `count` gates open, against none closed."""

    @property
    def count(self) -> int:
        return int(self.open.count_nonzero())

    def learn(self) -> None:
        if self.open.grad is not None:
            self._scores.lerp_(self.open.grad.square(), 1 - _SCORE_MEMORY)
            self.open.grad = None

    def count_above(self, score: float) -> int:
        wanted = int((self._scores * self.open.detach() > score).sum())
        return min(self.worthwhile(wanted), self.count)

    def keep_best(self, count: int) -> None:
        ranked = torch.where(self.open > 0, self._scores, -1).flatten().argsort(descending=True)
        self.open.data.view(-1)[ranked[count:]] = 0

    def close_below(self, share: float) -> None:
        """Goes by the weights alone, so call it before `learn`."""
        self.keep_best(self.worthwhile(int((self._peaks >= share).sum())))


class BlockGates(Gates):
    def __init__(self, weight: Floats) -> None:
        super().__init__(np.abs(blocks_of(weight)).max(axis=(2, 3)))
        self._rows, self._columns = weight.shape

    def worthwhile(self, count: int) -> int:
        total = self.open.numel()
        return total if count > PRUNED_BELOW * total else max(count, 1)

    def saved_bytes(self, count: int) -> int:
        total = self.open.numel()
        if count > PRUNED_BELOW * total:
            return 0
        return BLOCK**2 * (total - count) - padded(count + len(self.open))

    def mask(self) -> Tensor:
        whole = self.open.repeat_interleave(BLOCK, 0).repeat_interleave(BLOCK, 1)
        return whole[: self._rows, : self._columns]


class UnitGates(Gates):
    """Over the outputs of a ReLU layer, which are the inputs of the next."""

    def __init__(self, layer: Dense, following: Dense) -> None:
        # A unit with a bias alone still counts: only one that nothing reads is closed already.
        incoming = np.abs(layer.weight).max(axis=1).clip(min=1e-9)
        super().__init__(np.sqrt(incoming * np.abs(following.weight).max(axis=0)))
        bias_bytes = 0 if layer.bias is None else 2
        self._bytes = padded(layer.weight.shape[1]) + padded(len(following.weight)) + bias_bytes

    def worthwhile(self, count: int) -> int:
        step = _UNITS_AT_A_TIME if len(self.open) >= 8 * _UNITS_AT_A_TIME else BLOCK
        return min(len(self.open), max(1, -(-count // step)) * step)

    def saved_bytes(self, count: int) -> int:
        return self._bytes * (padded(len(self.open)) - padded(count))


class Pruner:
    """Hooks for a Network of `model`. Blocks that are zero already stay so."""

    def __init__(self, model: FloatModel, plan: Plan) -> None:
        dense = {i: layer for i, layer in enumerate(model.layers) if isinstance(layer, Dense)}
        by_matrix = {id(layer.weight): BlockGates(layer.weight) for layer in dense.values()}
        self._blocks = {index: by_matrix[id(layer.weight)] for index, layer in dense.items()}
        uses = Counter(id(layer.weight) for layer in dense.values())
        whole = {i for i, gates in self._blocks.items() if not gates.saved_bytes(gates.count)}
        free = {i: dense[i] for i in whole if uses[id(dense[i].weight)] == 1}
        with_units = [index for index, layer in free.items() if layer.relu and index + 1 in free]
        units_serve = with_units and len(free) == len(dense) and plan.prune_to_bytes is not None
        by = plan.prune_by or ("units" if units_serve else "blocks")
        if by == "units" and not with_units:
            raise InputError("this model's units are all shared or in pruned layers: use blocks")
        self._units = {i: UnitGates(free[i], free[i + 1]) for i in with_units if by == "units"}
        self._gates: list[Gates] = [*(self._units or by_matrix).values()]
        if plan.prune_below is not None:
            if not 0 < plan.prune_below < 1:
                raise InputError("the pruning threshold is a share of the largest weight: 0 to 1")
            for gates in self._gates:
                gates.close_below(plan.prune_below)
        self._saved_at_start = self._to_save = self._saved_bytes()
        if plan.prune_to_bytes is not None:
            size = len(quantise(self.apply(model)).blob)
            size += _REFIT_BYTES * Calibration.of(model.notes).was_fitted
            self._to_save += max(0, size - plan.prune_to_bytes)
            if (short := self._to_save - self._saved_above(float("inf"))) > 0:
                least = plan.prune_to_bytes + short
                raise InputError(f"pruning by {by} cannot go under {least} bytes")
        self._masked = {i for i, g in self._blocks.items() if g.count < g.open.numel()}
        if self._to_save > self._saved_at_start and not self._units:
            self._masked = set(self._blocks)

    def on_weight(self, index: int, weight: Tensor) -> Tensor:
        return weight * self._blocks[index].mask() if index in self._masked else weight

    def on_output(self, index: int, x: Tensor) -> Tensor:
        return x * self._units[index].open.to(x.dtype) if index in self._units else x

    def advance(self, update: int, updates: int) -> None:
        """Call it before each update. Gates close quickly at first, and ever more slowly."""
        for gates in self._gates:
            gates.learn()
        if update % _EVERY_UPDATES == 0:
            self.close(1 - (1 - np.clip((update / updates - _FIRST) / (_LAST - _FIRST), 0, 1)) ** 3)

    def close(self, share: float = 1.0) -> None:
        """Closes the gates that matter least, until this share of the bytes to save is saved."""
        wanted = self._saved_at_start + share * (self._to_save - self._saved_at_start)
        if self._saved_bytes() >= wanted:
            return
        low, high = -80.0, 40.0  # natural logs of a score
        for _ in range(30):
            middle = (low + high) / 2
            enough = self._saved_above(np.exp(middle)) >= wanted
            low, high = (low, middle) if enough else (middle, high)
        for gates in self._gates:
            gates.keep_best(gates.count_above(np.exp(high)))

    def apply(self, model: FloatModel) -> FloatModel:
        """The model with closed blocks zeroed and closed units removed."""
        layers, zeroed = list(model.layers), dict[int, Floats]()
        for index, layer in enumerate(layers):
            if not isinstance(layer, Dense):
                continue
            mask = self._blocks[index].mask().detach().cpu().numpy()
            weight, bias = zeroed.setdefault(id(layer.weight), layer.weight * mask), layer.bias
            if index - 1 in self._units:
                weight = weight[:, (self._units[index - 1].open > 0).cpu().numpy()]
            if index in self._units:
                kept = (self._units[index].open > 0).cpu().numpy()
                weight, bias = weight[kept], None if bias is None else bias[kept]
            layers[index] = replace(layer, weight=weight, bias=bias)
        return replace(model, layers=tuple(layers))

    def _saved_bytes(self) -> int:
        return sum(gates.saved_bytes(gates.count) for gates in self._gates)

    def _saved_above(self, score: float) -> int:
        return sum(gates.saved_bytes(gates.count_above(score)) for gates in self._gates)
