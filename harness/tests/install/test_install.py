"""Each form of the package runs the demo outside the checkout, offline, with a space in its path.

Dependencies and the cache are the test environment's own, which keeps this quick.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ossicle.device.renode.install import find_renode

CHECKOUT = Path(__file__).parents[3]
NO_NETWORK = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
"""


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("form", "target"), [("wheel", "renode"), ("sdist", "native"), ("git", "native")]
)
def test_the_demo_runs_once_installed(tmp_path, form, target):
    if form == "git":
        if not (CHECKOUT / ".git").exists():
            pytest.skip("this is no git checkout")
        source = f"git+{CHECKOUT.as_uri()}"
    else:
        python("-m", "hatchling", "build", "-t", form, "-d", tmp_path / "dist", cwd=CHECKOUT)
        (source,) = (tmp_path / "dist").iterdir()
    site, work = tmp_path / "my tools", tmp_path / "my work"
    options = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    python("-m", "pip", "install", *options, "--target", site, source)
    (site / "sitecustomize.py").write_text(NO_NETWORK)
    installed = files_in(site)
    find_renode()

    work.mkdir()
    there = {
        "cwd": work,
        "env": os.environ | {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"},
    }
    where = python("-c", "from ossicle.paths import *; print(FIRMWARE); print(MODELS)", **there)
    assert all(Path(line).is_relative_to(site.resolve()) for line in where.splitlines())
    printed = python(site / "bin/ossicle", "demo", "--target", target, **there)
    (page,) = work.rglob("report.html")
    assert str(page.resolve()) in printed
    assert json.loads(page.with_name("results.json").read_text())["accuracy"]["clips_right"] > 0
    assert files_in(site) == installed, "a user may not be able to write there"

    if form != "git":  # which holds only what is committed
        package = CHECKOUT / "harness/ossicle"
        sources = {path for path in files_in(package) if "__pycache__" not in path.parts}
        assert sources <= files_in(site / "ossicle")
