"""The main job in Renode."""

from pathlib import Path

from evaluation.commands import ossicle, stored

import ossicle as api
from ossicle import demo

BUDGET = Path(__file__).parents[3] / "reports/budget.toml"


def test_real_speech_meets_the_budget_with_the_bits_of_native(sample, tmp_path, capsys):
    status = ossicle(
        "eval", sample / "commands", "--out", tmp_path, "--budget", BUDGET, "--jobs", 2
    )
    assert status == 0, capsys.readouterr().out
    board = api.read_results(tmp_path / "results.json")
    assert (board.run.target, len(board.clips)) == ("renode", 412)
    assert board.accuracy.clip_accuracy >= 0.9
    assert board.clips == api.evaluate(sample / "commands", api.Settings(target="native")).clips


def test_the_demo_says_what_it_heard_and_where_the_report_is(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert ossicle("demo") == 0
    lines = capsys.readouterr().out.splitlines()
    assert ["yes/john.flac", "yes"] in [line.split()[:2] for line in lines]
    assert lines[-1] == f"Report: {tmp_path / 'ossicle-demo/report.html'}"
    results = stored(tmp_path / "ossicle-demo")
    assert results["provenance"]["synthetic"]
    assert len(results["clips"]) == len(list(demo.CORPUS.glob("*/*")))
    for group in "accuracy", "cost", "memory", "latency", "run":
        assert None not in results[group].values(), group
    cost = results["cost"]
    assert cost["instructions_per_second"] < cost["cycles_per_second"]
    assert max(results["timeline"]["max"]) == cost["worst_step_cycles"]
    assert results["stages"]
