"""ossicle bench: the firmware's costs and the harness's speeds, beside their targets."""

import argparse
import json
import sys
from dataclasses import replace

from ossicle import bench
from ossicle.cli.table import columns
from ossicle.device import TOOLCHAINS, Settings, open_device
from ossicle.model import load_model, shipped_models

_PARTS = ("kernels", "firmware", "stream", "harness")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--only", action="append", choices=_PARTS, help="repeatable; default: all four")
    add("--model", metavar="NAME_OR_FILE", help="default: small, and all shipped ones for firmware")
    add("--toolchain", choices=TOOLCHAINS, default=Settings.toolchain, help="default: %(default)s")
    add("--json", action="store_true", help="print the figures as JSON")


def _firmware(settings: Settings, models: list[str]) -> bench.Figures:
    figures: bench.Figures = {}
    for model in models:
        with open_device(replace(settings, model=model)) as device:
            figures |= bench.firmware_figures(device)
    return figures


def _row(name: str, value: float) -> list[str]:
    def shown(number: float) -> str:
        return f"{number:,.0f}" if number >= 1000 else f"{number:.4g}"

    if (target := bench.TARGETS.get(name)) is None:
        return [name, shown(value), "", ""]
    limit = f"{'>=' if target.is_floor else '<='} {shown(target.limit)}"
    return [name, shown(value), limit, "met" if target.is_met(value) else "MISSED"]


def run(args: argparse.Namespace) -> int:
    settings = Settings(model=args.model or Settings.model, toolchain=args.toolchain)
    load_model(settings.model)  # refuses a bad one before the long work
    parts = {
        "kernels": lambda: bench.kernel_figures(settings),
        "firmware": lambda: _firmware(settings, [args.model] if args.model else shipped_models()),
        "stream": lambda: bench.stream_figures(settings),
        "harness": lambda: bench.harness_figures(settings),
    }
    figures: bench.Figures = {}
    for name in args.only or _PARTS:
        print(f"measuring: {name}", file=sys.stderr)
        figures |= parts[name]()
    if args.json:
        print(json.dumps(bench.nested(figures), indent=2))
    else:
        print(columns([["Figure", "value", "target", ""], *(_row(*x) for x in figures.items())]))
        print("Cycles are modelled. Streaming speeds are in times real time.")
    return 0
