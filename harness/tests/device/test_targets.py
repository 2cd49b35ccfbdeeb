import os
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from ossicle.bench.streaming import stock_terminal
from ossicle.device import BOARDS, Device, Settings, build_firmware, open_device
from ossicle.device.configuration import Configuration
from ossicle.device.port import PortLink
from ossicle.device.pty import offer_pty
from ossicle.errors import DeviceError, InputError
from ossicle.model import load_float_model, load_model, quantise, shipped_models

PLATFORM = Path(__file__).parent / "programs/other_board.repl"


@pytest.fixture(scope="module")
def hard_audio(word):
    """A word, then full-scale noise that holds every byte value, then a whisper of it."""
    noise = np.random.default_rng(0).integers(-32768, 32768, 1280).astype(np.int16)
    return np.concatenate([word, noise, noise >> 13])


def assert_same_as_native(device, pcm):
    with open_device(Settings(target="native", model=device.settings.model)) as native:
        wanted = native.decode([pcm], trace=True)
    found = device.decode([pcm], trace=True)
    assert (found.checksum, found.detections) == (wanted.checksum, wanted.detections)
    assert np.array_equal(found.trace.layer_q, wanted.trace.layer_q)
    return found


@pytest.mark.parametrize("toolchain", ["zig", "gcc"])
@pytest.mark.parametrize("model", shipped_models())
def test_renode_is_bit_exact(boot, hard_audio, model, toolchain):
    device = boot(model=model, toolchain=toolchain)
    found = assert_same_as_native(device, hard_audio)
    assert device.info.cycle_source == "modelled"
    assert (found.instructions < found.cycles).all()
    assert (found.cycles < found.cycles_with_waits).all()
    assert 0 < found.stack_bytes < 1280


@pytest.mark.parametrize("board", ["mps2-an386", "lm3s6965evb", "microbit"])
def test_qemu_is_bit_exact_and_its_counts_repeat(hard_audio, board):
    with open_device(Settings(target="qemu", board=board)) as device:
        found = assert_same_as_native(device, hard_audio)
        again = device.decode([hard_audio[:3200]], trace=True)
    assert found.cycles is None
    assert np.array_equal(found.instructions[:5], again.instructions[:5])


def test_counts_depend_on_neither_earlier_clips_nor_the_hosts_pace(boot, word):
    first = boot().decode([word])
    device = boot()
    device.decode([word[::-1][:5000]])
    device.monitor("help")  # lets virtual time run on between requests
    device.reset()
    for block in np.array_split(word, 5):
        time.sleep(0.05)
        device.feed(block)
    device.flush()
    for count in "instructions", "cycles", "cycles_with_waits":
        assert np.array_equal(getattr(device.result(), count), getattr(first, count))


def test_the_monitor_answers_and_refuses(boot):
    device = boot()
    assert "usart0" in device.monitor("peripherals")
    with pytest.raises(InputError, match="nonsense"):
        device.monitor("nonsense")


def test_a_port_is_fed_in_real_time(boot, word):
    emulated = boot()
    wanted = emulated.decode([word])
    with offer_pty(emulated) as path, open_device(Settings(port=str(path))) as device:
        start = time.monotonic()
        found = device.decode([word])
        assert time.monotonic() - start > found.seconds - 0.12
    assert (device.info.target, device.info.elf) == ("port", emulated.info.elf)
    assert (found.checksum, found.detections) == (wanted.checksum, wanted.detections)
    assert emulated.decode([word]).checksum == wanted.checksum


def test_renodes_own_usart_gives_the_same_results_and_counts(boot, word, tmp_path):
    ours = boot().decode([word])
    text = BOARDS["sam4s"].file("platform.repl").read_text()
    (stock := tmp_path / "stock.repl").write_text(
        text.replace("Ossicle.BlockUsart", "UART.SAM_USART")
    )
    theirs = boot(platform=stock).decode([word])
    assert theirs.checksum == ours.checksum
    assert np.array_equal(theirs.cycles_with_waits, ours.cycles_with_waits)


def test_a_counter_that_is_not_the_models_is_called_measured():
    configuration = Configuration.of(Settings(), load_model("small"))
    with (
        stock_terminal(Settings()) as (_, path),
        closing(PortLink(path, 1_500_000, timeout_s=60)) as link,
    ):
        device = Device(link, configuration)
        device.feed(np.zeros(640, np.int16))
    assert (device.info.cycle_source, device.result().instructions) == ("measured", None)
    assert device.result().cycles == device.result().cycles_with_waits > 0


def test_a_missing_or_silent_port(tmp_path):
    with (
        pytest.raises(InputError, match="ttyNone"),
        open_device(Settings(port=f"{tmp_path}/ttyNone")),
    ):
        pass
    ours, theirs = os.openpty()
    silent = Settings(port=os.ttyname(theirs), timeout_s=0.1)
    with pytest.raises(DeviceError, match="no valid reply"), open_device(silent):
        pass
    os.close(ours), os.close(theirs)


def test_an_image_runs_on_its_own_platform_file(boot, word, tmp_path):
    elf = build_firmware(Settings(target="qemu", board="lm3s6965evb"))
    (platform := tmp_path / 'my "board"; $x.repl').write_text(PLATFORM.read_text())
    with pytest.raises(InputError, match="--uart: uart0, uart1"):
        boot(elf, platform=platform)
    assert_same_as_native(boot(elf, platform=platform, uart="uart0"), word[:3200])
    platform.write_text("cpu: No.SuchCore @ sysbus")
    with pytest.raises(InputError, match="SuchCore"):
        boot(elf, platform=platform)


def test_an_image_with_another_model_is_refused(boot, tmp_path):
    other = replace(load_float_model("small"), flush_steps=1)
    quantise(other).save(tmp_path / "other.oss")
    with pytest.raises(InputError, match="--model"):
        boot(build_firmware(Settings()), model=tmp_path / "other.oss")


def test_an_image_for_another_board_is_refused(boot):
    with pytest.raises(InputError, match="no memory at 0x00000000"):
        boot(build_firmware(Settings(target="qemu")))
    for_renode = Settings(target="qemu", elf=build_firmware(Settings()))
    with pytest.raises(InputError, match="starts at 0x00400000"), open_device(for_renode):
        pass


def test_a_file_that_is_no_image_is_refused():
    with pytest.raises(InputError, match="not a readable ELF"), open_device(Settings(elf=PLATFORM)):
        pass
