"""A network in floating point: what training produces and the quantiser takes."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from ossicle.errors import InputError

Floats = NDArray[np.float32]

_VERSION = 1
_SETTINGS = ("feature_offset", "symbols", "words", "delay_steps", "flush_steps", "notes")


@dataclass(frozen=True, eq=False)
class Dense:
    """out = weight @ in + bias. Layers that hold the same `weight` array share it."""

    weight: Floats  # [outputs, inputs]
    bias: Floats | None = None
    relu: bool = False


@dataclass(frozen=True, eq=False)
class Memory:
    """out[t] = sum of taps[k] * in[t - k], plus the previous Memory layer's out[t] if `skip`."""

    taps: Floats  # [steps, channels]
    skip: bool = False


Layer = Dense | Memory


@dataclass(frozen=True, eq=False)
class FloatModel:
    """The input is two stacked frames of features, in nats, less `feature_offset`.

    The outputs are one softmax over `symbols` and, if there are `words`, another over
    "none" and the words.
    """

    layers: tuple[Layer, ...]
    feature_offset: float
    symbols: tuple[str, ...]
    words: tuple[str, ...] = ()
    delay_steps: int = 0
    flush_steps: int = 0
    notes: dict[str, Any] = field(default_factory=dict)

    def save(self, path: str | Path) -> None:
        """Writes a safetensors file, in which a shared array is stored once."""
        names: dict[int, str] = {}
        tensors: dict[str, Floats] = {}

        def store(name: str, value: object) -> object:
            if not isinstance(value, np.ndarray):
                return value
            name = names.setdefault(id(value), name)
            tensors[name] = np.ascontiguousarray(value, np.float32)
            return name

        layers = [
            {"kind": type(layer).__name__}
            | {key: store(f"{index}.{key}", value) for key, value in vars(layer).items()}
            for index, layer in enumerate(self.layers)
        ]
        header = {"version": _VERSION, "layers": layers} | {k: getattr(self, k) for k in _SETTINGS}
        Path(path).write_bytes(safetensors.numpy.save(tensors, {"ossicle": json.dumps(header)}))

    @classmethod
    def load(cls, path: str | Path) -> "FloatModel":
        """Reads what `save` wrote."""
        try:
            with safetensors.safe_open(path, "numpy") as file:
                header = json.loads(file.metadata()["ossicle"])
                if header["version"] != _VERSION:
                    raise InputError(f"{path}: these weights need a later release of Ossicle")
                tensors = file.get_tensors()
            layers = tuple(
                {"Dense": Dense, "Memory": Memory}[layer.pop("kind")](
                    **{k: tensors[v] if isinstance(v, str) else v for k, v in layer.items()}
                )
                for layer in header["layers"]
            )
            header |= {"symbols": tuple(header["symbols"]), "words": tuple(header["words"])}
            return cls(layers, **{key: header[key] for key in _SETTINGS})
        except (OSError, safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path}: not readable as Ossicle float weights ({error})") from error
