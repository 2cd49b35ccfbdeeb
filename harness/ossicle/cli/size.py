"""ossicle size: flash, RAM and worst-case stack of a firmware image."""

import argparse

import msgspec

from ossicle.cli.options import add_device_options, settings_from
from ossicle.device import build_firmware
from ossicle.errors import InputError
from ossicle.footprint import measure_footprint
from ossicle.report.terminal import footprint_summary

_MOST_SYMBOLS = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("image", nargs="?", metavar="ELF", help="default: build the firmware")
    parser.add_argument(
        "--all", action="store_true", help="list every symbol, not only the largest"
    )
    parser.add_argument("--json", action="store_true", help="print the footprint as JSON")
    add_device_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    elf = args.image or settings.elf
    if not elf and (settings.target == "native" or settings.port):
        raise InputError("sizes are of a Cortex-M image: name an ELF, or a target that builds one")
    footprint = measure_footprint(elf or build_firmware(settings))
    if args.json:
        print(msgspec.json.encode(footprint).decode())
    else:
        print(footprint_summary(footprint, None if args.all else _MOST_SYMBOLS))
    return 0
