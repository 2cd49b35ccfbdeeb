"""The rule for Q, on the engine's own functions."""

import ctypes

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ossicle.engine import library

DYNAMIC = -128


class Values(ctypes.Structure):
    _fields_ = (
        ("values", ctypes.c_void_p),
        ("count", ctypes.c_uint),
        ("q", ctypes.c_int),
        ("magnitudes", ctypes.c_uint32),
    )


class Addend(ctypes.Structure):
    _fields_ = (("values", ctypes.c_void_p), ("q", ctypes.c_int))


def narrowed(values, sums_q=20, relu=False, addend=None, addend_q=0, q=DYNAMIC):
    """Four real values, perhaps with an addend, as the 8-bit vector's real values and Q."""
    raw, out = np.rint(np.array(values) * 2.0**sums_q).astype(np.int32), np.zeros(4, np.int16)
    sums, vector = Values(raw.ctypes.data, 4, sums_q), Values(out.ctypes.data)
    added = np.rint(np.array(addend or 0) * 2.0**addend_q).astype(np.int16)
    library().oss_add(ctypes.byref(sums), Addend(addend and added.ctypes.data, addend_q), relu)
    library().oss_requantise(ctypes.byref(sums), q, relu, ctypes.byref(vector))
    return (out * 2.0**-vector.q).tolist(), vector.q


@given(st.lists(st.floats(-500, 500), min_size=4, max_size=4), st.booleans())
def test_q_follows_the_largest_value_and_rounding_costs_at_most_one_unit(values, relu):
    exact = np.maximum(values, 0) if relu else np.array(values)
    found, q = narrowed(values, relu=relu)
    if (largest := np.abs(exact).max()) > 0.01:
        assert 0.499 <= largest * 2.0 ** (q - 7 - relu) <= 1.001
    assert np.abs(found - exact).max() <= max(2.0**-q, 2.0**-16)


def test_a_power_of_two_is_kept_exactly():
    assert narrowed([4, 1, 0, 0]) == ([4, 1, 0, 0], 4)
    assert narrowed([-4, 1, 0, 0]) == ([-4, 1, 0, 0], 5)


def test_relu_wins_a_bit():
    assert narrowed([3, -100, 0, 0], relu=True) == ([3, 0, 0, 0], 6)


def test_an_all_zero_vector_has_the_finest_q():
    assert narrowed([0, 0, 0, 0]) == ([0, 0, 0, 0], 32)


def test_two_qs_are_added_at_the_finer_and_the_sum_is_narrowed():
    assert narrowed([1.5, 0, 0, 0], addend=[3.5, -3.5, 0, 0], addend_q=5) == ([5, -3.5, 0, 0], 4)


@pytest.mark.parametrize("sums_q", [30, 45, 100])
def test_a_large_bias_survives_tiny_sums(sums_q):
    tiny = [2.0 ** (10 - sums_q)] * 4
    assert narrowed(tiny, sums_q, addend=[96, -96, 0, 1], addend_q=8)[0] == [96, -96, 0, 1]


def test_a_tiny_bias_leaves_large_sums_alone():
    assert narrowed([96, 1, 0, 0], addend=[2.0**-50] * 4, addend_q=60)[0] == [96, 1, 0, 0]


def test_a_static_q_saturates():
    assert narrowed([9, -9, 0.5, 0.01], q=4) == ([127 / 16, -8, 0.5, 0], 4)
