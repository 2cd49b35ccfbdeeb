import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ossicle.device import protocol
from ossicle.timing import lowest_clock_hz, schedule
from ossicle.timing.schedule import FRAME_BYTES

CLOCK_HZ, BAUD = 120e6, 1.5e6
step_cycles = st.lists(st.integers(1, 15_000_000), min_size=1, max_size=30)


def test_the_frame_is_the_protocols():
    assert len(protocol.encode([(protocol.AUDIO, bytes(1280))], 0)[0]) == FRAME_BYTES


def test_a_long_step_makes_the_next_ones_queue():
    found = schedule(np.array([10, 100, 10, 10, 10]) * CLOCK_HZ / 1000, CLOCK_HZ, BAUD)
    assert found.queue_s * 1000 == pytest.approx([0, 0, 60, 30, 0], abs=1e-6)
    assert found.missed_deadlines == 2
    assert found.load == pytest.approx(0.7)


def test_a_slow_line_misses_deadlines_on_an_idle_core():
    assert schedule([1000] * 10, CLOCK_HZ, 115_200).missed_deadlines == 10
    assert schedule([1000] * 10, CLOCK_HZ, 500_000).missed_deadlines == 0


@given(step_cycles, st.sampled_from([200_000, 500_000, BAUD]))
def test_finish_times_are_those_of_a_plain_simulation(cycles, baud):
    arrived = finished = 0.0
    wanted = []
    for step, count in enumerate(cycles, 1):
        arrived = max(arrived, 0.04 * step) + FRAME_BYTES * 10 / baud
        wanted.append(finished := max(finished, arrived) + count / CLOCK_HZ)
    assert schedule(cycles, CLOCK_HZ, baud).finish_s == pytest.approx(wanted)


@given(step_cycles)
def test_the_lowest_clock_is_the_lowest(cycles):
    assert schedule(cycles, lowest_clock_hz(cycles), BAUD).missed_deadlines == 0
    assert schedule(cycles, 0.99 * lowest_clock_hz(cycles), BAUD).missed_deadlines > 0
