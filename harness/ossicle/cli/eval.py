"""ossicle eval: score corpora, check a budget and write the reports."""

import argparse
import sys
from pathlib import Path

import ossicle
from ossicle.budget import exit_status
from ossicle.cli.options import add_channel_option, add_device_options, number, settings_from
from ossicle.cli.progress import show_progress
from ossicle.evaluation.arguments import shown
from ossicle.report import terminal_summary
from ossicle.report.folder import PAGE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="+", metavar="CORPUS", help="a folder, a CSV or a labelled recording")
    add("--out", required=True, metavar="DIR", help="where the results and the reports go")
    add("--budget", metavar="FILE", help="limits in TOML; a broken one gives exit status 1")
    add("--baseline", metavar="FILE", help="an earlier results.json to compare with")
    add(
        "--false-accepts-per-hour",
        type=number,
        default=1.0,
        metavar="RATE",
        help="recommend a sensitivity for this rate; default: 1",
    )
    add_channel_option(parser)

    add = parser.add_argument_group("long runs").add_argument
    add("--jobs", type=int, default=1, metavar="N", help="devices to run at once; default: 1")
    add("--scheduler", metavar="ADDRESS", help="spread the clips over a Dask cluster")
    add("--resume", action="store_true", help="go on with the unfinished run in DIR")

    conditions = parser.add_argument_group("conditions", "Each is one more pass, and repeatable.")
    add = conditions.add_argument
    add("--noise", action="append", default=[], metavar="PATH", help="a recording, or a folder")
    for option, text in ("--snr", "mix the noise in at this ratio"), ("--gain", "change the level"):
        add(option, action="extend", nargs="+", default=[], type=number, metavar="DB", help=text)
    add("--seed", type=int, default=0, metavar="N", help="picks each clip's noise; default: 0")
    add_device_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    conditions = ossicle.Conditions(
        noise=args.noise, snr_db=args.snr, gain_db=args.gain, seed=args.seed
    )
    with show_progress() as progress:
        results = ossicle.evaluate(
            args.corpora,
            settings,
            out=args.out,
            budget=args.budget,
            baseline=args.baseline,
            conditions=conditions,
            channel=args.channel,
            false_accepts_per_hour=args.false_accepts_per_hour,
            jobs=args.jobs,
            scheduler=args.scheduler,
            resume=args.resume,
            progress=progress,
            command=["ossicle", *sys.argv[1:]],
        )
    return conclude(results, args.out)


def conclude(results: ossicle.Results, out: str) -> int:
    print(terminal_summary(results))
    print(f"\nReport: {shown(str(Path(out, PAGE).absolute()))}")
    return exit_status(results)
