import itertools
import re
import subprocess

import numpy as np
import pytest

from ossicle.cli.main import main
from ossicle.device import Settings, build_firmware
from ossicle.engine import sources
from ossicle.errors import InputError
from ossicle.model import Dense, FloatModel, load_model, quantise
from ossicle.paths import FIRMWARE
from ossicle.toolchain.compiler import C_FLAGS, gcc
from ossicle.toolchain.elf import functions

USER_PROGRAM = """
#include "recogniser.h"
volatile float gain = 0.5f;
int main(void) {
    static int16_t pcm[640];
    const int16_t *next = pcm;
    size_t samples = 640;
    pcm[0] = (int16_t)(gain * 100);
    return oss_feed(0, &next, &samples) != 0;
}
"""


def test_bin_and_hex_hold_what_objcopy_finds_in_the_elf(tmp_path, capsys):
    out = tmp_path / "new folder"
    assert main(["build", "--out", str(out)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        str(out / f"ossicle.{x}") for x in ("elf", "bin", "hex")
    ]
    for form, name in ("elf32-littlearm", "ossicle.elf"), ("ihex", "ossicle.hex"):
        command = ["arm-none-eabi-objcopy", "-I", form, "-O", "binary"]
        subprocess.run([*command, out / name, tmp_path / "copy.bin"], check=True)
        assert (tmp_path / "copy.bin").read_bytes() == (out / "ossicle.bin").read_bytes()
    assert (out / "ossicle.hex").read_text().startswith(":020000040040BA\n")  # at 0x00400000


def test_the_firmware_has_no_floating_point_and_no_heap():
    names = [function.name for function in functions(build_firmware(Settings()))]
    assert "oss_feed" in names
    assert not [name for name in names if re.search(r"__aeabi_([fd]|\w+2[fd])|[sd]f3|alloc", name)]


def test_a_model_that_does_not_fit_does_not_link(tmp_path):
    small, chance = load_model("small"), np.random.default_rng(0)
    widths = (80, 512, 512, len(small.symbols))
    layers = tuple(
        Dense(chance.normal(size=(outputs, inputs)).astype(np.float32))
        for inputs, outputs in itertools.pairwise(widths)
    )
    quantise(FloatModel(layers, 10.0, small.symbols)).save(tmp_path / "huge.oss")
    with pytest.raises(InputError, match=r"\d+ bytes over sam4s's FLASH"):
        build_firmware(Settings(model=tmp_path / "huge.oss"))


@pytest.mark.parametrize(
    ("core", "fpu"), [("cortex-m4", "fpv4-sp-d16"), ("cortex-m33", "fpv5-sp-d16")]
)
def test_the_engine_links_into_a_hard_float_program(tmp_path, core, fpu):
    (tmp_path / "main.c").write_text(USER_PROGRAM)
    machine = [
        "-mthumb",
        f"-mcpu={core}",
        "-mfloat-abi=hard",
        f"-mfpu={fpu}",
        "--specs=nosys.specs",
    ]
    gcc(*machine, *C_FLAGS, "-Os", f"-I{FIRMWARE}/engine", "main.c", *sources(), cwd=tmp_path)
    assert "oss_feed" in [function.name for function in functions(tmp_path / "a.out")]


def test_doctor_says_how_to_get_what_is_missing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("OSSICLE_RENODE", "no-such-renode")
    assert main(["doctor"]) == 3
    report = capsys.readouterr().out
    assert re.search(r"ok +--target native", report)
    assert re.search(r"FAILED +--target renode .*no-such-renode", report)
    assert re.search(r"absent +--target qemu .*apt install qemu-system-arm", report)
