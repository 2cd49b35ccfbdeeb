"""Counts are exact, so these limits need no room for noise."""

import json

import pytest

from ossicle.bench import TARGETS, firmware_figures
from ossicle.cli.main import main
from ossicle.model import shipped_models


def missed(figures):
    held = figures.keys() & TARGETS.keys()
    assert held
    return {name: figures[name] for name in held if not TARGETS[name].is_met(figures[name])}


@pytest.mark.parametrize("model", shipped_models())
def test_a_shipped_model_is_within_its_budget(boot, model):
    assert missed(firmware_figures(boot(model=model))) == {}


def test_the_kernels_are_within_theirs_and_the_tables_beat_their_rivals(capsys):
    assert main(["bench", "--only", "kernels", "--json"]) == 0
    kernels = json.loads(capsys.readouterr().out)["kernels"]
    figures = {f"kernels.{name}.{k}": v for name, row in kernels.items() for k, v in row.items()}
    assert {name for name in TARGETS if name.startswith("kernels")} <= figures.keys()
    assert missed(figures) == {}
    for function in "exp", "log":
        for rival in "taylor", "soft_float":
            table, other = kernels[f"{function}_table"], kernels[f"{function}_{rival}"]
            assert table["instructions"] < other["instructions"] / 10
