"""The rows of the methods that change a network: dynamic Q, pruning and shared layers."""

import functools
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from ossicle.audio import Pcm
from ossicle.corpus import read_corpus
from ossicle.engine import Recogniser
from ossicle.keywords import DEFAULT_KEYWORDS
from ossicle.model import FloatModel, Model, load_float_model, model_path, quantise
from ossicle.model.forward import calibrate, float_log_probs
from ossicle.model.layers import Floats
from ossicle.paths import cache_dir
from ossicle.toolchain.cache import fingerprint
from ossicle.training.calibrate import calibrated
from ossicle.training.compress.pipeline import Compression
from ossicle.training.compress.plan import Plan, Structure
from ossicle.training.compress.sharing import neighbours, tie
from ossicle.training.material import Material, gather
from ossicle.training.methods.gauges import Listener, Words, network_instructions
from ossicle.training.methods.table import Row
from ossicle.training.prepare import read_clip
from ossicle.training.recipe import RECIPE_FILE, changed, read_recipe

_QUIET_DB = -30
_CALIBRATION_CLIPS = 200
_PRUNINGS: tuple[tuple[Structure, float], ...] = (("blocks", 0.7), ("units", 0.68))


def _arrays(model: FloatModel) -> list[Floats]:
    return list({id(a): a for x in model.layers for a in vars(x).values() if np.ndim(a)}.values())


def _size(model: FloatModel) -> int:
    return len(quantise(model).blob)


class Networks:
    """Variants of one model. Those that train are cached, by the weights that they start from."""

    def __init__(self, name: str, root: Path, test: Path, updates: int | None) -> None:
        self._weights, self._root = load_float_model(name), root
        self._model = quantise(self._weights, name)
        self._recipe = read_recipe(model_path(name).with_name(RECIPE_FILE))
        self._updates = updates
        self._words = Words(read_corpus(test), DEFAULT_KEYWORDS)
        self._label = f"`{Path(name).stem}` {self._model.id:08x}"

    def dynamic_q(self) -> list[Row]:
        weights, trained = self._weights, self._material.trained
        clips = Random(0).sample(list(trained), min(len(trained), _CALIBRATION_CLIPS))
        static_q = calibrate(weights, map(read_clip, clips))

        def in_float(pcm: Pcm) -> NDArray[np.int16]:
            return np.asarray(np.rint(float_log_probs(weights, pcm).clip(-32) * 256), np.int16)

        float_accuracy = self._accuracy(self._model, in_float, quiet=True)
        variants = {
            "dynamic Q": self._model,
            "static Q, calibrated": quantise(weights, static_q=static_q),
            "dynamic Q, power-of-two weight range": quantise(weights, weight_range="power-of-two"),
        }
        return [
            Row(f"float, {self._label}", float_accuracy, sum(a.nbytes for a in _arrays(weights))),
            *(self._row(variant, model, quiet=True) for variant, model in variants.items()),
        ]

    def quantisation_aware(self) -> list[Row]:
        return [
            self._row(f"fine-tuned in float, {self._label}", self._trained(Plan())),
            self._row("quantisation-aware", self._trained(Plan(quantisation_aware=True))),
        ]

    def pruning(self) -> list[Row]:
        rows = [self._row(f"whole, {self._label}", self._model)]
        for by, share in _PRUNINGS:
            plan = Plan(prune_to_bytes=int(share * _size(self._weights)), prune_by=by)
            rows.append(self._row(f"by {by}, to {share:.0%}", self._trained(plan)))
        return rows

    def sharing(self) -> list[Row]:
        plan = Plan(share=neighbours(self._weights, 2))
        shared = self._trained(plan)
        equal = Plan(prune_to_bytes=_size(tie(self._weights, plan.share)), prune_by="units")
        return [
            self._row(f"unshared, {self._label}", self._model),
            self._row("pairs, with the distance loss", shared),
            self._row("pairs, without it", self._trained(replace(plan, distance_weights=[0]))),
            self._row("unshared, narrowed to that size", self._trained(equal)),
        ]

    @functools.cached_property
    def _material(self) -> Material:
        return gather(self._recipe, self._root)

    def _trained(self, plan: Plan) -> Model:
        recipe = changed(self._recipe, **plan.schedule)
        if self._updates and plan.changes_shape:
            recipe = changed(recipe, updates=self._updates)
        start, material = self._weights, self._material
        arrays = (array.tobytes() for array in _arrays(start))
        key = fingerprint([*arrays, repr(plan), repr(recipe), str(self._root)])
        kept = cache_dir() / "methods" / f"{key}.safetensors"
        if not kept.exists():
            compression = Compression(start, plan)
            compression.fine_tune(material, recipe)
            kept.parent.mkdir(parents=True, exist_ok=True)
            compression.result().save(kept)
        weights = FloatModel.load(kept)
        return quantise(calibrated(weights, material.tuning, material.trained, typed=False))

    def _accuracy(self, model: Model, listen: Listener, quiet: bool) -> str:
        gains_db = (0, _QUIET_DB) if quiet else (0,)
        wrong = (self._words.errors(model, listen, gain_db) for gain_db in gains_db)
        shares = "; ".join(f"{1 - errors / len(self._words):.2%}" for errors in wrong)
        return shares + f" at {_QUIET_DB} dB" * quiet

    def _row(self, variant: str, model: Model, quiet: bool = False) -> Row:
        recogniser = Recogniser(model)
        accuracy = self._accuracy(model, recogniser.log_probs, quiet)
        costs = (len(model.blob), recogniser.memory_bytes, network_instructions(model))
        return Row(variant, accuracy, *costs)
