"""Models: their floating-point form, the quantiser, and the blobs that the firmware runs."""

from ossicle.model.blob import LayerShape, Model
from ossicle.model.layers import Dense, FloatModel, Layer, Memory
from ossicle.model.quantiser import quantise
from ossicle.model.speaker import MAX_PROFILE_BYTES, Patch, load_speaker, pack_speaker
from ossicle.model.store import load_float_model, load_model, model_path, shipped_models

__all__ = [
    "MAX_PROFILE_BYTES",
    "Dense",
    "FloatModel",
    "Layer",
    "LayerShape",
    "Memory",
    "Model",
    "Patch",
    "load_float_model",
    "load_model",
    "load_speaker",
    "model_path",
    "pack_speaker",
    "quantise",
    "shipped_models",
]
