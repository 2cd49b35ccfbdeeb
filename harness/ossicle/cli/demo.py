"""ossicle demo: the main job on the bundled audio."""

import argparse
import sys
from pathlib import Path

import ossicle
from ossicle import demo
from ossicle.cli.eval import conclude
from ossicle.cli.options import add_device_options, settings_from
from ossicle.cli.progress import show_progress
from ossicle.report.words import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", default="ossicle-demo", metavar="DIR", help="default: ossicle-demo"
    )
    add_device_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    # The budget is the board's, so it is for the board's own build in Renode.
    on_the_board = settings == ossicle.Settings()
    with show_progress() as progress:
        results = ossicle.evaluate(
            demo.CORPUS,
            settings,
            out=args.out,
            budget=demo.BUDGET if on_the_board else None,
            progress=progress,
            command=["ossicle", *sys.argv[1:]],
        )
    print(f"{'Synthetic clip':<28}Heard")
    for clip in results.clips:
        heard = ", ".join(f"{each.keyword} ({each.score:.2f})" for each in clip.detections)
        name = str(Path(clip.path).relative_to(demo.CORPUS))
        print(printable(f"{name:<28}{heard or 'nothing'}{'' if clip.right else '  <- wrong'}"))
    print()
    return conclude(results, args.out)
