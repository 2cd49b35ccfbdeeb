import shutil

import numpy as np
import pytest

from ossicle import demo
from ossicle.audio import read_audio
from ossicle.cli.main import main
from ossicle.engine import log_probs
from ossicle.model import load_model, model_path
from ossicle.training.methods.gauges import network_instructions
from ossicle.training.methods.table import Row, with_rows

SPEECH = read_audio(demo.CORPUS / "yes/john.flac")


def compress(*arguments):
    return main(["compress", *map(str, arguments)])


def gap_from_small(path):
    small, other = (np.exp(log_probs(load_model(x), SPEECH) / 256) for x in ("small", path))
    return np.abs(small - other).max(axis=1).mean()


def test_with_no_output_it_lists_the_layers(capsys):
    assert compress() == 0
    assert "0  dense 80 ->" in capsys.readouterr().out


def test_every_step_at_once_and_fine_tuning_wins_accuracy_back(tmp_path):
    steps = ["--share", "4,7", "--distance", "cosine", "--svd", "0:40", "--prune-to", "75%"]
    assert compress(*steps, "--updates", 0, "--out", tmp_path / "raw.oss") == 0
    assert (
        compress(demo.CORPUS, *steps, "--qat", "--updates", 200, "--out", tmp_path / "tuned") == 0
    )
    assert len(load_model(tmp_path / "tuned").blob) <= 0.75 * len(load_model("small").blob)
    assert gap_from_small(tmp_path / "tuned") < gap_from_small(tmp_path / "raw.oss")


@pytest.mark.parametrize(
    "options", [["--weight-range", "power-of-two"], ["--static-q", demo.CORPUS]]
)
def test_linear_quantisation_needs_no_training(tmp_path, options):
    assert compress(*options, "--out", tmp_path) == 0
    assert 0 < gap_from_small(tmp_path) < 0.1


def test_pruning_saves_instructions_on_the_chip(tmp_path):
    assert compress("--prune-to", "55%", "--updates", 0, "--out", tmp_path) == 0
    pruned, whole = (network_instructions(load_model(x)) for x in (tmp_path, "small"))
    assert pruned < 0.8 * whole


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--prune-to", "70%", "--out", "new.oss"], "needs speech"),
        (["--prune-to", "170%", "--out", "new.oss"], "up to 100%"),
        (["--prune-to", "70%"], "--out"),
        (["--share-every", "5", "--out", "new.oss"], "2 to 4"),
        (["--out", "notes.txt"], "is no model"),
        (["--model", "mine", "--out", "mine"], "replace"),
        (["--model", "mine", "--out", "mine/weights.oss"], "replace"),
    ],
)
def test_bad_input_is_named_and_loses_nothing(tmp_path, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(model_path("small").parent, "mine")
    (tmp_path / "notes.txt").write_text("keep me")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    assert compress(*options) == 2
    assert cause in capsys.readouterr().err
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == before


def test_the_methods_table_replaces_one_methods_rows_and_keeps_the_page():
    order = ["exp", "log"]
    page = "Before\n\n" + with_rows("", "log", [Row("old", "1%", 1000)], order) + "\nAfter\n"
    page = with_rows(with_rows(page, "exp", [Row("table")], order), "log", [Row("new")], order)
    assert page.startswith("Before\n\n| method")
    assert page.endswith("| exp | table |  |  |  |  |\n| log | new |  |  |  |  |\n\nAfter\n")
