"""What fires, and when, on matrices that say exactly what was spoken."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from keywords.matrices import decode, heard, matrix, said

from ossicle.keywords import DECODERS, compile_keywords
from ossicle.keywords.lexicon import SYMBOLS

VERBS = "open close start stop find check clean lock warm show"
THINGS = "window garage kitchen heater music camera bedroom shower garden engine"
HUNDRED = [f"{verb} the {thing}" for verb in VERBS.split() for thing in THINGS.split()]

every_decoder = pytest.mark.parametrize("decoder", DECODERS)


@every_decoder
@pytest.mark.parametrize(
    ("text", "expected"),
    [("go", ["go"]), ("going", []), ("ago", []), ("goat", []), ("go, go", ["go", "go"])],
)
def test_a_word_fires_once_and_only_whole(text, expected, decoder):
    assert heard(["go"], text, decoder=decoder) == expected


@every_decoder
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("turn on", ["turn on"]),
        ("turn on the light", ["turn on the light"]),
        ("the light", ["the light"]),
        ("turn on, turn on the light", ["turn on", "turn on the light"]),
        ("turn on the shower", ["turn on"]),
    ],
)
def test_a_phrase_inside_another_gives_itself_alone(text, expected, decoder):
    assert heard(["turn on", "turn on the light", "the light"], text, decoder=decoder) == expected


@every_decoder
def test_a_wake_phrase_fires_amid_speech(decoder):
    keywords = ["computer", "turn on the light"]
    assert heard(keywords, "well computer turn on the light now", decoder=decoder) == keywords


def test_a_long_pause_breaks_a_phrase():
    assert decode(["smart mirror"], matrix(said("smart, mirror", pause=8)))[0] == ["smart mirror"]
    assert decode(["smart mirror"], matrix(said("smart, mirror", pause=100)))[0] == []


def test_a_long_phrase_may_be_a_little_unclear_throughout():
    phrase = "set the living room thermostat to twenty two degrees"
    rows = matrix(said(phrase))
    rows[:, 0] = 0
    rows[:, 2:] -= 256 + 200
    assert decode([phrase], rows)[0] == [phrase]


def test_every_pronunciation_counts():
    for sounds in "T AH M EY T OW |", "T AH M AA T OW |":
        _, found, _ = decode(["tomato"], matrix([*sounds.split(), "-"]))
        assert found["margin"].tolist() == [256]
    assert decode(["off"], matrix(["AA", "F", "|"]))[1]["margin"].tolist() == [256]


def test_a_detection_spans_its_sounds_and_comes_two_steps_later():
    _, found, steps = decode(["stop"], matrix(said("stop")))
    assert (found["start"][0], found["end"][0], steps[0]) == (5, 13, 15)


@given(st.lists(st.sampled_from(HUNDRED), min_size=1, max_size=4))
def test_a_hundred_phrases_are_told_apart(phrases):
    assert heard(HUNDRED, ", ".join(phrases)) == phrases


def test_phrases_share_their_beginnings():
    model = SimpleNamespace(symbols=SYMBOLS, words=(), notes={})
    together = compile_keywords(HUNDRED, model).memory_bytes
    apart = sum(compile_keywords([phrase], model).memory_bytes - 52 for phrase in HUNDRED)
    assert together < 0.6 * apart


def test_sensitivity_moves_the_threshold_for_all_or_for_one():
    rows = matrix(said("window"))
    rows[7, SYMBOLS.index("IH")], rows[7, 0] = -4 * 256, 0
    _, found, _ = decode(["window"], rows)
    needed = 0.5 - found["margin"][0] / 512
    assert 0.1 < needed < 0.5
    assert decode(["window"], rows, sensitivity=needed)[0] == ["window"]
    assert decode(["window"], rows, sensitivity=needed - 0.002)[0] == []
    assert decode(["window @0.05"], rows, sensitivity=1)[0] == []
    assert decode(["window @0.5"], rows, sensitivity=0)[0] == ["window"]
    near = decode(["window"], rows, sensitivity=0, near_misses=True)[1]
    assert near["accepted"].tolist() == [False]


@pytest.mark.parametrize(
    ("keyword", "output", "fires"),
    [
        ("go", "go", True),
        ("go", "none", False),
        ("cat", "<short>", True),
        ("cat", "none", False),
        ("computer", "none", True),
    ],
)
def test_a_short_keyword_needs_its_word_output(keyword, output, fires):
    words = ("go", "<short>", "<long>")
    rows = matrix(said(keyword))
    outputs = np.full((len(rows), 1 + len(words)), -15 * 256, np.int16)
    outputs[:, 0] = 0
    outputs[-14] = np.where(np.array(["none", *words]) == output, 0, -15 * 256)
    model = SimpleNamespace(symbols=SYMBOLS, words=words, notes={})
    assert decode([keyword], np.hstack([rows, outputs]), model)[0] == [keyword] * fires
