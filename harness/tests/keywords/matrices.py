"""Phoneme matrices made by hand, and the firmware's decoder run on them."""

from types import SimpleNamespace

import numpy as np

from ossicle.keywords import compile_keywords
from ossicle.keywords.lexicon import SYMBOLS, pronunciations
from ossicle.keywords.replay import Replay

MODEL = SimpleNamespace(symbols=SYMBOLS, words=(), notes={})


def said(text, pause=20):
    """One symbol a step, with a blank after each. A comma is a pause."""
    steps = ["-"] * 5
    for word in text.split():
        for sound in (*pronunciations(word.rstrip(","))[0], "|"):
            steps += [sound, "-"]
        steps += ["-"] * pause * word.endswith(",")
    return steps + ["-"] * 15


def matrix(steps):
    rows = np.full((len(steps), len(SYMBOLS)), -12 * 256, np.int16)
    rows[np.arange(len(steps)), [SYMBOLS.index(step) for step in steps]] = 0
    return rows


def decode(keywords, rows, model=MODEL, **options):
    compiled = compile_keywords(keywords, model, **options)
    found, steps = Replay(compiled, rows.shape[1])(rows)
    return [compiled.names[index] for index in found["keyword"]], found, steps


def heard(keywords, text, **options):
    return decode(keywords, matrix(said(text)), **options)[0]
