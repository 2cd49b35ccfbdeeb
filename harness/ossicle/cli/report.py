"""ossicle report: remake the reports from stored results."""

import argparse
from dataclasses import replace
from pathlib import Path

from ossicle.budget import exit_status, gate, read_budget
from ossicle.errors import InputError
from ossicle.report import terminal_summary, write_reports
from ossicle.report.folder import RESULTS
from ossicle.results import read_results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("results", type=Path, help="a results.json, or the folder that holds it")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: beside the results")
    parser.add_argument("--budget", type=Path, metavar="FILE", help="check this budget instead")
    parser.add_argument("--baseline", type=Path, metavar="FILE", help="compare with these results")
    parser.add_argument(
        "--no-audio", action="store_true", help="leave the recordings out of a copy made in --out"
    )


def run(args: argparse.Namespace) -> int:
    source = args.results / RESULTS if args.results.is_dir() else args.results
    results = read_results(source)
    budget = read_budget(args.budget) if args.budget else None
    if budget:
        budget.check_names(results.keywords, results.conditions, results.stages or None)
    baseline = read_results(args.baseline) if args.baseline else None
    stored = source.with_name(RESULTS)
    if args.out is None and stored.exists() and not stored.samefile(source):
        raise InputError(f"{stored} is another run's and would be lost; choose a folder with --out")
    if args.no_audio:
        if args.out is None:
            raise InputError("--no-audio would remove the stored audio; choose a folder with --out")
        results = replace(results, mistakes=tuple(replace(m, flac=b"") for m in results.mistakes))
    results = gate(results, budget, baseline, str(args.baseline))
    page = write_reports(results, args.out or source.parent)
    print(f"{terminal_summary(results)}\nReport: {page}")
    return exit_status(results)
