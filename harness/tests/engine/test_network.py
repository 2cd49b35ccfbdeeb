"""The 8-bit network against the float model that it was made from."""

import dataclasses

import numpy as np
import pytest
from engine.made import any_patches, any_shape, babble, dense, fsmn, memory, model_of, zero_blocks

from ossicle.engine import Recogniser, log_probs, memory_bytes
from ossicle.errors import InputError
from ossicle.model import (
    Dense,
    load_float_model,
    pack_speaker,
    packing,
    quantise,
    shipped_models,
)
from ossicle.model.forward import calibrate, float_log_probs

PCM = babble(16000)


def relative_error(model, patches=(), pcm=PCM, **options):
    """RMS error of the log-probabilities, over their RMS."""
    quantised = quantise(model, **options)
    found = log_probs(quantised, pcm, pack_speaker(quantised, patches)) / 256
    exact = float_log_probs(model, pcm, patches).clip(-32)
    return np.linalg.norm(found - exact) / np.linalg.norm(exact)


@pytest.mark.parametrize("seed", range(40))
def test_any_shape_with_and_without_a_speaker(seed):
    model = any_shape(seed)
    assert relative_error(model) < 0.05
    assert relative_error(model, any_patches(model, seed)) < 0.05


@pytest.mark.parametrize("weight_range", ["max", "power-of-two"])
def test_twenty_layers(weight_range):
    assert relative_error(fsmn(), weight_range=weight_range) < 0.04


@pytest.mark.parametrize("name", shipped_models())
def test_shipped_models_on_speech(name, speech):
    found = np.exp(log_probs(quantise(load_float_model(name)), speech) / 256)
    exact = np.exp(float_log_probs(load_float_model(name), speech))
    assert np.abs(found - exact).max(axis=1).mean() < 0.06


def test_the_widest_layer_with_weights_all_of_one_sign_does_not_wrap():
    rng = np.random.default_rng(0)
    flat = Dense(np.zeros((1024, 80), np.float32), np.full(1024, 0.99, np.float32), relu=True)
    adding = Dense(np.float32([[1], [-1], [0.5]]).repeat(1024, axis=1) / 1024)
    assert relative_error(model_of(flat, adding, dense(rng, 3, 5))) < 0.02


@pytest.mark.parametrize("scale", [2.0**-20, 2.0**20])
def test_dynamic_q_makes_the_scale_of_activations_irrelevant(scale):
    rng = np.random.default_rng(0)
    first, taps, last = dense(rng, 80, 16), memory(rng, 16, 8), dense(rng, 16, 9)
    scaled = Dense(first.weight * scale, first.bias * scale)
    found = log_probs(quantise(model_of(scaled, taps, Dense(last.weight / scale, last.bias))), PCM)
    assert (found == log_probs(quantise(model_of(first, taps, last)), PCM)).all()


def test_logits_far_beyond_16_bits_keep_their_differences():
    first, last = fsmn(blocks=0).layers
    assert relative_error(model_of(first, Dense(last.weight, last.bias + 500))) < 0.02


def test_what_all_of_a_softmaxs_rows_share_costs_no_precision():
    first, last = fsmn(blocks=0).layers
    assert relative_error(model_of(first, Dense(last.weight + 20, last.bias))) < 0.02


def test_static_q_works_where_it_was_calibrated_and_clips_elsewhere():
    model = fsmn(blocks=2)
    assert relative_error(model, static_q=calibrate(model, [PCM])) < 0.04
    too_fine = [q + 2 for q in calibrate(model, [PCM])]
    assert relative_error(model, static_q=too_fine) > 0.1


def test_a_pruned_layer_is_smaller_and_gives_the_bits_of_the_whole_one(monkeypatch):
    rng = np.random.default_rng(0)
    model = model_of(zero_blocks(rng, dense(rng, 80, 64), 0.6), dense(rng, 64, 4))
    pruned = quantise(model)
    monkeypatch.setattr(packing, "PRUNED_BELOW", 0)
    whole = quantise(model)
    assert (pruned.layers[0].kind, whole.layers[0].kind) == ("pruned", "dense")
    assert len(whole.blob) - len(pruned.blob) > 0.5 * 80 * 64
    assert (log_probs(pruned, PCM) == log_probs(whole, PCM)).all()


def test_a_clip_does_not_depend_on_the_one_before():
    recogniser = Recogniser(quantise(fsmn(blocks=2)))
    first = recogniser.log_probs(PCM)
    recogniser.log_probs(babble(777, seed=1))
    assert (recogniser.log_probs(PCM) == first).all()


@pytest.mark.parametrize(("samples", "steps"), [(0, 2), (1, 3), (320, 3), (640, 3), (641, 4)])
def test_a_flush_completes_the_step_and_adds_the_models(samples, steps):
    model = quantise(fsmn(blocks=1))
    rows = log_probs(model, PCM[:samples])
    assert len(rows) == steps
    assert (rows == log_probs(model, np.pad(PCM[:samples], (0, 3000)))[:steps]).all()


def test_the_engine_refuses_another_models_profile():
    model = fsmn(blocks=1)
    other = quantise(dataclasses.replace(model, flush_steps=3))
    with pytest.raises(InputError, match="another model"):
        Recogniser(other, pack_speaker(quantise(model), any_patches(model, 0)))


def test_memory_for_the_shape_of_small():
    assert memory_bytes(quantise(fsmn())) <= 6000
