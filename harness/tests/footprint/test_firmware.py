"""The shipped firmware's own figures."""

import json
import subprocess

import pytest

from ossicle.audio import read_audio
from ossicle.cli.main import main
from ossicle.demo import CORPUS
from ossicle.device import Settings, build_firmware, open_device
from ossicle.footprint import measure_footprint


def test_size_prints_what_binutils_does(capsys):
    listing = subprocess.check_output(["arm-none-eabi-size", build_firmware(Settings())], text=True)
    text, data, bss = map(int, listing.splitlines()[1].split()[:3])
    assert main(["size", "--json"]) == 0
    footprint = json.loads(capsys.readouterr().out)
    assert (footprint["flash_bytes"], footprint["ram_bytes"]) == (text + data, data + bss)
    assert main(["size"]) == 0
    printed = capsys.readouterr().out
    assert f"Flash {text + data:,} B, RAM {data + bss:,} B" in printed
    assert "decoder.c" in printed and "[interrupt entry]" in printed


@pytest.mark.parametrize(
    ("board", "toolchain"), [("mps2-an386", "zig"), ("mps2-an386", "gcc"), ("microbit", "zig")]
)
def test_the_bound_is_between_the_measured_and_the_reserved_stack(board, toolchain):
    with open_device(Settings(target="qemu", board=board, toolchain=toolchain)) as device:
        measured = device.decode([read_audio(CORPUS / "yes/john.flac")]).stack_bytes
    stack = measure_footprint(device.info.elf).stack
    assert measured <= stack.bytes <= stack.reserved_bytes
