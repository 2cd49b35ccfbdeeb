import shutil

import numpy as np
import pytest
import soundfile

from ossicle import Conditions, InputError, demo
from ossicle.evaluation.playing.take import Task


def heard(source, path, **levels):
    return np.concatenate(list(source.blocks(Task(str(path), **levels)))).astype(float)


@pytest.fixture
def tone(tmp_path):
    """A tone of power 500,000 for a second in twenty, which is more than one block."""
    samples = np.zeros(320_000)
    samples[:16_000] = 1000 * np.sin(np.arange(16_000) * 2 * np.pi / 16)
    soundfile.write(tmp_path / "tone.wav", np.rint(samples).astype(np.int16), 16_000)
    return tmp_path / "tone.wav"


@pytest.mark.parametrize("snr_db", [-5, 10])
def test_noise_is_at_the_ratio_to_the_speech_without_its_pauses(tone, snr_db):
    source = Conditions(noise=demo.NOISE, snr_db=[snr_db]).source(None)
    noise = heard(source, tone, snr_db=snr_db) - heard(source, tone)
    assert 10 * np.log10(5e5 / np.mean(noise**2)) == pytest.approx(snr_db, abs=0.5)


def test_the_noise_follows_from_the_seed_and_the_samples_alone(tone, tmp_path):
    def mixed(path, seed):
        return heard(
            Conditions(noise=demo.NOISE, snr_db=[0], seed=seed).source(None), path, snr_db=0
        )

    assert np.array_equal(mixed(tone, 1), mixed(shutil.copy(tone, tmp_path / "other.wav"), 1))
    assert not np.array_equal(mixed(tone, 1), mixed(tone, 2))


def test_gain_scales_and_clips(tone):
    source = Conditions().source(None)
    assert heard(source, tone, gain_db=-20).max() == 100
    assert np.ptp(heard(source, tone, gain_db=40)) == 65535


def test_silence_is_no_noise(tmp_path):
    soundfile.write(tmp_path / "hush.wav", np.zeros(800), 16_000)
    with pytest.raises(InputError, match=r"hush\.wav: is silent"):
        Conditions(noise=tmp_path, snr_db=[0]).source(None)


@pytest.mark.parametrize(
    "bad", [{"snr_db": [5]}, {"noise": "a.wav"}, {"gain_db": [float("nan")]}, {"seed": -1}]
)
def test_bad_conditions_are_refused(bad):
    with pytest.raises(InputError):
        Conditions(**bad)
