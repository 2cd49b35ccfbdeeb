"""Models: their floating-point form, the quantiser, and the blob that the firmware runs."""

from ossicle.model.layers import Dense, FloatModel, Layer, Memory

__all__ = ["Dense", "FloatModel", "Layer", "Memory"]
