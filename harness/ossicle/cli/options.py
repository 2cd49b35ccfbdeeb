"""Options that several commands share, and the device settings that they make."""

import argparse
from dataclasses import fields

from ossicle.corpus import read_keyword_list
from ossicle.device import TARGETS, TOOLCHAINS, Settings
from ossicle.keywords import DECODERS, DEFAULT_KEYWORDS


def number(text: str) -> float:
    """With a decimal point or a decimal comma."""
    return float(text.replace(",", "."))


def add_device_options(parser: argparse.ArgumentParser) -> None:
    add_keyword_options(parser)
    add_target_options(parser)


def add_keyword_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("what to listen for").add_argument
    add("--model", metavar="NAME_OR_FILE", help=f"default: {Settings.model}")
    add(
        "--keyword",
        action="append",
        default=[],
        metavar="TEXT",
        help=f"repeatable; replaces the default: {' '.join(DEFAULT_KEYWORDS)}",
    )
    add(
        "--keywords",
        action="append",
        default=[],
        dest="keyword_files",
        metavar="FILE",
        help="the same, one to a line",
    )
    add("--sensitivity", type=number, metavar="X", help=f"0 to 1; default: {Settings.sensitivity}")
    add("--decoder", choices=DECODERS, help=f"default: {Settings.decoder}")
    add("--speaker", metavar="FILE", help="a speaker profile from 'ossicle adapt'")


def add_target_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("where to run").add_argument
    add("--target", choices=TARGETS, help=f"default: {Settings.target}")
    add("--board", metavar="NAME", help="another of the target's boards")
    add("--toolchain", choices=TOOLCHAINS, help=f"default: {Settings.toolchain}")
    add("--port", metavar="DEVICE_OR_URL", help="a real board, in place of a target")
    add("--baud", type=int, metavar="N", help="the port's speed")
    add("--elf", metavar="FILE", help="your own firmware, in place of a build")
    add("--platform", metavar="FILE", help="a Renode platform file for it")
    add("--uart", metavar="NAME", help="the UART's name in that file")
    add(
        "--timeout",
        type=number,
        dest="timeout_s",
        metavar="SECONDS",
        help=f"how long the device may stay silent; default: {Settings.timeout_s:g}",
    )


def add_channel_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel", type=int, metavar="N", help="count from 1; default: the mean of all"
    )


def settings_from(args: argparse.Namespace) -> Settings:
    """Whichever of these options the command has and the user gave."""
    given = {field.name: getattr(args, field.name, None) for field in fields(Settings)}
    lists = map(read_keyword_list, getattr(args, "keyword_files", ()))
    given["keywords"] = sum(lists, getattr(args, "keyword", [])) or None
    return Settings(**{name: value for name, value in given.items() if value is not None})
