"""ossicle adapt: a speaker profile from a few labelled recordings."""

import argparse
from pathlib import Path
from typing import get_args

from ossicle.cli.layer_options import layer_list
from ossicle.errors import InputError
from ossicle.model import load_float_model, load_model, speaker
from ossicle.model.store import prepare_to_write, write_blob
from ossicle.training import require_torch
from ossicle.training.adapt.sites import DEFAULT_RANK, Form, choose_sites
from ossicle.training.split import usable_clips


def rank(text: str) -> int | None:
    return None if text == "whole" else int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", metavar="CORPUS", type=Path, help="one speaker's recordings, with their text")
    add("--model", metavar="NAME_OR_FILE", default="small", help="default: small")
    add("--out", metavar="FILE", type=Path, required=True, help="the profile, for --speaker")
    add("--voice", metavar="NAME", help="whose recordings to use, in a corpus of several speakers")
    add("--form", choices=get_args(Form), default="bottleneck", help="default: bottleneck")
    add(
        "--layers", metavar="N,N", type=layer_list, default=(), help="default: up to three that fit"
    )
    add("--rank", metavar="N|whole", type=rank, default=DEFAULT_RANK, help="default: %(default)s")
    add("--seed", metavar="N", type=int, default=1, help="default: 1")


def run(args: argparse.Namespace) -> int:
    model, weights = load_model(args.model), load_float_model(args.model)
    sites = choose_sites(weights, args.form, args.layers, args.rank)
    clips = usable_clips(args.corpus)
    voices = sorted({clip.speaker for clip in clips if clip.speaker})
    some = ", ".join(voices[:8]) + ", ..." * (len(voices) > 8)
    if args.voice:
        if args.voice not in voices:
            raise InputError(f"{args.corpus}: no speaker {args.voice!r}; it names {some or 'none'}")
        clips = [clip for clip in clips if clip.speaker == args.voice]
    elif len(voices) > 1:
        print(f"The corpus names {len(voices)} speakers ({some}). Using all; --voice picks one.")
    prepare_to_write(args.out, speaker.MAGIC, "speaker profile")
    require_torch()
    from ossicle.training.adapt.pipeline import adapt

    result = adapt(model, weights, clips, sites, seed=args.seed)
    before, after = result.before, result.after
    print(f"On {result.held_out} recordings held out of the check's training:")
    print(f"  cost of a phoneme  {before.cost:.3f} -> {after.cost:.3f} nats")
    if before.errors is not None:
        print(f"  errors             {before.errors} -> {after.errors}")
    if not result.helped and args.out.exists() and args.out.stat().st_size:
        print(f"Adapting did not help, so {args.out} is left as it was.")
        return 0
    write_blob(args.out, result.profile)
    if result.helped:
        print(f"Adapting helped. Wrote {args.out}: {len(result.profile)} bytes, for {model.name}.")
    else:
        print(f"Adapting did not help. Wrote {args.out}, a profile that changes nothing.")
    return 0
