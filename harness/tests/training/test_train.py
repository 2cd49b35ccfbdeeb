"""`ossicle train` on the bundled synthetic words, with a tiny network."""

import signal
import subprocess
import sys

import pytest
import torch

from ossicle import Settings, demo, evaluate
from ossicle.cli.main import main
from ossicle.keywords.thresholds import Calibration
from ossicle.model import load_model, shipped_models
from ossicle.training import trainer
from ossicle.training.recipe import read_recipe
from ossicle.training.run import CHECKPOINT_FILE

TINY = """updates = {updates}
rows = 4
mislabelled = 0.02
shape = {{wide = 32, thin = 16, blocks = 2, share = 2}}
"""
KILLED_AT_UPDATE_5 = """
import os, sys
from ossicle.cli.main import main
from ossicle.training import batches, trainer
trainer.SAVE_EVERY_S = 0
batch = batches.Batches.__getitem__
batches.Batches.__getitem__ = lambda s, n: batch(s, n) if n < 5 else os.kill(os.getpid(), 9)
main(sys.argv[1:])
"""


def command(tmp_path, out, *more, updates=8):
    (tmp_path / "tiny.toml").write_text(TINY.format(updates=updates))
    options = ["--recipe", tmp_path / "tiny.toml", "--out", tmp_path / out, *more]
    return ["train", str(demo.CORPUS), *map(str, options)]


def test_a_killed_run_resumes_to_the_same_model(tmp_path, monkeypatch):
    assert main(command(tmp_path, "whole")) == 0
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_UPDATE_5, *command(tmp_path, "cut")])
    assert killed.returncode == -signal.SIGKILL
    assert (tmp_path / "cut" / CHECKPOINT_FILE).exists()
    assert main(command(tmp_path, "cut", "--seed", "2")) == 2, "another run must not take it over"

    losses = []
    loss = trainer.task_loss
    monkeypatch.setattr(trainer, "task_loss", lambda *given: losses.append(1) or loss(*given))
    assert main(command(tmp_path, "cut")) == 0
    assert len(losses) == 4
    assert load_model(tmp_path / "cut").blob == load_model(tmp_path / "whole").blob
    assert main(command(tmp_path, "other", "--seed", "2")) == 0
    assert load_model(tmp_path / "other").blob != load_model(tmp_path / "whole").blob


def test_a_new_network_learns_its_corpus(tmp_path):
    assert main(command(tmp_path, "learnt", "--learning-rate", "0.03", updates=700)) == 0
    results = evaluate(demo.CORPUS, Settings(target="native", model=tmp_path / "learnt"))
    assert results.accuracy.miss_rate < 0.5


def test_an_outlying_weight_is_drawn_in_and_the_rest_stay():
    matrix = torch.linspace(-1, 1, 1000)
    rest, matrix[0] = matrix[1:].clone(), -9
    trainer._pull_in([matrix], 0.5)
    assert matrix[0] == -8
    for _ in range(20):
        trainer._pull_in([matrix], 0.5)
    assert matrix[0] / matrix.square().mean().sqrt() == pytest.approx(-4.5)
    assert torch.equal(matrix[1:], rest)


def test_fine_tuning_on_a_few_clips_keeps_what_the_model_knew(tmp_path, sample):
    out = tmp_path / "tuned"
    arguments = [
        "train",
        str(demo.PHRASES),
        "--from",
        "small",
        "--updates",
        "30",
        "--out",
        str(out),
    ]
    assert main(arguments) == 0
    assert load_model(out).id != load_model("small").id
    tuned, shipped = (Calibration.of(load_model(name).notes) for name in (out, "small"))
    assert tuned == shipped, "too little speech to set thresholds"
    results = evaluate(sample / "commands", Settings(target="native", model=out))
    assert results.accuracy.clip_accuracy >= 0.9


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--updates", "0"], "updates"),
        (["--from", "nowhere"], "nowhere"),
        (["--noise", "nothing/*.wav"], "no noise file matches"),
    ],
)
def test_bad_input_is_named(tmp_path, capsys, more, cause):
    assert main(command(tmp_path, "out", *more)) == 2
    assert cause in capsys.readouterr().err


def test_a_finished_model_is_never_replaced(tmp_path, capsys):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/model.oss").write_bytes(load_model("small").blob)
    assert main(command(tmp_path, "out")) == 2
    assert "already holds a model" in capsys.readouterr().err


@pytest.mark.parametrize("name", shipped_models())
def test_a_shipped_recipe_has_its_models_shape(name):
    shape = read_recipe(name).shape
    assert len(load_model(name).layers) == 2 + 3 * shape.blocks
    assert load_model(name).words[:-2] == shape.words
