"""ossicle session: a prompt at a running device."""

import argparse
import sys
from contextlib import closing
from dataclasses import replace

from ossicle.cli.options import add_channel_option, add_device_options, settings_from
from ossicle.device import open_device
from ossicle.session.commands import Session
from ossicle.session.prompt import run_prompt, run_script


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "When standard input is no terminal, it is read as a script of commands."
    add_channel_option(parser)
    add_device_options(parser)


def run(args: argparse.Namespace) -> int:
    by_hand = sys.stdin.isatty()
    with (
        open_device(replace(settings_from(args), near_misses=True)) as device,
        closing(Session(device, _show, args.channel, paced=by_hand)) as session,
    ):
        if by_hand:
            run_prompt(session)
        else:
            run_script(session, sys.stdin)
    return 0


def _show(line: str) -> None:
    print(line, flush=True)
