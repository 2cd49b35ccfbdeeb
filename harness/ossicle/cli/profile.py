"""ossicle profile: instructions and cycles by stage, layer and function."""

import argparse
import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ossicle.audio import SAMPLE_RATE, read_blocks
from ossicle.cli.options import add_channel_option, add_device_options, number, settings_from
from ossicle.cli.table import columns
from ossicle.demo import SPEECH
from ossicle.device import open_device
from ossicle.device.values import Pcm
from ossicle.errors import InputError
from ossicle.profiling import Cost, Profile, record_profile, speedscope

_MOST_FUNCTIONS = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default=SPEECH, metavar="FILE", help="default: bundled synthetic speech")
    add("--seconds", type=number, default=10, help="how much of it to play; default: 10")
    add("--speedscope", type=Path, metavar="FILE", help="also write call stacks, for speedscope")
    add("--all", action="store_true", help="list every function, not only the costliest")
    add("--json", action="store_true", help="print the tables as JSON")
    add_channel_option(parser)
    add_device_options(parser)


def _opening(args: argparse.Namespace) -> Pcm:
    if not 0 < args.seconds <= 3600:
        raise InputError(f"--seconds must be above 0 and at most 3600, not {args.seconds:g}")
    wanted, blocks = round(args.seconds * SAMPLE_RATE), [np.empty(0, np.int16)]
    for block in read_blocks(args.file, channel=args.channel):
        blocks.append(block[:wanted])
        if not (wanted := wanted - len(blocks[-1])):
            break
    return np.concatenate(blocks)


def _text(profile: Profile, most_functions: int | None) -> str:
    def rows(title: str, costs: Mapping[str, Cost]) -> list[list[str]]:
        body = [
            [name, *(f"{count:,.0f}" for count in cost), f"{cost.cycles / total.cycles:.1%}"]
            for name, cost in costs.items()
        ]
        return [[""] * 5, [title, "instructions", "cycles", "with waits", "of cycles"], *body]

    total = profile.total
    table = rows("Stage", profile.stages | {"total": total}) + rows("Layer", profile.layers)
    table += rows("Function", dict(list(profile.functions.items())[:most_functions]))
    return (
        f"Per second of audio, over {profile.seconds:g} s. Cycles are modelled.\n{columns(table)}"
    )


def _json(profile: Profile) -> str:
    tables = {"stages": profile.stages, "layers": profile.layers, "functions": profile.functions}
    costs = {title: {k: v._asdict() for k, v in table.items()} for title, table in tables.items()}
    return json.dumps({"seconds": profile.seconds, "total": profile.total._asdict(), **costs})


def run(args: argparse.Namespace) -> int:
    settings, pcm = settings_from(args), _opening(args)
    if settings.port or settings.target != "renode":
        raise InputError("only the renode target can be profiled")
    if args.speedscope and (args.speedscope.is_dir() or not args.speedscope.parent.is_dir()):
        raise InputError(f"{args.speedscope}: not a file in a folder that exists")
    with open_device(settings) as device:
        profile = record_profile(device, pcm)
        name = f"ossicle, model {device.model.name}"
    if args.speedscope:
        args.speedscope.write_text(json.dumps(speedscope(profile, name)))
    print(_json(profile) if args.json else _text(profile, None if args.all else _MOST_FUNCTIONS))
    return 0
