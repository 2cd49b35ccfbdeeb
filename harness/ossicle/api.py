"""The main job in one call: evaluate, hold against a budget and a baseline, and report."""

import os
from collections.abc import Sequence
from pathlib import Path

from ossicle import report
from ossicle.audio import Source
from ossicle.budget import Budget, gate, read_budget
from ossicle.device import Device, Settings
from ossicle.errors import InputError
from ossicle.evaluation import Conditions, Progress, evaluate_corpora
from ossicle.evaluation.arguments import Paths, settings_of, shown
from ossicle.keywords import spell
from ossicle.results import Results, read_results


def evaluate(
    corpora: Paths,
    device: Settings | Device | None = None,
    *,
    out: Source | None = None,
    budget: Budget | Source | None = None,
    baseline: Results | Source | None = None,
    conditions: Conditions | None = None,
    channel: int | None = None,
    false_accepts_per_hour: float = 1.0,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: bool = False,
    progress: Progress | None = None,
    command: Sequence[str] = (),
) -> Results:
    """Score corpora on a device, and write the reports into the folder `out` if it is given.

    A broken budget raises nothing: see `Results.passed`. `false_accepts_per_hour` is the rate for
    which a sensitivity is recommended. `command` is recorded as the run's command line.
    """
    conditions = conditions or Conditions()
    if not 0 <= false_accepts_per_hour < float("inf"):
        raise InputError(f"false accepts per hour must be 0 or more, not {false_accepts_per_hour}")
    if resume and out is None:
        raise InputError("to resume, name the folder of the unfinished run")
    if isinstance(budget, str | os.PathLike):
        budget = read_budget(budget)
    if budget:
        _check_names(budget, settings_of(device), conditions)
    baseline_name = "the baseline"
    if isinstance(baseline, str | os.PathLike):
        baseline_name = shown(os.fspath(baseline))
        baseline = read_results(baseline)
    if out is not None:
        report.prepare(out)
    with evaluate_corpora(
        corpora,
        device,
        conditions=conditions,
        channel=channel,
        false_accepts_per_hour=false_accepts_per_hour,
        jobs=jobs,
        scheduler=scheduler,
        journal_folder=None if out is None else Path(out),
        resume=resume,
        progress=progress,
        command=command,
    ) as measured:
        results = gate(measured, budget, baseline, baseline_name)
        if out is not None:
            report.write_reports(results, out)
    return results


def _check_names(budget: Budget, settings: Settings, conditions: Conditions) -> None:
    from ossicle.profiling import STAGES  # slow to import

    budget.check_names([spell(text).name for text in settings.keywords], conditions.passes, STAGES)
