"""Hold a run's results against a budget and against an earlier run."""

from dataclasses import replace

from ossicle.budget.baseline import compare
from ossicle.budget.file import read_budget
from ossicle.budget.limits import Budget
from ossicle.results import Results

__all__ = ["Budget", "compare", "exit_status", "gate", "read_budget"]


def gate(
    results: Results,
    budget: Budget | None = None,
    baseline: Results | None = None,
    baseline_name: str = "the baseline",
) -> Results:
    """The results, with the verdict of the budget and the comparison with the baseline."""
    if budget is not None:
        results = replace(results, budget=budget.check(results))
    if baseline is not None:
        results = replace(results, comparison=compare(baseline, results, baseline_name))
    return results


def exit_status(results: Results) -> int:
    """1 if a limit is broken or could not be measured, and otherwise 0."""
    return int(not results.passed)
