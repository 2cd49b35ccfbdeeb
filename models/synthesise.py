"""Make the synthetic part of the training corpus: single words and short phrases.

usage: python models/synthesise.py CORPUS

Reads the words of CORPUS/librispeech (but not test-clean) and writes CORPUS/synthetic.
Needs `pip install piper-tts huggingface_hub`, and flite and espeak-ng on the PATH.
"""

import collections
import csv
import functools
import io
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import PiperVoice, SynthesisConfig

from ossicle.keywords import DEFAULT_KEYWORDS
from ossicle.keywords.lexicon import in_dictionary, pronunciations, syllables

Sound = tuple[NDArray[np.float32], int]

CLIPS = 9000
UNHEARD = {"computer", "smart", "mirror", "view", "glass"}  # the words of the held-out phrases
VOICES = {
    "piper en/en_US/ljspeech/medium/en_US-ljspeech-medium": 10,
    "piper en/en_US/john/medium/en_US-john-medium": 10,
    "piper en/en_GB/cori/high/en_GB-cori-high": 2,
    "flite kal16": 2,
    "flite awb": 3,
    "flite rms": 3,
    "flite slt": 3,
    "espeak en-us": 3,
    "espeak en-gb": 1,
}
ESPEAK_VARIANTS = [f"m{n}" for n in range(1, 8)] + [f"f{n}" for n in range(1, 6)] + ["klatt"]


@functools.cache
def piper_voice(name: str) -> PiperVoice:
    hf_hub_download("rhasspy/piper-voices", f"{name}.onnx.json")
    model = hf_hub_download("rhasspy/piper-voices", f"{name}.onnx")
    voice = PiperVoice.load(model)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    voice.session = onnxruntime.InferenceSession(model, options)
    return voice


def speak(voice: str, text: str, rng: random.Random) -> Sound:
    engine, name = voice.split()
    stretch = rng.uniform(0.9, 1.4)
    if engine == "piper":
        config = SynthesisConfig(length_scale=stretch, noise_scale=rng.uniform(0.4, 0.9))
        [chunk] = piper_voice(name).synthesize(text + rng.choice("..!?,"), config)
        return chunk.audio_float_array, chunk.sample_rate
    if engine == "flite":
        command = ["flite", "-voice", name, "--setf", f"duration_stretch={stretch}"]
        command += ["-t", text, "-o", "/dev/stdout"]
    else:
        command = ["espeak-ng", "-v", f"{name}+{rng.choice(ESPEAK_VARIANTS)}", "--stdout"]
        command += ["-s", str(int(170 / stretch)), "-p", str(rng.randint(25, 75)), text]
    sound: Sound = soundfile.read(io.BytesIO(subprocess.check_output(command)), dtype="float32")
    return sound


def near_a_command(word: str) -> bool:
    """One syllable, with a command's vowel and the sound before or after it."""

    def pairs(text: str) -> set[tuple[str, ...]]:
        return {s[i : i + 2] for s in pronunciations(text) for i in range(len(s) - 1)}

    shared = pairs(word) & set().union(*map(pairs, DEFAULT_KEYWORDS))
    return syllables(pronunciations(word)[0]) == 1 and any(map(syllables, shared))


def main(corpus: Path) -> None:
    books = [f for f in corpus.glob("librispeech/*/*/*/*.txt") if "test-clean" not in f.parts]
    counts = collections.Counter(w for f in sorted(books) for w in f.read_text().lower().split())
    common = [w for w, count in counts.items() if count > 1 and in_dictionary(w) and len(w) > 1]
    common = [word for word in common if word not in UNHEARD]
    short = [word for word in common if syllables(pronunciations(word)[0]) == 1]
    pools = [["on", "off"], DEFAULT_KEYWORDS, list(filter(near_a_command, short)), short, common]
    out = corpus / "synthetic"
    out.mkdir(exist_ok=True)
    rng, rows = random.Random(1), [("path", "text", "speaker")]
    for index in range(CLIPS):
        [voice] = rng.choices(list(VOICES), list(VOICES.values()))
        [pool] = rng.choices(pools, [8, 8, 22, 22, 40])
        text = " ".join(rng.sample(pool, rng.choice([1, 1, 2]) if pool is common else 1))
        samples, rate = speak(voice, text, rng)
        # Resampling from a wrong rate moves pitch and formants together: another speaker.
        samples = soxr.resample(samples, rate * rng.uniform(0.88, 1.14), 16000)
        samples = np.pad(samples * 0.5 / np.abs(samples).max(), 2400)
        samples += np.random.default_rng(index).normal(0, 1e-4, len(samples))
        soundfile.write(out / f"{index}.flac", samples, 16000)
        rows.append((f"{index}.flac", text, ""))
    with (out / "all.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
