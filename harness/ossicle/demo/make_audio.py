"""Make the bundled audio with two Piper voices that were trained on public-domain recordings.

usage: python -m ossicle.demo.make_audio
Needs `pip install piper-tts huggingface_hub`.
"""

from pathlib import Path

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import PiperVoice, SynthesisConfig

from ossicle import demo
from ossicle.audio import SAMPLE_RATE
from ossicle.keywords import DEFAULT_KEYWORDS

VOICES = ("ljspeech", "john")
OTHER_WORDS = ("going", "window", "seven", "table")
PHRASES = ("lights out", "open the window")
SENTENCE = "The little microphone listens all day, while people talk about the weather and travel."
# With no sampling noise, a voice always says a text in the same way.
STEADY = SynthesisConfig(length_scale=1.15, noise_scale=0.0, noise_w_scale=0.0)


def load_voice(name: str) -> PiperVoice:
    model = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{model}.json")
    return PiperVoice.load(hf_hub_download("rhasspy/piper-voices", model))


def say(voice: PiperVoice, text: str) -> NDArray[np.float64]:
    [chunk] = voice.synthesize(text.capitalize().rstrip(".") + ".", STEADY)
    speech = soxr.resample(chunk.audio_float_array, chunk.sample_rate, SAMPLE_RATE)
    padded = np.pad(0.2 * speech / np.abs(speech).max(), SAMPLE_RATE // 4)
    return np.asarray(padded + pink_noise(len(padded), 1e-4))  # a quiet room


def pink_noise(samples: int, rms: float) -> NDArray[np.float64]:
    spectrum = np.fft.rfft(np.random.default_rng(samples).normal(size=samples))
    hz = np.fft.rfftfreq(samples, 1 / SAMPLE_RATE)
    noise = np.fft.irfft(spectrum / np.sqrt(np.maximum(hz, 100)), samples)
    return np.asarray(rms * noise / noise.std())


def save(path: Path, samples: NDArray[np.float64]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, samples, SAMPLE_RATE, "PCM_16", compression_level=1.0)


def main() -> None:
    voices = {name: load_voice(name) for name in VOICES}
    for name, voice in voices.items():
        for word in DEFAULT_KEYWORDS:
            save(demo.CORPUS / word / f"{name}.flac", say(voice, word))
        for phrase in PHRASES:
            save(demo.PHRASES / phrase.replace(" ", "_") / f"{name}.flac", say(voice, phrase))
    for index, word in enumerate(OTHER_WORDS):
        save(demo.CORPUS / "_unknown_" / f"{word}.flac", say(voices[VOICES[index % 2]], word))
    save(demo.CORPUS / "_silence_" / "noise.flac", pink_noise(SAMPLE_RATE, 0.01))
    save(demo.SPEECH, say(voices["ljspeech"], SENTENCE))
    save(demo.NOISE, pink_noise(2 * SAMPLE_RATE, 0.01))


if __name__ == "__main__":
    main()
