"""What fires, and when, on matrices that say exactly what was spoken."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from keywords.matrices import MODEL, decode, heard, matrix, said

from ossicle.keywords import DECODERS, compile_keywords, spell
from ossicle.keywords.lexicon import SYMBOLS
from ossicle.keywords.thresholds import Calibration

VERBS = "open close start stop find check clean lock warm show"
THINGS = "window garage kitchen heater music camera bedroom shower garden engine"
HUNDRED = [f"{verb} the {thing}" for verb in VERBS.split() for thing in THINGS.split()]
SENTENCE = "she had written three letters before breakfast"
WORDS = ("go", "<short>", "<long>")

every_decoder = pytest.mark.parametrize("decoder", DECODERS)


def with_words(**calibration):
    return SimpleNamespace(symbols=SYMBOLS, words=WORDS, notes={"calibration": calibration})


def lone(text, output, **options):
    """With the word output that follows it."""
    rows = matrix(said(text, **options))
    outputs = np.full((len(rows), 1 + len(WORDS)), -15 * 256, np.int16)
    outputs[:, 0] = 0
    outputs[-17] = np.where(np.array(["none", *WORDS]) == output, 0, -15 * 256)
    return np.hstack([rows, outputs])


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


def test_curved_costs_forgive_many_small_doubts_and_not_a_few_large_ones():
    model = SimpleNamespace(symbols=SYMBOLS, words=(), notes={"calibration": {"curved": True}})
    unclear, other = matrix(said("open the window")), matrix(said("open the widow"))
    unclear[:, 0] = 0
    unclear[:, 2:] -= 3 * 256
    for rows, sign in (unclear, 1), (other, -1):
        plain, curved = (
            decode(["open the window"], rows, each, near_misses=True)[1]["margin"][0]
            for each in (MODEL, model)
        )
        assert sign * (curved - plain) > 50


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
    assert decode([keyword], lone(keyword, output), with_words())[0] == [keyword] * fires


def test_a_phrase_may_end_in_a_command_after_a_pause():
    _, found, _ = decode(["let go"], lone("let, go", "go", pause=10), with_words())
    _, joined, _ = decode(["let go"], lone("let go", "<long>"), with_words())
    assert found["margin"].tolist() == joined["margin"].tolist() != []


def talk(text, quiet_steps=0):
    return np.vstack([lone(text, "none"), *[lone("", "none")[:1]] * quiet_steps])


def last_cost(keyword, output, *before, talk_cost=5):
    """In nats, of a keyword that is said clearly."""
    model = with_words(talk_cost=talk_cost)
    rows = np.vstack([*before, lone(keyword, output)])
    allowance = Calibration.of(model.notes).rule(spell(keyword), WORDS).allowance
    return allowance * (1 - decode([keyword], rows, model, near_misses=True)[1]["margin"][-1] / 256)


@pytest.mark.parametrize("shift", range(4))
@pytest.mark.parametrize(("keyword", "output"), [("go", "go"), ("cat", "<short>")])
def test_talk_before_a_short_keyword_costs_until_it_is_forgotten(keyword, output, shift):
    def after(*before):
        return last_cost(keyword, output, talk("", shift), *before)

    assert after() == after(talk("oh")) == after(talk(SENTENCE, 80)) == 0
    assert 0 < after(talk("window")) < 4
    assert after(talk(SENTENCE)) == after(talk(SENTENCE, 30)) == pytest.approx(5, abs=0.1)


def test_keywords_are_no_talk_to_each_other():
    assert last_cost("go", "go", *[lone("go", "go")] * 8) == 0
    assert last_cost("go", "go", *[lone("no", "<short>")] * 8) > 0


def test_talk_costs_nothing_for_a_long_keyword_or_a_model_fitted_without_it():
    assert last_cost("computer", "<long>", talk(SENTENCE)) == 0
    assert last_cost("go", "go", talk(SENTENCE), talk_cost=0) == 0
