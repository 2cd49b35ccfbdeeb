"""The network as the chip ran it, beside the floating-point model that it came from."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ossicle.audio import Pcm
from ossicle.device import Device
from ossicle.errors import InputError
from ossicle.model import load_float_model
from ossicle.model.forward import float_log_probs


@dataclass(frozen=True)
class NetworkTrace:
    phonemes: str  # the likeliest at each step, with repeats and blanks left out
    probability_error: float  # the furthest that a step's probabilities are from adding up to 1
    float_difference: float | None  # mean share of probability that the float model puts elsewhere
    layer_q: list[list[int]]  # each layer's number of fractional bits, step by step


def trace_network(device: Device, pcm: Pcm) -> NetworkTrace:
    trace, symbols = device.decode([pcm], trace=True).trace, device.model.symbols
    assert trace
    probabilities = np.exp(trace.log_probs_q8[:, : len(symbols)] / 256)
    best = (symbols[index] for index, _ in groupby(probabilities.argmax(axis=1)))
    return NetworkTrace(
        phonemes=" ".join(symbol for symbol in best if symbol.isalpha()),
        probability_error=float(np.abs(probabilities.sum(axis=1) - 1).max()),
        float_difference=_float_difference(device, pcm, probabilities),
        layer_q=trace.layer_q.T.tolist(),
    )


def _float_difference(device: Device, pcm: Pcm, probabilities: np.ndarray) -> float | None:
    if device.settings.speaker:
        return None
    try:
        model = load_float_model(device.settings.model)
    except InputError:  # a model may come without its float weights
        return None
    exact = np.exp(float_log_probs(model, pcm)[:, : probabilities.shape[1]])
    return float(np.abs(exact - probabilities).sum(axis=1).mean() / 2)
