"""A model's accuracy on the test sets, at its default settings.

usage: python benchmarks/accuracy.py CORPUS MODEL [commands] [phrases] [decoders]
"""

import sys
from pathlib import Path

import numpy as np
from held_out import PHRASES, SNR_DB, noisy, read_speech

from ossicle import Conditions, Results, Settings, evaluate
from ossicle.keywords import DECODERS

IN_NOISE = f"snr_{SNR_DB}"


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


def decoders(corpus: Path, model: str) -> None:
    for decoder in DECODERS:
        settings = Settings(target="native", model=model, decoder=decoder)
        right = clips_right(evaluate(corpus / "commands-test", settings))
        per_hour = evaluate(read_speech(corpus), settings).accuracy.false_accepts_per_hour
        print(f"{decoder}: {right}; {per_hour:.2f} false accepts an hour")


if __name__ == "__main__":
    parts = {"commands": commands, "phrases": phrases, "decoders": decoders}
    for part in sys.argv[3:] or parts:
        parts[part](Path(sys.argv[1]), sys.argv[2])
