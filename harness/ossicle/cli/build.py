"""ossicle build: the firmware as .elf, .bin and .hex, or as C sources for a product."""

import argparse
from pathlib import Path

from ossicle.cli.options import add_keyword_options, settings_from
from ossicle.device import BOARDS, TOOLCHAINS, Settings, build_firmware
from ossicle.errors import InputError
from ossicle.toolchain.flash_files import write_flash_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group().add_argument
    where("--out", type=Path, default=Path("build"), metavar="DIR", help="default: build")
    where("--export", type=Path, metavar="DIR", help="write C sources there, and build nothing")
    parser.add_argument("--board", choices=BOARDS, default="sam4s", help="default: sam4s")
    parser.add_argument("--toolchain", choices=TOOLCHAINS, help=f"default: {Settings.toolchain}")
    parser.add_argument(
        "--pool-bytes", type=int, metavar="N", help="RAM for keywords and a speaker profile"
    )
    add_keyword_options(parser)


def run(args: argparse.Namespace) -> int:
    args.target = BOARDS[args.board].target
    settings = settings_from(args)
    if args.export:
        from ossicle.export import export_sources

        print(export_sources(settings, args.export))
        return 0
    try:
        args.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{args.out}: cannot make this folder ({error.strerror})") from None
    print(*write_flash_files(build_firmware(settings), args.out), sep="\n")
    return 0
