"""A profile, and its sums by stage, layer and function."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

Stack = tuple[str, ...]  # the outermost function first

INTERRUPT = "[interrupt]"
LAYER = "layer "  # starts the name of a frame that stands for one layer

_STAGES = {
    "oss_frontend_take": "framing",
    "oss_frontend_frame": "framing",
    "oss_spectrum": "fft",
    "oss_log_mel": "filter_bank",
    "oss_network_step": "network",
    "oss_log_softmax": "softmax",
    "oss_decoder_step": "decoder",
    INTERRUPT: "protocol",
}
STAGES = tuple(dict.fromkeys(_STAGES.values()))


class Cost(NamedTuple):
    """Per second of audio."""

    instructions: float = 0
    cycles: float = 0
    cycles_with_waits: float = 0

    def plus(self, other: "Cost") -> "Cost":
        return Cost(*(mine + its for mine, its in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Profile:
    seconds: float
    stacks: Mapping[Stack, Cost]  # of the innermost function alone, in the order first seen

    def _summed(self, name_of: Callable[[Stack], str | None]) -> dict[str, Cost]:
        sums: dict[str, Cost] = {}
        for stack, cost in self.stacks.items():
            if name := name_of(stack):
                sums[name] = sums.get(name, Cost()).plus(cost)
        return sums

    @property
    def total(self) -> Cost:
        return self._summed(lambda _: "all").get("all", Cost())

    @property
    def stages(self) -> dict[str, Cost]:
        """In the order that audio passes through them."""
        sums = self._summed(
            lambda s: next((_STAGES[f] for f in s[::-1] if f in _STAGES), "protocol")
        )
        return {name: sums[name] for name in STAGES if name in sums}

    @property
    def layers(self) -> dict[str, Cost]:
        return self._summed(lambda stack: next((f for f in stack if f.startswith(LAYER)), None))

    @property
    def functions(self) -> dict[str, Cost]:
        """Each without what it calls, the costliest first."""
        sums = self._summed(lambda stack: stack[-1])
        return dict(sorted(sums.items(), key=lambda item: -item[1].cycles))
