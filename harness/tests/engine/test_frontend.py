import numpy as np
import pytest
from engine.made import babble, full_scale

from ossicle.engine import features, library, settings
from ossicle.engine.reference import float_features

SIGNALS = full_scale(3200)


def spectrum_snr_db(pcm):
    bins = np.zeros((256, 2), np.int32)
    library().oss_spectrum(pcm[1:].ctypes, bins.ctypes)
    emphasised = pcm[1:513] - settings.PRE_EMPHASIS * pcm[:512]
    exact = np.fft.rfft(emphasised * settings.window())[1:256]
    error = (bins[1:] @ [1, 1j]) / 64 - exact
    return 20 * np.log10(np.linalg.norm(exact) / np.linalg.norm(error))


@pytest.mark.parametrize(("rms", "least_db"), [(8000, 90), (100, 90), (3, 60)])
def test_spectrum_of_noise(rms, least_db):
    pcm = np.random.default_rng(0).normal(0, rms, 513).astype(np.int16)
    assert spectrum_snr_db(pcm) >= least_db


@pytest.mark.parametrize("name", ["near nyquist", "quarter", "click", "noise"])
def test_spectrum_at_full_scale(name):
    assert spectrum_snr_db(SIGNALS[name]) >= 85


@pytest.mark.parametrize(("gain_db", "worst", "mean"), [(0, 0.06, 0.0015), (-30, 0.2, 0.0025)])
def test_features_of_speech(speech, gain_db, worst, mean):
    pcm = np.rint(speech * 10 ** (gain_db / 20)).astype(np.int16)
    error = np.abs(features(pcm) / 256 - float_features(pcm))
    assert error.max() <= worst
    assert error.mean() <= mean


@pytest.mark.parametrize("name", SIGNALS)
def test_bands_within_60_db_of_the_strongest_at_full_scale(name):
    found, exact = features(SIGNALS[name]) / 256, float_features(SIGNALS[name])
    near = exact > exact.max() - np.log(1e6)
    assert np.abs(found - exact)[near].max() <= 0.02


def test_a_dc_offset_matters_little_once_it_has_settled():
    pcm = babble(8000) // 4
    assert np.abs(features(pcm + 9000) - features(pcm))[2:].max() <= 0.1 * 256


def test_silence_and_short_input():
    assert not features(np.zeros(1000, np.int16)).any()
    assert features(np.ones(319, np.int16)).shape == (0, 40)
