"""PocketSphinx's keyword search on the phrases, clean and in the noise that Ossicle gets.

usage: python benchmarks/pocketsphinx_peer.py CORPUS

Each phrase is given its best threshold: the loosest with at most one false accept in test-clean.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pocketsphinx
from held_out import PHRASES, SNR_DB, noisy, read_speech

from ossicle.corpus import Clip, read_corpus
from ossicle.evaluation.playing.take import Task
from ossicle.keywords import contains_sound

LOOSEST = "1e-40"  # every candidate is reported with its score, and is judged here


def main(corpus: Path) -> None:
    with tempfile.NamedTemporaryFile("w") as listing:
        print(*(f"{phrase} /{LOOSEST}/" for phrase in PHRASES), sep="\n", file=listing, flush=True)
        decoder = pocketsphinx.Decoder(kws=listing.name, loglevel="FATAL")
    source = noisy(corpus).source(None)

    def best_scores(clip: Clip, snr_db: float | None = None) -> dict[str, float]:
        pcm = np.concatenate(list(source.blocks(Task(clip.name, snr_db=snr_db))))
        decoder.start_utt()
        decoder.process_raw(pcm.tobytes(), full_utt=True)
        decoder.end_utt()
        found = [(segment.word.strip(), segment.prob) for segment in decoder.seg() or ()]
        return {p: max((score for word, score in found if word == p), default=0) for p in PHRASES}

    speech = [(clip.text, best_scores(clip)) for clip in read_corpus(read_speech(corpus))]
    for phrase in PHRASES:
        false = sorted(
            scores[phrase] for text, scores in speech if not contains_sound(text, phrase)
        )
        clips = read_corpus(corpus / "phrases" / phrase, PHRASES.__contains__)
        clean, in_noise = (
            np.mean([best_scores(clip, snr_db)[phrase] <= false[-2] for clip in clips])
            for snr_db in (None, SNR_DB)
        )
        print(f"{phrase}: {clean:.1%} missed, {in_noise:.1%} in noise, above {false[-2]:.3g}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
