"""A float model run in NumPy: the reference for the engine, and the source of static Qs."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ossicle.engine import features
from ossicle.engine.settings import STEP_INPUTS, STEP_SAMPLES
from ossicle.model.layers import Dense, FloatModel, Floats
from ossicle.model.quantiser import is_unsigned
from ossicle.model.speaker import Patch


def step_inputs(model: FloatModel, pcm: NDArray[np.int16]) -> Floats:
    """The network's input for a clip, [steps, 80], flush included."""
    silence = -len(pcm) % STEP_SAMPLES + model.flush_steps * STEP_SAMPLES
    frames = features(np.pad(pcm, (0, silence))).reshape(-1, STEP_INPUTS)
    return (frames / 256 - model.feature_offset).astype(np.float32)


def _linear(layer: Dense, x: Floats) -> Floats:
    return x @ layer.weight.T + (0 if layer.bias is None else layer.bias)


def activations(model: FloatModel, x: Floats, patches: Sequence[Patch] = ()) -> Iterator[Floats]:
    """Each layer's output in turn, for inputs of [steps, 80]."""
    patched = {patch.layer: patch for patch in patches}
    remembered = x
    for index, layer in enumerate(model.layers):
        correction = np.zeros(1, np.float32)
        if patch := patched.get(index):
            correction = x
            for factor in patch.factors:
                correction = _linear(factor, correction)
            if patch.target == "input":
                x, correction = x + correction, np.zeros(1, np.float32)
        if isinstance(layer, Dense):
            x = _linear(layer, x) + correction
            x = np.maximum(x, 0) if layer.relu else x
        else:
            filtered = np.zeros_like(x)
            for age, taps in enumerate(layer.taps[: len(x)]):
                filtered[age:] += taps * x[: len(x) - age]
            x = remembered = filtered + correction + (remembered if layer.skip else 0)
        yield x


def float_log_probs(
    model: FloatModel, pcm: NDArray[np.int16], patches: Sequence[Patch] = ()
) -> Floats:
    """What `ossicle.engine.log_probs` approximates, in nats."""
    *_, logits = activations(model, step_inputs(model, pcm), patches)
    groups = np.split(logits, [len(model.symbols)] if model.words else [], axis=1)
    return np.hstack([x - np.logaddexp.reduce(x, axis=1, keepdims=True) for x in groups])


def calibrate(model: FloatModel, clips: Iterable[NDArray[np.int16]]) -> list[int]:
    """One Q for each layer's input: the finest at which nothing in the clips overflows."""
    peaks = np.full(len(model.layers), 2.0**-24)
    for pcm in clips:
        x = step_inputs(model, pcm)
        seen = [np.abs(values).max(initial=0) for values in (x, *activations(model, x))]
        peaks = np.maximum(peaks, seen[:-1])
    bits = [7] + [7 + is_unsigned(model.layers, index) for index in range(len(peaks) - 1)]
    return [int(q) for q in bits - np.ceil(np.log2(peaks))]
