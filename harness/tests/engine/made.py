"""Seeded models, profiles and signals for the engine's tests."""

import zlib

import numpy as np

from ossicle.model import Dense, FloatModel, Memory, Patch


def dense(rng, inputs, outputs, relu=False, bias=True, gain=1.0):
    weight = rng.normal(0, gain * inputs**-0.5, (outputs, inputs)).astype(np.float32)
    return Dense(weight, rng.normal(0, 0.3, outputs).astype(np.float32) if bias else None, relu)


def memory(rng, channels, taps, skip=False):
    return Memory(rng.normal(0, taps**-0.5, (taps, channels)).astype(np.float32), skip)


def model_of(*layers, words=()):
    outputs = [len(layer.weight) for layer in layers if isinstance(layer, Dense)][-1]
    symbols = tuple(f"s{n}" for n in range(outputs - (len(words) + 1 if words else 0)))
    return FloatModel(layers, 10.0, symbols, words, delay_steps=1, flush_steps=2)


def fsmn(seed=0, wide=128, thin=48, blocks=6):
    """By default, the shape of `small`."""
    rng = np.random.default_rng(seed)
    layers = [dense(rng, 80, wide, relu=True, gain=0.3)]
    for block in range(blocks):
        layers += [
            dense(rng, wide, thin, bias=False),
            memory(rng, thin, 8, skip=block > 0),
            dense(rng, thin, wide, relu=True),
        ]
    return model_of(*layers, dense(rng, wide, 52), words=tuple("abcdefghij"))


def zero_blocks(rng, layer, share):
    rows, columns = layer.weight.shape
    kept = np.kron(rng.random((rows // 4 + 1, columns // 4 + 1)) > share, np.ones((4, 4), bool))
    return Dense(layer.weight * kept[:rows, :columns], layer.bias, layer.relu)


def any_shape(seed, extreme=False):
    """Awkward widths and every kind of layer. `extreme` adds full-scale and vanishing values."""
    rng = np.random.default_rng(seed)
    layers, width, skip_width = [], 80, None
    for _ in range(rng.integers(1, 7)):
        if layers and rng.random() < 0.4:
            layers.append(
                memory(rng, width, int(rng.choice([1, 2, 5, 8, 8, 32])), skip_width == width)
            )
            skip_width = width
            continue
        outputs = int(rng.choice([1, 3, 8, 13, 16, 24, 48, 56, 64, width]))
        layer = dense(rng, width, outputs, rng.random() < 0.5, rng.random() < 0.7, 0.5)
        if extreme:
            signs = np.sign(layer.weight) if rng.random() < 0.5 else np.ones_like(layer.weight)
            scale, bias_scale = rng.choice([0, 1e-9, 1e-3, 1, 1, 1, 1, -1, 1e5], 2).tolist()
            bias = None if layer.bias is None else layer.bias * bias_scale
            layer = Dense(signs * scale, bias, layer.relu)
        layers.append(zero_blocks(rng, layer, 0.5) if rng.random() < 0.3 else layer)
        width = outputs
    return model_of(*layers, dense(rng, width, int(rng.integers(2, 20))))


def any_patches(model, seed):
    rng, patches, inputs = np.random.default_rng(seed), [], 80
    for index, layer in enumerate(model.layers):
        outputs = len(layer.weight) if isinstance(layer, Dense) else inputs
        target = ("input", "output")[rng.integers(2)]
        width = inputs if target == "input" else outputs
        whole = (dense(rng, inputs, width, gain=0.1),)
        thin = (dense(rng, inputs, 3, bias=False, gain=0.3), dense(rng, 3, width, gain=0.3))
        if rng.random() < 0.6:
            patches.append(
                Patch(index, target, thin if index == 0 or rng.random() < 0.5 else whole)
            )
        inputs = outputs
    return patches


def babble(samples, seed=0):
    """Noise whose colour and level change as fast as speech does."""
    rng = np.random.default_rng(seed)
    bursts = [
        np.convolve(rng.normal(size=1600), rng.normal(size=12), "same") * 10 ** rng.uniform(1, 3)
        for _ in range(samples // 1600 + 1)
    ]
    return np.concatenate(bursts)[:samples].clip(-32768, 32767).astype(np.int16)


def full_scale(samples):
    """The signals that come nearest to overflowing the front end, by name."""
    n = np.arange(samples)
    high = {
        "nyquist": n % 2 == 0,
        "near nyquist": np.cos(2 * np.pi * n * 240 / 512) > 0,
        "quarter": n % 4 < 2,
        "constant": n < 0,
        "click": n % 500 == 250,
        "noise": np.random.default_rng(0).random(samples) < 0.5,
    }
    return {name: np.where(on, 32767, -32768).astype(np.int16) for name, on in high.items()}


def resealed(blob):
    """A changed blob with a right checksum, so that its contents are what gets checked."""
    return bytes(blob[:12]) + zlib.crc32(blob[16:]).to_bytes(4, "little") + bytes(blob[16:])
