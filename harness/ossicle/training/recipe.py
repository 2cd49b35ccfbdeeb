"""Everything that decides a training run, as a TOML file. docs/training.md explains each field."""

from pathlib import Path
from typing import Annotated

import msgspec

from ossicle.errors import InputError
from ossicle.keywords import DEFAULT_KEYWORDS
from ossicle.paths import MODELS

RECIPE_FILE = "recipe.toml"
FINE_TUNING = {"updates": 400, "learning_rate": 0.0005}

Count = Annotated[int, msgspec.Meta(ge=1)]
Amount = Annotated[float, msgspec.Meta(ge=0)]


class _Table(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Source(_Table, frozen=True, kw_only=True):
    """A corpus, and how often each kind of take is drawn from it."""

    path: str
    whole: Amount = 6.0
    cut: Amount = 2.0
    spliced: Amount = 1.0
    pause: Amount = 0.5
    synthetic: bool = False  # does not count as recordings of a command, and never tunes
    tunes: bool = True  # its speech helps to set the thresholds
    closed: bool = False  # a fixed list of words, which says little of the commands that it lacks


class Shape(_Table, frozen=True, kw_only=True):
    wide: Count = 128
    thin: Count = 48
    blocks: Count = 6
    taps: Count = 8
    share: Count = 1  # neighbouring blocks that hold the same matrices
    delay_steps: Count = 4
    words: tuple[str, ...] = DEFAULT_KEYWORDS  # each gets an output of its own


class Recipe(_Table, frozen=True, kw_only=True):
    format: Annotated[int, msgspec.Meta(ge=1, le=1)] = 1
    seed: Annotated[int, msgspec.Meta(ge=0)] = 1
    updates: Count = 2000
    rows: Count = 48  # of five seconds, in each batch
    learning_rate: Annotated[float, msgspec.Meta(gt=0, le=1)] = 0.01
    weight_decay: Amount = 0.03
    word_loss: Amount = 3.0
    mislabelled: Annotated[float, msgspec.Meta(ge=0, le=0.5)] = 0.0  # of lone words
    masking: Amount = 1.0
    noisy: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.5  # rows at an SNR of 5 to 27 dB
    start: str = ""  # a model to fine-tune; its shape wins
    held_out: tuple[str, ...] = ()  # words that only set thresholds
    noise: tuple[str, ...] = ()  # glob patterns
    shape: Shape = Shape()
    corpus: tuple[Source, ...] = ()


def changed(recipe: Recipe, **changes: object) -> Recipe:
    """With the checks that a file gets."""
    try:
        return msgspec.convert(
            msgspec.to_builtins(msgspec.structs.asdict(recipe) | changes), Recipe
        )
    except msgspec.ValidationError as error:
        raise InputError(f"not a usable setting: {error}") from error


def read_recipe(name_or_path: str | Path) -> Recipe:
    """A shipped model's recipe, or a file."""
    shipped = MODELS / name_or_path / RECIPE_FILE
    path = shipped if shipped.is_file() else Path(name_or_path)
    try:
        return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=Recipe)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: not a recipe ({error})") from error
