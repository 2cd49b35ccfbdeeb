"""The Robot library, through plain robot and pabot, from a folder outside the repository."""

import html
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from robot.api import ExecutionResult
from robot.libdoc import LibraryDocumentation

from ossicle import demo
from ossicle.robot.units import Count, Decibels, Share, Size

ROOT = Path(__file__).parents[3]
NATIVE = ["--variable", "OSSICLE_TARGET:native"]


def run(folder, *arguments):
    """Each test's result, by its name."""
    activated = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=folder, env=activated, capture_output=True
    )
    assert (folder / "output.xml").exists(), done
    return {test.name: test for test in ExecutionResult(folder / "output.xml").suite.all_tests}


def failures(tests):
    assert tests
    return {name: test.message for name, test in tests.items() if not test.passed}


def test_the_shipped_suites_pass_in_renode(tmp_path):
    suites = shutil.copytree(ROOT / "robot_tests", tmp_path / "my suites")
    assert failures(run(tmp_path, "robot", suites)) == {}


def test_the_shipped_suites_pass_under_pabot(tmp_path):
    pabot = ["pabot.pabot", "--processes", "2", "--no-pabotlib", *NATIVE, "--exclude", "renode"]
    assert failures(run(tmp_path, *pabot, ROOT / "robot_tests")) == {}


def test_the_example_in_the_manual_passes(tmp_path):
    [example, *_] = re.findall(
        r"```robotframework\n(.*?)```", (ROOT / "docs/robot.md").read_text(), re.S
    )
    (tmp_path / "example.robot").write_text(example)
    assert failures(run(tmp_path, "robot", *NATIVE, "example.robot")) == {}


def test_failures_say_what_was_expected_and_heard_and_show_it(tmp_path):
    awkward = shutil.copy(demo.CORPUS / "yes/john.flac", tmp_path / "<b>&.flac")
    (tmp_path / "list.csv").write_text(f"path,text\n{awkward},stop")
    shutil.copy(Path(__file__).with_name("failing.robot"), tmp_path)
    tests = run(tmp_path, "robot", *NATIVE, "failing.robot")
    for name, test in tests.items():
        assert re.fullmatch(test.doc, test.message), name
        logged = "".join(message.message for call in test.body for message in call.messages)
        assert ("<audio" in logged and "<svg" in logged) == ("shown" in test.tags), name
    [figure] = tests["A Corpus"].body[-1].messages[:1]
    assert html.escape(str(awkward)) in figure.message


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (Share, "95 %", 0.95),
        (Size, "16 kib", 16384),
        (Count, "4.1M", 4100000),
        (Decibels, "-6dB", -6),
    ],
)
def test_amounts(kind, text, value):
    assert kind.parse(text) == value
    with pytest.raises(ValueError, match="write a number"):
        kind.parse("16,384 kB")


def test_the_libdoc_page_has_every_keyword_as_it_is_now():
    page = (ROOT / "docs/robot-keywords.md").read_text()
    keywords = LibraryDocumentation("ossicle.robot.Ossicle").keywords
    assert re.findall("^### (.*)", page, re.M)[: len(keywords)] == [each.name for each in keywords]
    assert all(each.short_doc and each.doc.splitlines()[0] in page for each in keywords)
