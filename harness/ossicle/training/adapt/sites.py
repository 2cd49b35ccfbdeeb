"""Which layers a profile corrects, so that it fits the room that the firmware has for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ossicle.engine.settings import STEP_INPUTS
from ossicle.errors import InputError
from ossicle.model import MAX_PROFILE_BYTES, Dense, FloatModel
from ossicle.model.packing import padded
from ossicle.model.speaker import record_bytes
from ossicle.training.compress.plan import dense_layer

Form = Literal["bottleneck", "difference"]

DEFAULT_RANK = 4
# How deep in the network the default sites lie. Spread out, they gain more than side by side.
_DEPTHS = (0, 0.7, 0.3)


@dataclass(frozen=True)
class Sites:
    """`bottleneck` puts I + D before each layer. `difference` adds D to each layer's matrix."""

    form: Form
    layers: Sequence[int]
    rank: int | None  # of each D; None keeps it whole


def input_width(model: FloatModel, index: int) -> int:
    before = [layer for layer in model.layers[:index] if isinstance(layer, Dense)]
    return len(before[-1].weight) if before else STEP_INPUTS


def choose_sites(
    model: FloatModel,
    form: Form = "bottleneck",
    layers: Sequence[int] = (),
    rank: int | None = DEFAULT_RANK,
) -> Sites:
    """The layers named or, with none, up to three that fit."""
    if rank is not None and rank < 1:
        raise InputError(f"the rank must be 1 or more, not {rank}")
    possible = _bottlenecks(model) if form == "bottleneck" else _matrices(model)
    for index in layers:
        if form == "difference":
            dense_layer(model, index)
        elif index not in possible:
            raise InputError(f"there is no bottleneck before layer {index}; choose from {possible}")
    chosen = sorted(set(layers))
    for depth in () if layers else _DEPTHS:
        more = sorted({*chosen, possible[int(depth * len(possible))]})
        if profile_bytes(model, Sites(form, more, rank)) <= MAX_PROFILE_BYTES:
            chosen = more
    sites = Sites(form, chosen or possible[:1], rank)
    if (size := profile_bytes(model, sites)) > MAX_PROFILE_BYTES:
        raise InputError(
            f"that profile takes {size} bytes, over the limit of {MAX_PROFILE_BYTES}:"
            " choose fewer layers or a lower rank"
        )
    if rank and rank > (most := min(min(_shape(model, form, i)) for i in sites.layers)):
        raise InputError(f"the rank of these layers is {most} at most")
    return sites


def profile_bytes(model: FloatModel, sites: Sites) -> int:
    total = record_bytes(len(sites.layers))
    for index in sites.layers:
        rows, columns = map(padded, _shape(model, sites.form, index))
        total += padded(sites.rank) * (rows + columns) if sites.rank else rows * columns
    return total


def _shape(model: FloatModel, form: Form, index: int) -> tuple[int, int]:
    inputs = input_width(model, index)
    return inputs if form == "bottleneck" else len(dense_layer(model, index).weight), inputs


def _bottlenecks(model: FloatModel) -> list[int]:
    """The features, and the output of each matrix that has no ReLU."""
    inner = enumerate(model.layers[:-1], 1)
    return [0, *(index for index, x in inner if isinstance(x, Dense) and not x.relu)]


def _matrices(model: FloatModel) -> list[int]:
    return [index for index, layer in enumerate(model.layers) if isinstance(layer, Dense)]
