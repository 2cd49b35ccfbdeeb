import dataclasses

import numpy as np
import pytest
from engine.made import any_patches, dense, fsmn, memory, model_of, resealed

from ossicle.errors import InputError
from ossicle.model import (
    Dense,
    load_float_model,
    load_model,
    load_speaker,
    pack_speaker,
    quantise,
    shipped_models,
)

RNG = np.random.default_rng(0)
SOURCE = dataclasses.replace(fsmn(blocks=1), notes={"by": "test"})
MODEL = quantise(SOURCE)


def test_a_model_is_found_by_its_file_or_its_folder(tmp_path):
    MODEL.save(tmp_path / "model.oss")
    MODEL.save(tmp_path / "mine.oss")
    SOURCE.save(tmp_path / "weights.safetensors")
    assert load_model(tmp_path) == dataclasses.replace(MODEL, name=tmp_path.name)
    assert load_model(str(tmp_path / "mine.oss")).name == "mine"
    assert load_model(tmp_path).notes == {"by": "test"}
    assert quantise(load_float_model(tmp_path)).blob == MODEL.blob
    with pytest.raises(InputError, match=r"mine\.safetensors"):
        load_float_model(tmp_path / "mine.oss")


def test_the_shipped_blobs_are_their_float_weights_quantised():
    assert "small" in shipped_models()
    for name in shipped_models():
        assert quantise(load_float_model(name)).blob == load_model(name).blob


@pytest.mark.parametrize(
    ("blob", "cause"),
    [
        (b"", "not an Ossicle model"),
        (b"RIFF" + MODEL.blob[4:], "not an Ossicle model"),
        (MODEL.blob[:-4], "damaged"),
        (MODEL.blob[:500] + bytes([MODEL.blob[500] ^ 1]) + MODEL.blob[501:], "checksum"),
        (MODEL.blob[:4] + b"\2" + MODEL.blob[5:], "release"),
        (resealed(MODEL.blob[:-8] + bytes(8)), "inconsistent"),
        (resealed(MODEL.blob[:44] + b"\x09" + MODEL.blob[45:]), "release"),
        (resealed(MODEL.blob[:22] + b"\x20" + MODEL.blob[23:]), "release"),
    ],
    ids=["empty", "other", "cut", "flipped", "version", "names", "layer kind", "bands"],
)
def test_a_bad_file_is_refused_by_name(tmp_path, blob, cause):
    (tmp_path / "bad.oss").write_bytes(blob)
    with pytest.raises(InputError, match=rf"bad\.oss: .*{cause}"):
        load_model(tmp_path / "bad.oss")


def test_an_unknown_name_lists_the_shipped_models():
    with pytest.raises(InputError, match=r"smal: .*small"):
        load_model("smal")


def test_shared_matrices_are_stored_once(tmp_path):
    first, last = dense(RNG, 80, 64), dense(RNG, 64, 4)
    a, b = dense(RNG, 64, 64), dense(RNG, 64, 64)
    model_of(first, a, Dense(a.weight, b.bias), last).save(tmp_path / "w.safetensors")
    shared = type(SOURCE).load(tmp_path / "w.safetensors")
    assert shared.layers[1].weight is shared.layers[2].weight
    assert len(quantise(model_of(first, a, b, last)).blob) - len(quantise(shared).blob) == 64 * 64


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        ([dense(RNG, 81, 4)], "layer 0 has the shape"),
        ([dense(RNG, 80, 1025)], "limit is 1024"),
        ([dense(RNG, 80, 4), memory(RNG, 4, 33)], "limit is 32"),
        ([dense(RNG, 80, 4), memory(RNG, 4, 2, skip=True)], "skip"),
        ([Dense(np.full((4, 80), np.nan, np.float32))], "not finite"),
        ([Dense(np.ones((4, 80), np.float32), np.ones(3, np.float32))], "one bias"),
    ],
)
def test_the_quantiser_names_what_the_engine_cannot_run(layers, cause):
    with pytest.raises(InputError, match=cause):
        quantise(model_of(*layers))


def test_a_profile_loads_only_with_its_model(tmp_path):
    profile, path = pack_speaker(MODEL, any_patches(SOURCE, 0)), tmp_path / "me.speaker"
    path.write_bytes(profile)
    assert load_speaker(path, MODEL) == profile
    with pytest.raises(InputError, match=r"me\.speaker: .* not for other"):
        load_speaker(path, quantise(fsmn(1, blocks=1), "other"))
    path.write_bytes(profile[:-1] + bytes([profile[-1] ^ 1]))
    with pytest.raises(InputError, match="damaged"):
        load_speaker(path, MODEL)
