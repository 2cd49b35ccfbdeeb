"""Counts are exact, so each budget sits just above today's."""

import pytest

from ossicle.device import Settings
from ossicle.device.measure import measure_program
from ossicle.paths import FIRMWARE

BUDGETS = {
    "front_end_per_frame": 18_200,
    "dense_per_mac": 1.01,
    "half_pruned_per_mac": 0.67,
    "memory_per_mac": 6.7,
    "softmax_40": 910,
    "log_softmax_40": 1000,
    "exp_table": 16,
    "log_table": 19,
    "crc_per_byte": 3.7,
}


@pytest.fixture(scope="module")
def counts():
    return measure_program(sorted((FIRMWARE / "bench").glob("*.c")), Settings(target="qemu"))


@pytest.mark.parametrize("name", BUDGETS)
def test_cortex_m4_instructions(counts, name):
    assert BUDGETS[name] / 2 < counts[name].instructions <= BUDGETS[name]
