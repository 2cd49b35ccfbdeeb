"""Parse the command line, run one subcommand and turn its failure into an exit status."""

import argparse
import importlib
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence

from ossicle.errors import DeviceError, OssicleError

# Each name is a module here with add_arguments(parser) and run(args) -> exit status.
# Only the chosen one is imported, which keeps --help quick.
COMMANDS = {
    "demo": "run the main job on the bundled audio",
    "run": "print the keywords heard in audio files",
    "eval": "score a corpus, check a budget and write a report",
    "report": "remake the reports from a results.json",
    "spell": "show the phonemes and threshold of typed keywords",
    "session": "work by hand at the emulator",
    "build": "build the firmware, or export it as C sources",
    "size": "show flash, RAM and stack use",
    "profile": "show instructions and cycles by stage, layer and function",
    "bench": "measure the firmware and the harness",
    "train": "train or fine-tune a model",
    "compress": "quantise, prune, factor or share a model's layers",
    "adapt": "make a speaker profile from a few recordings",
    "doctor": "check the tools that Ossicle needs",
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="ossicle", description="Typed keywords on a Cortex-M, measured in an emulator."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv and argv[0] == name:
            module = importlib.import_module(f"ossicle.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    # Unwind on SIGTERM as on Ctrl-C, so that emulators and temporary files are cleaned up.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    logging.basicConfig(format="ossicle: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        status = int(args.run(args))
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OssicleError as error:
        print(f"ossicle: {error}", file=sys.stderr)
        return error.exit_status
    except OSError as error:
        print(f"ossicle: {error}", file=sys.stderr)
        return DeviceError.exit_status
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
