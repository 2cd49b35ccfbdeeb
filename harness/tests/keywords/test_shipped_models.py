"""Typed keywords through the shipped models, on synthetic phrases and real sentences."""

import numpy as np
import pytest

from ossicle import Settings, demo, evaluate, open_device, read_audio
from ossicle.audio.level import speech_end_s
from ossicle.model import shipped_models

PHRASES = ("open the window", "lights out")


@pytest.mark.parametrize("model", shipped_models())
def test_typed_phrases_are_heard_and_sentences_fire_nothing(model, sample):
    settings = Settings(target="native", model=model, keywords=PHRASES)
    assert evaluate(demo.PHRASES, settings).accuracy.clip_accuracy == 1
    assert evaluate(sample / "sentences", settings).accuracy.false_accepts == 0


@pytest.mark.parametrize("model", shipped_models())
def test_a_wake_phrase_fires_with_speech_right_after_it(model):
    phrase, speech = read_audio(demo.PHRASES / "open_the_window/john.flac"), read_audio(demo.SPEECH)
    onset = np.argmax(np.abs(speech) > 1000)
    joined = np.concatenate([phrase[: int(16000 * speech_end_s(phrase))], speech[onset:]])
    with open_device(Settings(target="native", model=model, keywords=PHRASES)) as device:
        assert [heard.keyword for heard in device.decode([joined]).detections] == [PHRASES[0]]


@pytest.mark.parametrize("model", shipped_models())
def test_two_short_words_are_heard_whatever_the_pause_between_them(model):
    words = [read_audio(demo.CORPUS / word / "john.flac") for word in ("stop", "left")]
    first, second = (w[np.argmax(np.abs(w) > 200) : int(16000 * speech_end_s(w))] for w in words)
    with open_device(Settings(target="native", model=model, keywords=("stop left",))) as device:
        for pause_ms in range(0, 700, 100):
            said = np.concatenate([np.pad(first, (4000, 16 * pause_ms)), second])
            assert len(device.decode([said]).detections) == 1, pause_ms
