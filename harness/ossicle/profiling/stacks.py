"""Rebuild call stacks from the order in which blocks of code ran."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ossicle.profiling.value import INTERRUPT, LAYER, Stack
from ossicle.toolchain.elf import Function

_ENTRY, _EXIT = 1, 3  # stand for an address in the record, at an interrupt
_UNKNOWN = "[no symbol]"
_RUNS_A_LAYER, _RUNS_ALL_LAYERS = "oss_run_layer", "oss_network_step"


class StackTracker:
    """A jump to a function's first address is a call, and any other change of function a return."""

    def __init__(self, functions: Sequence[Function], layers: Sequence[object]) -> None:
        self.sums: dict[Stack, NDArray[np.int64]] = {}  # instructions, cycles and waits
        self._starts = np.array([0, *(function.start for function in functions)])
        self._ends = np.array([0, *(function.end for function in functions)])
        self._names = [_UNKNOWN, *(function.name for function in functions)]
        self._layers = [f"{LAYER}{index}: {layer}" for index, layer in enumerate(layers)]
        self._layers_run = 0
        self._stack: Stack = ()

    def follow(self, record: NDArray[np.uint32]) -> None:
        """A row is a block's address, instructions, cycles and waits."""
        addresses = record[:, 0].astype(np.int64)
        owners = np.searchsorted(self._starts, addresses, "right") - 1
        owners[addresses >= self._ends[owners]] = 0
        places = np.where(addresses <= _EXIT, -addresses, owners)
        changes = np.flatnonzero(np.diff(places, prepend=-_EXIT - 1))
        costs = np.add.reduceat(record[:, 1:].astype(np.int64), changes)
        are_calls = addresses[changes] == self._starts[owners[changes]]
        for place, is_call, cost in zip(places[changes].tolist(), are_calls, costs, strict=True):
            if place == -_EXIT:
                self._return_to(INTERRUPT)
            elif place == -_ENTRY or is_call:
                self._call(INTERRUPT if place == -_ENTRY else self._names[place])
            else:
                self._return_to(self._names[place])
            self.sums[self._stack] = self.sums.get(self._stack, 0) + cost
            if place == -_EXIT:
                self._stack = self._stack[:-1]

    def _call(self, name: str) -> None:
        if name == _RUNS_ALL_LAYERS:
            self._layers_run = 0
        elif name == _RUNS_A_LAYER and self._layers_run < len(self._layers):
            self._stack += (self._layers[self._layers_run],)
            self._layers_run += 1
        self._stack += (name,)

    def _return_to(self, name: str) -> None:
        if name in self._stack:
            self._stack = self._stack[: len(self._stack) - self._stack[::-1].index(name)]
        elif name == _UNKNOWN:
            self._stack += (name,)
        else:  # it was called before the record began
            self._stack = (name,)
