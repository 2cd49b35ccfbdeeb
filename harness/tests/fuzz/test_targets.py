"""Fuzzing is `make fuzz`. This only keeps its targets building and its seeds valid."""

import re
import shutil
import subprocess
import sys

import pytest

from ossicle.paths import FIRMWARE


@pytest.mark.skipif(not shutil.which("clang"), reason="install clang and its sanitizers")
def test_each_targets_seeds_get_past_its_parser(tmp_path):
    command = [sys.executable, FIRMWARE / "fuzz/run.py", "--seconds", "0", "--out", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    edges = dict(re.findall(r"(\w+): nothing found.* cov: (\d+)", done.stdout))
    assert set(edges) == {"frames", "model", "keywords", "profile"}
    assert min(map(int, edges.values())) > 100, "a seed that is refused covers far fewer edges"
