"""What users made for a shipped model outlives that model's retraining."""

import numpy as np
import pytest

from ossicle import demo
from ossicle.audio import read_audio
from ossicle.device import Settings, open_device
from ossicle.device.firmware import build_firmware
from ossicle.errors import InputError
from ossicle.model import Dense, Patch, load_float_model, load_model, pack_speaker, quantise

RELEASED = {
    "small-1": 0xFAF96C09,
    "large-1": 0xE553B541,
    "small-2": 0x660878A1,
    "large-2": 0x3B55690B,
    "small-3": 0xF359D664,
    "large-3": 0x2ECAB370,
}


def profile_for(edition, folder):
    rng = np.random.default_rng(0)
    factors = (Dense(rng.normal(0, 0.02, shape).astype(np.float32)) for shape in [(4, 80), (80, 4)])
    path = folder / "me.speaker"
    path.write_bytes(pack_speaker(load_model(edition), [Patch(0, "input", tuple(factors))]))
    return path


@pytest.mark.parametrize("edition", RELEASED)
def test_each_released_model_stays_with_its_weights(edition):
    assert load_model(edition).id == quantise(load_float_model(edition)).id == RELEASED[edition]


@pytest.mark.parametrize("edition", RELEASED)
def test_a_stored_profile_brings_its_own_edition(edition, tmp_path):
    name = edition.split("-")[0]
    settings = Settings(target="native", model=name, speaker=profile_for(edition, tmp_path))
    with open_device(settings) as device:
        heard = device.decode([read_audio(demo.CORPUS / "stop/john.flac")]).detections
        assert device.model.id == RELEASED[edition]
    assert [each.keyword for each in heard] == ["stop"]


def test_another_model_refuses_it_and_names_the_edition(tmp_path):
    settings = Settings(target="native", model="small", speaker=profile_for("large-1", tmp_path))
    with (
        pytest.raises(InputError, match="is for model large-1, not for small"),
        open_device(settings),
    ):
        pass


def test_an_image_that_holds_an_earlier_edition_is_told_its_name():
    image = build_firmware(Settings(target="qemu", model="small-1"))
    settings = Settings(target="qemu", model="large", elf=image)
    with pytest.raises(InputError, match=r"--model small-1$"), open_device(settings):
        pass
