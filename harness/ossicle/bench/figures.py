"""Figures by dotted name, and what the project aims for."""

from typing import Any, NamedTuple

Figures = dict[str, float]


class Target(NamedTuple):
    limit: float
    is_floor: bool = False

    def is_met(self, value: float) -> bool:
        return value >= self.limit if self.is_floor else value <= self.limit


TARGETS = {
    "kernels.front_end_per_frame.instructions": Target(20_000),
    "kernels.dense_per_mac.instructions": Target(1.4),
    "kernels.softmax_40.instructions": Target(950),
    "kernels.softmax_40.error": Target(1e-3),
    "kernels.log_table.instructions": Target(25),
    "kernels.log_table.error": Target(4e-4),
    "firmware.small.instructions_per_second": Target(5_000_000),
    "firmware.small.ram_bytes": Target(16 * 1024),
    "firmware.small.flash_bytes": Target(128 * 1024),
    "firmware.small.missed_deadlines": Target(0),
    "firmware.large.missed_deadlines": Target(0),
    "stream.ours_over_stock": Target(20, is_floor=True),
    "harness.first_frame_seconds": Target(5),
    "harness.help_seconds": Target(0.2),
    "harness.native_times_real_time": Target(1000, is_floor=True),
    "harness.two_jobs_over_one": Target(1.8, is_floor=True),
}


def nested(figures: Figures) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name, value in figures.items():
        *branches, leaf = name.split(".")
        node = tree
        for branch in branches:
            node = node.setdefault(branch, {})
        node[leaf] = value
    return tree
