"""Where each phoneme of a transcript lies in its recording, by PocketSphinx's forced alignment."""

import functools

import numpy as np
import pocketsphinx
from numpy.typing import NDArray

from ossicle.audio import Pcm
from ossicle.keywords.lexicon import SYMBOLS, pronunciations
from ossicle.keywords.text import spoken_words

# Columns of an alignment, which has one row for each phoneme. Times are in 20 ms frames.
SYMBOL, START, END, ENDS_WORD = range(4)
Alignment = NDArray[np.int32]

_SYMBOL_INDEX = {symbol: index for index, symbol in enumerate(SYMBOLS)}


@functools.cache
def _decoder() -> pocketsphinx.Decoder:
    # Scoring every second 10 ms frame, against two densities, is twice as fast and fine enough.
    return pocketsphinx.Decoder(lm=None, bestpath=False, loglevel="FATAL", ds=2, topn=2)


def _run(decoder: pocketsphinx.Decoder, pcm: Pcm) -> None:
    decoder.start_utt()
    decoder.process_raw(pcm.tobytes(), full_utt=True)
    decoder.end_utt()


def align(pcm: Pcm, text: str) -> Alignment | None:
    """None if the transcript cannot be fitted to the audio."""
    decoder, words = _decoder(), spoken_words(text)
    if not len(pcm) or not all(pronunciations(word) for word in words):
        return None
    for word in words:
        if decoder.lookup_word(word) is None:
            decoder.add_word(word, " ".join(pronunciations(word)[0]), update=False)
    decoder.reinit_feat()  # or its noise estimate would carry over from the last recording
    try:
        decoder.set_align_text(" ".join(words))
        _run(decoder, pcm)
        decoder.set_alignment()
        _run(decoder, pcm)
    except RuntimeError:
        return None
    rows = []
    for word in decoder.get_alignment():
        phones = [
            [_SYMBOL_INDEX[phone.name], phone.start + 2, phone.start + phone.duration + 2, 0]
            for phone in word
            if phone.name in _SYMBOL_INDEX
        ]
        if phones:
            phones[-1][ENDS_WORD] = 1
        rows += phones
    if sum(row[ENDS_WORD] for row in rows) != len(words):
        return None
    alignment = np.array(rows, np.int32).reshape(-1, 4)
    alignment[:, START : END + 1] //= 2
    return alignment
