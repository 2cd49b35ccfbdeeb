import ctypes
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ossicle.engine import accuracy, library, tables
from ossicle.paths import FIRMWARE
from ossicle.toolchain import host_library

ROWS = st.lists(st.integers(-32768, 32767) | st.integers(-600, 600), min_size=1, max_size=200)


def test_tables_are_those_that_the_script_makes():
    for name, text in tables.sources().items():
        assert (FIRMWARE / "engine" / name).read_text() == text


@pytest.mark.parametrize(
    ("name", "bound"),
    [("exp_table", 4e-5), ("log_table", 8e-5), ("softmax_40", 1e-4), ("log_softmax_40", 2.1e-3)],
)
def test_errors_are_within_the_documented_bounds(name, bound):
    assert 0 < accuracy.worst_errors()[name] <= bound


def test_exp_falls_but_for_rounding_and_is_zero_from_its_cut_off():
    values = accuracy.exp_minus(np.arange(2**16))
    assert values[0] == 1
    assert (np.diff(values) <= 2**-20).all()
    assert values[14 * 256 - 1] > 0 == values[14 * 256]


def test_log_on_every_input_of_one_octave_and_below():
    """Above 2^22 the lowest bits are not read, so larger inputs only add multiples of ln 2."""
    x = np.arange(1, 2**23)
    assert np.abs(accuracy.log(x) - np.log(x)).max() <= 8e-5
    assert accuracy.log([0])[0] == pytest.approx(np.log(0.5), abs=1e-4)


def test_log_without_clz_gives_the_same_bits():
    edges = (2 ** np.arange(33)[:, None] + np.arange(-3, 4)).clip(0, 2**32 - 1).ravel()
    x = np.concatenate([edges, np.geomspace(1, 2**32 - 1, 100_000).astype(np.int64)])
    assert (accuracy.log(x, library("-DOSS_PORTABLE")) == accuracy.log(x)).all()


@given(ROWS)
def test_softmax_of_any_row(row):
    exact = np.array(row) / 256 - np.logaddexp.reduce(np.array(row) / 256)
    assert np.abs(accuracy.softmax(row) - np.exp(exact)).max() <= 2e-4
    assert np.abs(accuracy.log_softmax(row) - exact.clip(-32)).max() <= 2.2e-3


def test_softmax_of_the_most_classes_does_not_overflow():
    assert accuracy.softmax([32767] * 1024) == pytest.approx(1 / 1024, abs=2e-5)
    assert accuracy.log_softmax([-32768] * 1024) == pytest.approx(-np.log(1024), abs=2e-3)


@given(st.binary(max_size=70), st.integers(0, 2**32 - 1), st.integers(0, 3))
def test_crc_is_zlibs_at_any_length_and_alignment(data, start, offset):
    buffer = ctypes.create_string_buffer(bytes(offset) + data)
    at, size = ctypes.byref(buffer, offset), ctypes.c_size_t(len(data))
    assert library().oss_crc32(ctypes.c_uint32(start), at, size) % 2**32 == zlib.crc32(data, start)


def test_the_benchmarks_baselines_are_about_as_accurate_as_the_tables():
    sources = [FIRMWARE / "bench/baselines.c", FIRMWARE / "engine/tables.c"]
    rivals = ctypes.CDLL(str(host_library(sources)))
    rivals.oss_taylor_exp_minus.restype = rivals.oss_taylor_log.restype = ctypes.c_float
    for x in range(0, 14 * 256, 7):
        wanted = pytest.approx(np.exp(-x / 256), abs=1e-4)
        assert rivals.oss_taylor_exp_minus(ctypes.c_float(x / 256)) == wanted
        assert rivals.oss_reduced_exp_minus_q20(x) / 2**20 == wanted
    for x in np.geomspace(1, 2**31 - 1, 500).astype(int).tolist():
        wanted = pytest.approx(np.log(x), abs=1.5e-4)
        assert rivals.oss_taylor_log(x) == wanted
        assert rivals.oss_reduced_log_q16(x) / 2**16 == wanted
