"""ossicle compress: share, factor, prune and quantise a model."""

import argparse
from pathlib import Path
from random import Random
from typing import get_args

from ossicle.cli.layer_options import layer_list
from ossicle.cli.options import number
from ossicle.errors import InputError
from ossicle.keywords.thresholds import Calibration
from ossicle.model import FloatModel, load_float_model, load_model, model_path, quantise
from ossicle.model.blob import MAGIC
from ossicle.model.forward import calibrate
from ossicle.model.packing import WeightRange
from ossicle.model.store import MODEL_FILE, prepare_to_write, weights_path, write_blob
from ossicle.training import require_torch
from ossicle.training.compress.plan import Distance, Plan, Structure
from ossicle.training.compress.sharing import neighbours
from ossicle.training.recipe import RECIPE_FILE, Recipe, Source, changed, read_recipe
from ossicle.training.split import usable_clips

_CALIBRATION_CLIPS = 200


def amount(text: str) -> int | float:
    """A count, or a percentage as a share."""
    return number(text[:-1]) / 100 if text.endswith("%") else int(text)


def layers_and_rank(text: str) -> dict[int, int | float]:
    layers, keep = text.split(":")
    return dict.fromkeys(layer_list(layers), amount(keep))


def weight_list(text: str) -> list[float]:
    return [float(part) for part in text.split(",")]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="*", metavar="CORPUS", help="to fine-tune on, in place of the recipe's")
    add("--model", metavar="NAME_OR_FILE", default="small", help="default: small")
    add("--out", metavar="FILE_OR_DIR", type=Path, help="without it, list the model's layers")

    add = parser.add_argument_group("steps, which combine").add_argument
    add("--share-every", metavar="N", type=int, help="share among each N layers of one shape")
    add("--share", metavar="N,N", type=layer_list, action="append", default=[], help="one group")
    add("--distance", choices=get_args(Distance), default=Plan.distance, help="default: l2")
    add(
        "--distance-weight",
        metavar="A[,A]",
        type=weight_list,
        default=Plan.distance_weights,
        help=f"for all layers that get a copy, or for each; default: {Plan.distance_weights[0]}",
    )
    add(
        "--svd",
        metavar="LAYERS:KEEP",
        type=layers_and_rank,
        action="append",
        default=[],
        help="split matrices at a rank (0:32) or a share of the energy (0,19:90%%)",
    )
    add("--prune-to", metavar="BYTES|N%", type=amount, help="the size wanted")
    add("--prune-below", metavar="X", type=number, help="as a share of a matrix's largest weight")
    add("--prune-by", choices=get_args(Structure), help="default: units, if that can serve")
    add("--qat", action="store_true", help="simulate the engine's 8 bits while fine-tuning")
    add("--weight-range", choices=get_args(WeightRange), default="max", help="default: max")
    add("--static-q", action="store_true", help="calibrate one Q for each layer, for comparison")

    add = parser.add_argument_group("fine-tuning").add_argument
    add("--recipe", metavar="FILE", help="default: the one beside the model")
    add("--root", metavar="DIR", type=Path, help="where the recipe's corpora are")
    add("--updates", metavar="N", type=int, help="0 applies the steps with no training")
    add("--learning-rate", metavar="X", type=number)
    add("--seed", metavar="N", type=int, default=1, help="default: 1")


def run(args: argparse.Namespace) -> int:
    before, weights = load_model(args.model), load_float_model(args.model)
    plan = _plan(args, weights, len(before.blob))
    if not args.out:
        if plan.changes_weights or args.static_q or args.corpora:
            raise InputError("name the compressed model with --out")
        print(*(f"{index:3}  {layer}" for index, layer in enumerate(before.layers)), sep="\n")
        return 0
    out = args.out if args.out.suffix and not args.out.is_dir() else args.out / MODEL_FILE
    if weights_path(out).resolve() in (
        weights_path(model_path(args.model)).resolve(),
        out.resolve(),
    ):
        raise InputError(f"{args.out}: its weights would replace a model's; name another file")
    if args.qat and (args.static_q or args.updates == 0):
        raise InputError("--qat trains with dynamic Q, so it excludes --static-q and --updates 0")
    prepare_to_write(out, MAGIC, "model")
    if plan.changes_weights:
        weights = _compressed(args, weights, plan)
    static_q = _static_q(args, weights) if args.static_q else None
    after = quantise(weights, str(out), plan.weight_range, static_q)
    weights.save(weights_path(out))
    write_blob(out, after.blob)
    share = len(after.blob) / len(before.blob)
    print(f"Wrote {out}: {len(after.blob)} bytes, {share:.0%} of {before.name}.")
    return 0


def _plan(args: argparse.Namespace, model: FloatModel, model_bytes: int) -> Plan:
    size = args.prune_to
    if size is not None and not 0 < size <= (1 if isinstance(size, float) else model_bytes):
        raise InputError(f"--prune-to takes up to 100%, or up to the model's {model_bytes} bytes")
    every = [] if args.share_every is None else neighbours(model, args.share_every)
    return Plan(
        share=[*every, *args.share],
        distance=args.distance,
        distance_weights=args.distance_weight,
        svd={layer: keep for some in args.svd for layer, keep in some.items()},
        prune_to_bytes=int(size * model_bytes) if isinstance(size, float) else size,
        prune_below=args.prune_below,
        prune_by=args.prune_by,
        quantisation_aware=args.qat,
        weight_range=args.weight_range,
    )


def _recipe(args: argparse.Namespace, plan: Plan) -> tuple[Recipe, Path]:
    """The fine-tuning's recipe, and where its paths start."""
    if args.recipe or args.root:
        recipe = read_recipe(args.recipe or model_path(args.model).with_name(RECIPE_FILE))
    elif args.corpora:
        recipe = Recipe()
    else:
        raise InputError("this needs speech: name a corpus, or give --root for the model's recipe")
    own = tuple(Source(path=str(Path(corpus).absolute())) for corpus in args.corpora)
    given = {"updates": args.updates or None, "learning_rate": args.learning_rate}
    changes = plan.schedule | {name: value for name, value in given.items() if value is not None}
    recipe = changed(recipe, corpus=own or recipe.corpus, seed=args.seed, **changes)
    return recipe, args.root or Path()


def _compressed(args: argparse.Namespace, model: FloatModel, plan: Plan) -> FloatModel:
    require_torch()
    from ossicle.training.calibrate import calibrated
    from ossicle.training.compress.pipeline import Compression
    from ossicle.training.material import gather

    compression = Compression(model, plan)
    if args.updates == 0:
        return compression.result()
    recipe, root = _recipe(args, plan)
    material = gather(recipe, root)
    compression.fine_tune(material, recipe)
    if Calibration.of(model.notes).was_fitted:
        return calibrated(compression.result(), material.tuning, material.trained)
    return compression.result()


def _static_q(args: argparse.Namespace, model: FloatModel) -> list[int]:
    from ossicle.training.prepare import read_clip

    recipe, root = _recipe(args, Plan())
    clips = [clip for source in recipe.corpus for clip in usable_clips(root / source.path)]
    if not clips:
        raise InputError("there is no speech to calibrate on")
    chosen = Random(args.seed).sample(clips, min(len(clips), _CALIBRATION_CLIPS))
    return calibrate(model, map(read_clip, chosen))
