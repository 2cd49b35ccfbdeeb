"""The plugin, in a user's own project."""

import re
import subprocess
import sys
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs/pytest.md"
MORE_TESTS = """
def test_the_board_is_reset_and_on_the_chosen_target(ossicle_board):
    assert ossicle_board.device.info.target == "native"
    assert ossicle_board.device.settings.keywords[0] == "yes"

def test_fails(ossicle_board):
    ossicle_board.play(demo.CORPUS / "yes/john.flac")
    ossicle_board.should_hear("no")
"""


def test_the_manuals_example_passes_and_a_failure_links_its_audio(tmp_path):
    [example, *_] = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.S)
    (tmp_path / "test_speech.py").write_text(example + MORE_TESTS)
    command = [sys.executable, "-m", "pytest", "--ossicle-target", "native", "--strict-markers"]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 5 passed" in out
    assert "Expected 'no', but heard 'yes'" in out
    [page] = re.findall(r"file://(\S+)", out)
    assert "<audio" in Path(page).read_text()
