"""Measure the firmware's costs and the harness's speeds."""

from ossicle.bench.chip import firmware_figures, kernel_figures
from ossicle.bench.figures import TARGETS, Figures, nested
from ossicle.bench.harness import harness_figures
from ossicle.bench.streaming import stream_figures

__all__ = [
    "TARGETS",
    "Figures",
    "firmware_figures",
    "harness_figures",
    "kernel_figures",
    "nested",
    "stream_figures",
]
