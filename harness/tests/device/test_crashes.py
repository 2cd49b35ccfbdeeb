import re
from pathlib import Path

import numpy as np
import pytest

from ossicle.device import Settings, open_device
from ossicle.device.configuration import Configuration
from ossicle.device.firmware import build_image
from ossicle.errors import DeviceError
from ossicle.model import load_model
from ossicle.timing import lowest_clock_hz, schedule

SOURCE = Path(__file__).parent / "programs/misbehave.c"
UNDEFINED, WILD_STORE, WILD_CALL, RECURSE, SPIN, SPIN_MASKED, DAWDLE, WIND_COUNTER = range(1, 9)


def image(target):
    return build_image(Configuration.of(Settings(target=target), load_model("small")), [SOURCE])


def steps(*orders):
    return np.repeat(np.array(orders, np.int16), 640)


def place(label):
    number = SOURCE.read_text().partition(f"line: {label} ")[0].count("\n") + 1
    return re.escape(f"(misbehave.c:{number})")


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (UNDEFINED, rf"hard fault \(undefined instruction\) in misbehave {place('undefined')}"),
        (WILD_STORE, rf"hard fault .*0x30000000\) in misbehave {place('store')}"),
        (WILD_CALL, rf"hard fault .* at 0x30000000, called from misbehave {place('call')}"),
        (RECURSE, r"stack overflow in recurse \(misbehave.c:\d+\)"),
        (SPIN, rf"endless loop in spin {place('spin')}"),
        (SPIN_MASKED, rf"endless loop in spin {place('spin')}"),
    ],
)
def test_renode_names_the_function_and_line(boot, order, message):
    device = boot(image("renode"))
    with pytest.raises(DeviceError, match=message):
        device.decode([steps(0, order, 0)])


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (UNDEFINED, f"hard fault .* in misbehave {place('undefined')}"),
        (RECURSE, "stack overflow"),
        (SPIN, f"endless loop in spin {place('spin')}"),
    ],
)
def test_the_firmware_reports_its_own_faults_in_qemu(order, message):
    with (
        open_device(Settings(target="qemu", elf=image("qemu"))) as device,
        pytest.raises(DeviceError, match=message),
    ):
        device.decode([steps(0, order, 0)])


def test_slowed_firmware_misses_deadlines(boot):
    device = boot(image("renode"))
    clock_hz, baud = device.info.clock_hz, device.info.baud
    usual = device.decode([steps(0, 0, 0, 0)])
    slowed = device.decode([steps(0, DAWDLE, 0, 0)])
    assert schedule(usual.cycles_with_waits, clock_hz, baud).missed_deadlines == 0
    late = schedule(slowed.cycles_with_waits, clock_hz, baud)
    assert late.missed_deadlines >= 2  # the slow step, and those that queue behind it
    assert late.queue_s[2] > 0.04
    assert lowest_clock_hz(slowed.cycles_with_waits) > clock_hz


def test_counts_are_right_across_the_cycle_counters_wrap(boot):
    device = boot(image("renode"))
    usual = device.decode([steps(WIND_COUNTER + 1, 0, 0, 0, 0)]).cycles
    device.reset()
    device.feed(steps(WIND_COUNTER))
    before = int(device.monitor("sysbus ReadDoubleWord 0xE0001004"), 16)
    device.feed(steps(0, 0, 0, 0))
    assert int(device.monitor("sysbus ReadDoubleWord 0xE0001004"), 16) < before
    assert device.result().cycles[1:] == pytest.approx(usual[1:5], rel=0.01)
