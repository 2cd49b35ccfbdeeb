"""One training run, from a recipe to a folder that holds the model."""

from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from ossicle.errors import InputError
from ossicle.keywords.lexicon import SYMBOLS
from ossicle.model import FloatModel, Model, load_float_model, quantise
from ossicle.model.blob import MAGIC
from ossicle.model.store import MODEL_FILE, WEIGHTS_FILE, prepare_to_write, write_blob
from ossicle.training.balance import balanced
from ossicle.training.batches import Batches
from ossicle.training.calibrate import calibrated
from ossicle.training.material import Material, gather
from ossicle.training.network import Network, new_model
from ossicle.training.recipe import RECIPE_FILE, Recipe, read_recipe
from ossicle.training.trainer import optimise

CHECKPOINT_FILE = "checkpoint.safetensors"


def train(recipe: Recipe, out: Path, root: Path = Path()) -> Model:
    """Goes on from the checkpoint in `out`, if the same recipe left one."""
    start = load_float_model(recipe.start) if recipe.start else new_model(recipe.shape, recipe.seed)
    if start.symbols != SYMBOLS:
        raise InputError(f"{recipe.start}: has other phonemes than those that training aligns")
    quantise(start, "the recipe's shape")  # refuses what the engine cannot run
    prepare_to_write(out / MODEL_FILE, MAGIC, "model")
    checkpoint = out / CHECKPOINT_FILE
    try:
        with FileLock(out / ".lock", timeout=0):
            _check_folder(out, recipe)
            material = gather(recipe, root)
            write_blob(out / RECIPE_FILE, msgspec.toml.encode(recipe))
            network = Network(start)
            optimise(network, Batches(material, recipe, start), recipe, checkpoint=checkpoint)
            model = save_calibrated(balanced(network.export()), material, out)
            checkpoint.unlink()
    except Timeout as error:
        raise InputError(f"{out}: another run is training into this folder") from error
    (out / ".lock").unlink(missing_ok=True)
    return model


def save_calibrated(weights: FloatModel, material: Material, out: Path) -> Model:
    weights = calibrated(weights, material.tuning, material.trained)
    model = quantise(weights, out.name)
    weights.save(out / WEIGHTS_FILE)
    write_blob(out / MODEL_FILE, model.blob)
    return model


def _check_folder(out: Path, recipe: Recipe) -> None:
    if (out / MODEL_FILE).exists():
        raise InputError(f"{out}: already holds a model; name another folder")
    if (out / RECIPE_FILE).exists() and read_recipe(out / RECIPE_FILE) != recipe:
        raise InputError(
            f"{out}: holds a run with another {RECIPE_FILE}; "
            "repeat that run's command to resume it, or name another folder"
        )
