"""python -m ossicle.training.methods ROOT --page docs/methods.md"""

import argparse
import functools
import sys
from collections.abc import Callable
from pathlib import Path

from ossicle.errors import OssicleError
from ossicle.training.methods.networks import Networks
from ossicle.training.methods.numerics import function_rows
from ossicle.training.methods.speakers import Speakers
from ossicle.training.methods.table import Row, with_rows


def main(argv: list[str] | None = None) -> None:
    @functools.cache
    def networks() -> Networks:
        return Networks(args.model, args.root, args.root / args.test, args.updates)

    methods: dict[str, Callable[[], list[Row]]] = {
        "exp": lambda: function_rows("exp"),
        "log": lambda: function_rows("log"),
        "Q": lambda: networks().dynamic_q(),
        "QAT": lambda: networks().quantisation_aware(),
        "pruning": lambda: networks().pruning(),
        "sharing": lambda: networks().sharing(),
        "digits": lambda: Speakers(args.speaker_model, args.root).digits(),
        "sentences": lambda: Speakers(args.speaker_model, args.root).sentences(),
    }
    parser = argparse.ArgumentParser(description="Measure the methods against their alternatives.")
    add = parser.add_argument
    add("root", type=Path, help="the folder that holds the corpora")
    add("--page", type=Path, help="a Markdown page whose table to fill; default: print the table")
    add("--only", nargs="+", choices=methods, default=methods, help="the other rows stay")
    add("--model", default="small", help="to quantise and compress")
    add("--speaker-model", default="large", help="to adapt")
    add("--test", default="commands-test", help="the corpus of commands, under the root")
    add("--updates", type=int, help="of each run that prunes or shares")
    args = parser.parse_args(argv)

    page = args.page.read_text(encoding="utf-8") if args.page else ""
    for method in args.only:
        page = with_rows(page, method, methods[method](), list(methods))
        if args.page:
            args.page.write_text(page, encoding="utf-8")
    if not args.page:
        print(page, end="")


if __name__ == "__main__":
    try:
        main()
    except OssicleError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
