"""What the session prints of each step and each detection."""

import numpy as np

from ossicle.device import STEP_S, Decode, Detection, Device
from ossicle.report.words import printable

WATCHES = ("phonemes", "scores", "q", "load")
_LEAST_SHOWN = 0.05


def detection_line(detection: Detection) -> str:
    verb = "heard" if detection.accepted else "nearly heard"
    return (
        f"{detection.emitted_s:7.2f} s  {verb} “{printable(detection.keyword)}”, score "
        f"{detection.score:.2f}, said from {detection.start_s:.2f} to {detection.end_s:.2f} s"
    )


def step_line(device: Device, decode: Decode, row: int, step: int, watched: set[str]) -> str:
    """`row` is the step's place in the decode's arrays."""
    assert decode.trace
    symbols, words = device.model.symbols, device.model.words
    chances = np.exp(decode.trace.log_probs_q8[row] / 256)
    cells = {
        "phonemes": f"{_likeliest(symbols, chances[: len(symbols)], 3):<27}",
        "scores": f"{_likeliest(words, chances[len(symbols) + 1 :], 2):<20}",
        "q": "Q " + " ".join(map(str, decode.trace.layer_q[row])),
        "load": _load(device, decode, row),
    }
    shown = (cells[name] for name in ("phonemes", "scores", "load", "q") if name in watched)
    return f"{(step + 1) * STEP_S:7.2f} s  {' | '.join(shown)}".rstrip()


def _likeliest(names: tuple[str, ...], chances: np.ndarray, most: int) -> str:
    order = np.argsort(-chances, kind="stable")[:most]
    return " ".join(f"{names[i]} {chances[i]:.2f}" for i in order if chances[i] >= _LEAST_SHOWN)


def _load(device: Device, decode: Decode, row: int) -> str:
    if decode.cycles_with_waits is not None and device.info.step_budget_cycles:
        return f"load {decode.cycles_with_waits[row] / device.info.step_budget_cycles:5.1%}"
    if decode.instructions is not None:
        return f"{decode.instructions[row]:,} instructions"
    return "load not measured"
