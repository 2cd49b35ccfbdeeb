import subprocess
import sys

from ossicle.demo import CORPUS
from ossicle.toolchain.cache import cached_folder, fingerprint

KILLED_MIDWAY = """
import os
from ossicle.toolchain.cache import cached_folder
cached_folder("tool", lambda folder: ((folder / "half").touch(), os.kill(os.getpid(), 9)))
"""


def test_a_fingerprint_follows_content_and_not_place(tmp_path):
    one, other = tmp_path / "a/x.c", tmp_path / "b/x.c"
    for path in one, other:
        path.parent.mkdir()
        path.write_text("int x;")
    assert fingerprint([one]) == fingerprint([other])
    other.write_text("int y;")
    assert fingerprint([one]) != fingerprint([other])
    assert fingerprint(["ab", "c"]) != fingerprint(["a", "bc"])


def test_a_set_up_that_was_killed_is_made_again_once(tmp_path, monkeypatch):
    monkeypatch.setenv("OSSICLE_CACHE", str(tmp_path))
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY]).returncode == -9
    assert (tmp_path / "tool/half").exists()
    for name in "whole", "again":
        folder = cached_folder("tool", lambda folder, name=name: (folder / name).touch())
    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]


def test_eight_commands_at_once_on_a_cold_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OSSICLE_CACHE", str(tmp_path / "a cache"))
    command = [
        sys.executable,
        "-m",
        "ossicle",
        "run",
        "--target",
        "native",
        CORPUS / "yes/john.flac",
    ]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(8)]
    outputs = {(run.communicate()[0], run.returncode) for run in runs}
    [(output, status)] = outputs
    assert status == 0
    assert "  yes  " in output
