"""ossicle run: print the keywords heard in audio files."""

import argparse
import os
import sys
from contextlib import closing

import ossicle
from ossicle.cli.options import add_channel_option, add_device_options, settings_from
from ossicle.cli.progress import show_progress
from ossicle.evaluation.arguments import shown
from ossicle.report.words import printable
from ossicle.results import Heard, to_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="audio; - reads a live pipe")
    parser.add_argument("--json", action="store_true", help="print the whole results at the end")
    add_channel_option(parser)
    parser.add_argument(
        "--raw", type=int, metavar="HZ", help="the audio is bare 16-bit mono samples at this rate"
    )
    add_device_options(parser)


def detection_line(path: str, heard: Heard | ossicle.Detection) -> str:
    times = f"{heard.start_s:.2f}-{heard.end_s:.2f} s"
    return printable(f"{shown(path)}  {times}  {heard.keyword}  (score {heard.score:.2f})")


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    if "-" in args.files and os.isatty(0):
        raise ossicle.InputError(
            "-: pipe audio in, as in: arecord -f S16_LE -r 16000 | ossicle run -"
        )
    if args.json:
        with show_progress() as progress:
            results = ossicle.recognise(
                args.files,
                settings,
                channel=args.channel,
                raw_hz=args.raw,
                progress=progress if sys.stderr.isatty() else None,
                command=["ossicle", *sys.argv[1:]],
            )
        sys.stdout.buffer.write(to_json(results))
        sys.stdout.flush()
        return 0
    heard = None
    with closing(
        ossicle.listen(args.files, settings, channel=args.channel, raw_hz=args.raw)
    ) as each:
        for path, heard in each:
            print(detection_line(path, heard), flush=True)
    if heard is None:
        print("No keyword was heard.", file=sys.stderr)
    return 0
