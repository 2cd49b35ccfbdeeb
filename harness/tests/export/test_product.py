"""The example product, built outside the repository from an export, as docs/porting.md says."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from ossicle.audio import read_audio
from ossicle.cli.main import main
from ossicle.demo import CORPUS
from ossicle.device import Settings, open_device
from ossicle.errors import InputError
from ossicle.export import export_sources
from ossicle.export.c_text import c_names
from ossicle.model import Dense, Patch, load_model, pack_speaker

EXAMPLE = Path(__file__).parents[3] / "examples/lamp"
KEYWORDS = ("on", "off", "up", "down")
needs_tools = pytest.mark.skipif(
    not all(map(shutil.which, ("cmake", "cc", "arm-none-eabi-gcc"))),
    reason="install cmake, gcc and arm-none-eabi-gcc",
)


@pytest.fixture
def project(tmp_path, monkeypatch):
    ignored = shutil.ignore_patterns("ossicle", "build*")
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "my lamp", ignore=ignored))
    assert main(["build", "--export", "ossicle", "--keywords", "keywords.txt"]) == 0


def cmake(*options):
    for command in ["-B", "build", *options], ["--build", "build"]:
        done = subprocess.run(["cmake", *command], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def assert_lamp_hears_as_the_harness(settings):
    pause = np.zeros(16000, np.int16)
    clips = [read_audio(path) for word in KEYWORDS for path in sorted(CORPUS.glob(f"{word}/*"))]
    pcm = np.concatenate([part for clip in clips for part in (clip, pause)])
    cmake()
    shown = subprocess.check_output("build/lamp", input=pcm.tobytes()).decode()
    with open_device(settings) as device:
        heard = [detection.keyword for detection in device.feed(pcm)]
    assert re.findall(r"(.*): \d+%", shown) == heard
    assert len(heard) >= 4


@needs_tools
def test_the_product_needs_no_host_and_can_be_exported_again(project):
    assert_lamp_hears_as_the_harness(Settings(target="native", keywords=KEYWORDS))

    model = load_model("small")
    width = model.layers[1].outputs
    square = np.random.default_rng(0).normal(0, 0.01, (width, width)).astype(np.float32)
    Path("me.profile").write_bytes(pack_speaker(model, [Patch(3, "input", (Dense(square),))]))
    keywords = ("off", '"on" */ ??/ \\ “”', "up", "down")
    settings = Settings(target="native", keywords=keywords, speaker="me.profile", sensitivity=0.6)
    export_sources(settings, "ossicle")
    assert_lamp_hears_as_the_harness(settings)


@needs_tools
def test_its_image_runs_through_elf_with_reports_and_a_budget(project):
    cmake("-DCMAKE_TOOLCHAIN_FILE=cortex-m4.cmake")
    Path("budget.toml").write_text("[max]\nmemory.ram_bytes = 16384\ncost.missed_deadlines = 0\n")
    command = ["eval", str(CORPUS / "up"), "--keywords", "keywords.txt"]
    own = ["--elf", "build/lamp-test.elf", "--budget", "budget.toml"]
    assert main([*command, *own, "--out", "own"]) == 0
    assert main([*command, "--target", "native", "--out", "native"]) == 0
    results, native = (json.loads(Path(d, "results.json").read_text()) for d in ("own", "native"))
    assert results["clips"] == native["clips"]
    assert results["accuracy"]["miss_rate"] < 1
    assert results["memory"]["stack_bytes"] <= results["memory"]["stack_bound_bytes"]
    assert "ossicle_product.c" in Path("own/report.html").read_text()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        export_sources(Settings(), tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_identifiers_are_distinct():
    assert c_names(["Lights on!", "lights-on", "你好"]) == ["LIGHTS_ON", "LIGHTS_ON_1", "2"]
