"""A model's accuracy on the test sets, at its default settings.

usage: python benchmarks/accuracy.py CORPUS MODEL [commands] [talk] [phrases] [rivals] [decoders]
"""

import itertools
import sys
from pathlib import Path

import numpy as np
from held_out import PHRASES, SNR_DB, noisy, read_speech

from ossicle import Conditions, Results, Settings, evaluate, open_device, read_audio
from ossicle.audio import SAMPLE_RATE
from ossicle.corpus import read_corpus
from ossicle.keywords import DECODERS, DEFAULT_KEYWORDS

IN_NOISE = f"snr_{SNR_DB}"
TALK_S, PAUSE_S = 3, 0.5
OTHER_SPEECH = ("librispeech/dev-other", "common-voice/all.csv")  # mostly trained on
RIVAL_ENDINGS = "window kitchen music garden camera door light fan time lock"


def clips_right(results: Results) -> str:
    trained = [clip.right for clip in results.clips if clip.text not in ("on", "off")]
    return f"{results.accuracy.clip_accuracy:.2%}, and {np.mean(trained):.2%} without on and off"


def commands(corpus: Path, model: str) -> None:
    settings = Settings(target="native", model=model)
    harder = Conditions(noise=noisy(corpus).noise, snr_db=[SNR_DB], gain_db=[-30])
    results = evaluate(corpus / "commands-test", settings, conditions=harder)
    print("clips right:", clips_right(results))
    print("misses:", *(f"{word} {rates.miss_rate:.1%}" for word, rates in results.keywords.items()))
    for name, condition in results.conditions.items():
        print(f"clips right at {name}: {condition.accuracy.clip_accuracy:.2%}")
    print("look-ahead:", results.latency.look_ahead)
    speech = evaluate(read_speech(corpus), settings).accuracy
    print(f"false accepts: {speech.false_accepts}, or {speech.false_accepts_per_hour:.2f} an hour")


def talk(corpus: Path, model: str) -> None:
    """Each command clip follows the end of a sentence."""
    settings, right = Settings(target="native", model=model), []
    sentences = itertools.cycle(read_corpus(read_speech(corpus)))
    with open_device(settings) as device:
        for clip in read_corpus(corpus / "commands-test"):
            before = read_audio(next(sentences).path)[-TALK_S * SAMPLE_RATE :]
            said = np.pad(read_audio(clip.path), (int(PAUSE_S * SAMPLE_RATE), 0))
            found = device.decode([np.concatenate([before, said])]).detections
            heard = [each.keyword for each in found if each.end_s > len(before) / SAMPLE_RATE]
            right.append(heard == [clip.text] * (clip.text in DEFAULT_KEYWORDS))
    print(f"clips right after talk: {np.mean(right):.2%}")
    for name in OTHER_SPEECH:
        per_hour = evaluate(corpus / name, settings).accuracy.false_accepts_per_hour
        print(f"false accepts in {name}: {per_hour:.1f} an hour")


def phrases(corpus: Path, model: str) -> None:
    for phrase in PHRASES:
        settings = Settings(target="native", model=model, keywords=(phrase,))
        said = evaluate(corpus / "phrases" / phrase, settings, conditions=noisy(corpus))
        unsaid = evaluate(read_speech(corpus), settings)
        limit = max(p.sensitivity for p in unsaid.det if (p.false_accepts_per_hour or 0) <= 0.2)
        loosest = Settings(target="native", model=model, keywords=(phrase,), sensitivity=limit)
        at_limit = evaluate(corpus / "phrases" / phrase, loosest, conditions=noisy(corpus))
        print(f"{phrase}: {unsaid.accuracy.false_accepts} false accepts, {misses(said)}")
        print(f"  at the highest sensitivity with one false accept, {limit}: {misses(at_limit)}")
        print("  look-ahead:", said.latency.look_ahead)


def misses(results: Results) -> str:
    in_noise = results.conditions[IN_NOISE].accuracy
    return f"{results.accuracy.miss_rate:.1%} missed, {in_noise.miss_rate:.1%} in noise"


def rivals(corpus: Path, model: str) -> None:
    """How often a phrase fires a keyword, listed alone, that has another last word."""
    for phrase in PHRASES[1:]:
        clips = list(map(read_audio, sorted((corpus / "phrases" / phrase).iterdir())))
        fired = []
        for ending in RIVAL_ENDINGS.split():
            keywords = (f"{phrase.split()[0]} {ending}",)
            with open_device(Settings(target="native", model=model, keywords=keywords)) as device:
                fired += [bool(device.decode([pcm]).detections) for pcm in clips]
        print(f"{phrase}: fires a rival {np.mean(fired):.1%} of the time")


def decoders(corpus: Path, model: str) -> None:
    for decoder in DECODERS:
        settings = Settings(target="native", model=model, decoder=decoder)
        right = clips_right(evaluate(corpus / "commands-test", settings))
        per_hour = evaluate(read_speech(corpus), settings).accuracy.false_accepts_per_hour
        print(f"{decoder}: {right}; {per_hour:.2f} false accepts an hour")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (commands, talk, phrases, rivals, decoders)}
    for part in sys.argv[3:] or parts:
        parts[part](Path(sys.argv[1]), sys.argv[2])
