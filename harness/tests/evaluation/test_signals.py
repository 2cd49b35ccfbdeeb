"""Poor hardware and real rooms change little, and what is not speech fires nothing."""

import numpy as np
import pytest
import soxr

import ossicle as api
from ossicle.audio import to_pcm

TIME = np.arange(3 * 16000) / 16000
WHITE = np.random.default_rng(0).normal(size=len(TIME))


def sine(hz):
    return np.sin(2 * np.pi * hz * TIME)


def filtered(x, response):
    hz = np.fft.rfftfreq(len(x), 1 / 16000)
    return np.fft.irfft(np.fft.rfft(x) * response(hz), len(x))


def room(x):
    """Half a second of reverberation, as strong as the direct sound."""
    tail = WHITE[:8000] * 10 ** (-6 * TIME[:8000])
    response = np.concatenate([[1], np.zeros(80), tail / np.linalg.norm(tail)])
    size = len(x) + len(response)
    return np.fft.irfft(np.fft.rfft(x, size) * np.fft.rfft(response, size), size) / 2


HARDWARE = {
    "dc offset": lambda x: x + 6000,
    "inverted": lambda x: -x,
    "hum": lambda x: x + 1000 * sine(50)[: len(x)] + 100 * sine(150)[: len(x)],
    "20 dB down": lambda x: x / 10,
    "clipped": lambda x: x * 3 * 32768 / np.abs(x).max(),
    "12 bits": lambda x: np.round(x / 16) * 16,
    "telephone": lambda x: filtered(x, lambda hz: (hz > 300) & (hz < 3400)),
    "muffled": lambda x: filtered(x, lambda hz: 1 / (1 + 1j * hz / 800)),
    "clock 2% fast": lambda x: soxr.resample(x, 16320, 16000),
    "room": room,
}
NOT_SPEECH = {
    "dc": TIME * 0 + 20000,
    "hum": 8000 * sine(50),
    "tone": 20000 * sine(1000),
    "square wave": 32767 * np.sign(sine(220)),
    "beeps": 12000 * sine(2000) * (sine(1) > 0.3),
    "key tones": 6000 * (sine(770) + sine(1336)) * (sine(1) > 0.3),
    "siren": 12000 * np.sin(2 * np.pi * 900 * TIME + 400 * sine(1)),
    "sweep": 12000 * np.sin(2 * np.pi * 1300 * TIME**2),
    "clicks": 32767.0 * (np.arange(len(TIME)) % 9000 == 0),
    "knocks": 20000 * sine(180) * np.exp(-40 * (TIME % 0.9)),
    "white noise": 12000 * WHITE,
    "bursts of noise": 6000 * WHITE * (sine(1) > 0.5),
}


@pytest.fixture(scope="module")
def device():
    with api.open_device(api.Settings(target="native")) as device:
        yield device


@pytest.fixture(scope="module")
def share_right(device, sample):
    files = sorted(sample.glob("commands/[a-z]*/*"))[::2]
    clips = [(file.parent.name, api.read_audio(file).astype(float)) for file in files]

    def score(change):
        heard = ((word, device.decode([to_pcm(change(x))]).detections) for word, x in clips)
        return np.mean([[each.keyword for each in found] == [word] for word, found in heard])

    return score


@pytest.fixture(scope="module")
def clean(share_right):
    return share_right(lambda x: x)


@pytest.mark.parametrize("name", HARDWARE)
def test_commands_survive(share_right, clean, name):
    # A telephone band takes away most of an s, an f or a nasal.
    assert share_right(HARDWARE[name]) >= clean - (0.1 if name == "telephone" else 0.05)


@pytest.mark.parametrize("name", NOT_SPEECH)
def test_what_is_not_speech_fires_nothing(device, name):
    assert device.decode([to_pcm(NOT_SPEECH[name])]).detections == ()
