"""ossicle train: train a model from a recipe, or fine-tune one."""

import argparse
from pathlib import Path

from ossicle.cli.options import number
from ossicle.errors import InputError
from ossicle.training import require_torch
from ossicle.training.recipe import FINE_TUNING, Recipe, Source, changed, read_recipe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="*", metavar="CORPUS", help="speech to train on, beside the recipe's")
    add("--out", metavar="DIR", type=Path, required=True, help="the same one resumes a run")
    add("--from", dest="start", metavar="NAME_OR_FILE", help="fine-tune this model")
    add("--recipe", metavar="NAME_OR_FILE", help="a shipped model's name, or a TOML file")
    add("--root", metavar="DIR", type=Path, default=Path(), help="where the recipe's corpora are")
    add("--noise", metavar="GLOB", action="append", default=[], help="noise files; repeatable")
    add("--updates", metavar="N", type=int)
    add("--learning-rate", metavar="X", type=number)
    add("--seed", metavar="N", type=int)


def run(args: argparse.Namespace) -> int:
    recipe = read_recipe(args.recipe) if args.recipe else Recipe()
    given = {name: getattr(args, name) for name in ("start", "updates", "learning_rate", "seed")}
    changes = (FINE_TUNING if args.start else {}) | {
        name: value for name, value in given.items() if value is not None
    }
    own = (Source(path=str(Path(corpus).absolute())) for corpus in args.corpora)
    noise = (str(Path(pattern).absolute()) for pattern in args.noise)
    recipe = changed(
        recipe, **changes, corpus=(*recipe.corpus, *own), noise=(*recipe.noise, *noise)
    )
    if not recipe.corpus:
        raise InputError("name a corpus to train on, or a --recipe that lists some")
    require_torch()
    from ossicle.training.run import train

    model = train(recipe, args.out, args.root)
    print(f"Wrote {args.out}: {len(model.blob)} bytes. Use it with --model.")
    return 0
