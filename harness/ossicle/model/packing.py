"""Quantise a layer's weights and lay them out as the engine reads them."""

import struct
import zlib
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ossicle.model.layers import Dense, Floats, Layer

WeightRange = Literal["max", "power-of-two"]

BLOCK = 4
MAX_WIDTH, MAX_TAPS, MAX_LAYERS = 1024, 32, 255
DYNAMIC_Q = -128
ENVELOPE = struct.Struct("<4sIII")
LAYER = struct.Struct("<BBHIIIibbbB")

VERSION = 1
_DENSE, _PRUNED, _MEMORY = 1, 2, 3
_RELU, _SKIP, _UNSIGNED = 1, 2, 4
_FINEST_SCALE = 2.0**-64
_ROW_SUM_LIMIT = 2**15 - 1  # of a row's weights of one sign: times an input, it fits 24 bits
PRUNED_BELOW = 0.8  # with more of its blocks kept, a matrix runs faster whole


def padded(width: int) -> int:
    return -(-width // BLOCK) * BLOCK


def to_8_bits(weights: Floats, weight_range: WeightRange) -> tuple[NDArray[np.int16], float]:
    """The weights of [outputs, inputs] as whole units, and the value of one unit."""
    largest = max(float(np.abs(weights).max()), _FINEST_SCALE)
    if weight_range == "power-of-two":
        step: float = 2.0 ** float(np.ceil(np.log2(largest))) / 128
    else:
        step = largest / 127
    while True:
        units = _to_units(weights, step)
        one_sign = max(units.clip(min=0).sum(axis=1).max(), -units.clip(max=0).sum(axis=1).min())
        if one_sign <= _ROW_SUM_LIMIT:
            return units, step
        step *= 2 if weight_range == "power-of-two" else 1.05


def _to_units(weights: Floats, step: float) -> NDArray[np.int16]:
    """Inputs mostly have one sign, so a row's errors would add up. The weights nearest to a tie
    round the other way until those errors cancel. Zeros stay zeros."""
    exact = weights.astype(np.float64) / step
    units = np.rint(exact)
    owed = np.rint((exact - units).sum(axis=1, keepdims=True))
    rank = ((units - exact) * np.sign(owed)).argsort(axis=1, kind="stable").argsort(axis=1)
    return np.asarray((units + np.sign(owed) * (rank < np.abs(owed))).clip(-127, 127), np.int16)


def blocks_of(matrix: NDArray[np.generic]) -> NDArray[np.generic]:
    """A matrix padded with zeros and cut up: [block row, block column, row, column]."""
    rows, columns = matrix.shape
    whole = np.pad(matrix, [(0, padded(rows) - rows), (0, padded(columns) - columns)])
    return whole.reshape(-1, BLOCK, padded(columns) // BLOCK, BLOCK).swapaxes(1, 2)


@dataclass
class BlobWriter:
    """Collects the arrays that follow a blob's records. Equal arrays are stored once."""

    records_bytes: int
    weight_range: WeightRange = "max"

    def __post_init__(self) -> None:
        self._offsets: dict[bytes, int] = {}
        self._arrays = bytearray()

    def store(self, data: bytes) -> int:
        """The offset of `data` in the blob."""
        if data not in self._offsets:
            self._offsets[data] = ENVELOPE.size + self.records_bytes + len(self._arrays)
            self._arrays += data + bytes(-len(data) % 4)
        return self._offsets[data]

    def layer(self, layer: Layer, unsigned: bool = False, output_q: int = DYNAMIC_Q) -> bytes:
        """Stores a layer's arrays and returns its record."""
        matrix = layer.weight if isinstance(layer, Dense) else layer.taps[::-1].T
        units, step = to_8_bits(matrix, self.weight_range)
        outputs = padded(len(matrix))
        bias_at = bias_q = blocks_at = taps = 0
        if isinstance(layer, Dense):
            weights_at, blocks_at = self._matrix(units)
            kind = _PRUNED if blocks_at else _DENSE
            flags = (_RELU | unsigned * _UNSIGNED) * layer.relu
            if layer.bias is not None and layer.bias.any():
                bias_at, bias_q = self._bias(layer.bias)
        else:
            kind, flags, taps = _MEMORY, layer.skip * _SKIP, len(layer.taps)
            groups = np.pad(units, [(0, outputs - len(units)), (0, 0)]).reshape(-1, BLOCK, taps)
            weights_at = self.store(groups.swapaxes(1, 2).astype(np.int8).tobytes())
        mantissa, exponent = np.frexp(step)
        multiplier, weight_q = round(mantissa * 2**30), -int(exponent) - 2
        offsets = (weights_at, bias_at, blocks_at)
        return LAYER.pack(
            kind, flags, outputs, *offsets, multiplier, weight_q, bias_q, output_q, taps
        )

    def seal(self, magic: bytes, records: bytes) -> bytes:
        """The whole blob."""
        body = records + self._arrays
        return ENVELOPE.pack(magic, VERSION, ENVELOPE.size + len(body), zlib.crc32(body)) + body

    def _matrix(self, units: NDArray[np.int16]) -> tuple[int, int]:
        blocks = blocks_of(units).astype(np.int16)
        paired = (256 * blocks[:, :, 0::2] + blocks[:, :, 1::2]).astype("<i2")
        kept = np.asarray(paired.any(axis=(2, 3)))
        if kept.mean() > PRUNED_BELOW or kept.sum(axis=1).max() > 255:
            return self.store(paired.tobytes()), 0
        listed = b"".join(bytes([row.sum(), *np.flatnonzero(row)]) for row in kept)
        return self.store(paired[kept].tobytes()), self.store(listed)

    def _bias(self, bias: Floats) -> tuple[int, int]:
        bias_q = min(15 - int(np.frexp(np.abs(bias).max())[1]), 64)
        units = np.rint(bias.astype(np.float64) * 2.0**bias_q).clip(-32767, 32767)
        whole = np.pad(units, (0, padded(len(bias)) - len(bias)))
        return self.store(whole.astype("<i2").tobytes()), bias_q
