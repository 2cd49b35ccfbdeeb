"""The manual's links lead somewhere, and its commands run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from ossicle import demo
from ossicle.cli.main import main, parse

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("models/*/*.md"))]
# These train for minutes or need a board, a cluster or a product's image. Their own tests run them.
ONLY_PARSED = re.compile(
    r"^(train|adapt|bench)|^compress.*--out|--port|--scheduler|\.elf|\.speaker|\.oss|tuned"
)


def commands(page):
    for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.S):
        for line in re.findall(r"^ossicle (.*)", block.replace("\\\n", " "), re.M):
            yield shlex.split(line, comments=True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """The files that the manual's commands name."""
    folder = tmp_path_factory.mktemp("desk")
    for name in "corpus", "commands", "test-corpus", "talk-radio":
        shutil.copytree(demo.CORPUS / "yes", folder / name / "yes")
    for name in "a.wav", "b.mp3", "yes.wav", "kitchen/hum.flac":
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(demo.NOISE if "hum" in name else demo.CORPUS / "yes/john.flac", folder / name)
    for name in "budget.toml", "other.toml":
        (folder / name).write_text("[min]\naccuracy.clip_accuracy = 0.5\n")
    (folder / "keywords.txt").write_text("on\noff\n")
    for out in "main", "out":
        assert (
            main(["eval", str(demo.CORPUS), "--target", "native", "--out", str(folder / out)]) == 0
        )
    return folder


@pytest.mark.parametrize(
    "words", [words for page in PAGES for words in commands(page)], ids=" ".join
)
def test_commands_run(words, desk, monkeypatch):
    assert parse(words).command == words[0]
    if not ONLY_PARSED.search(" ".join(words)):
        monkeypatch.chdir(desk)
        quick = ["--target", "native"] * (words[0] in ("demo", "run", "eval"))
        assert main([*words, *quick]) == 0
