"""Thresholds fitted on network outputs whose costs are known."""

from dataclasses import dataclass, field

import numpy as np
import pytest
from keywords.matrices import matrix, said

from ossicle.keywords import spell
from ossicle.keywords.lexicon import SYMBOLS
from ossicle.keywords.thresholds import LONG_WORD, SHORT_WORD, Calibration
from ossicle.training.calibrate.commands import FALSE_PER_HOUR, fit_commands
from ossicle.training.calibrate.heard import Heard
from ossicle.training.calibrate.typed import fit_typed

COMMANDS = ["yes", "stop", "off"]
HOURS = 10


@dataclass(frozen=True)
class Outputs:
    symbols: tuple = SYMBOLS
    words: tuple = (*COMMANDS, SHORT_WORD, LONG_WORD)
    outputs: int = len(SYMBOLS) + 6
    flush_steps: int = 0
    notes: dict = field(default_factory=dict)


def heard(clips):
    """Each clip is its text, the command that it sounds like, and what that costs at weight 3."""
    matrices = []
    for _, command, cost in clips:
        phonemes = matrix(said(command))
        words = np.full((len(phonemes), 6), -30 * 256, np.int16)
        words[:, 0] = 0
        words[-17, 1 + COMMANDS.index(command)] = -256 * cost / 3
        matrices.append(np.hstack([phonemes, words]))
    return Heard(Outputs(), [text for text, *_ in clips], matrices)


def allowances(false):
    costs = np.random.default_rng(0).exponential(3, 200)
    lone = heard([(word, word, cost) for word in ("yes", "stop") for cost in costs])
    sentences = heard([("some other words", command, cost) for command, cost in false])
    sentences.hours = HOURS
    fit = fit_commands(Calibration(), COMMANDS, (), lone, sentences, heard([("", "yes", 29)]))
    return {word: fit.rule(spell(word), Outputs.words).allowance for word in COMMANDS}


def spread(command, count):
    return [(command, cost) for cost in np.linspace(8, 24, count)]


def test_a_candidate_has_the_cost_that_was_put_in():
    trial = Calibration(command_weight=3)
    found = heard([("a", "stop", 9), ("b", "yes", 3)]).candidates(COMMANDS, trial)
    assert [(COMMANDS[n], round(cost), text) for n, cost, text in found] == [
        ("yes", 3, "b"),
        ("stop", 9, "a"),
    ]


@pytest.mark.parametrize("count", [30, 60])
def test_false_accepts_stay_within_the_rate_and_use_most_of_it(count):
    false = spread("yes", count) + spread("stop", count)
    fit = allowances(false)
    per_hour = sum(cost <= fit[command] for command, cost in false) / HOURS
    assert FALSE_PER_HOUR / 2 < per_hour <= FALSE_PER_HOUR + 0.2


def test_the_command_that_fires_falsely_is_held_tighter():
    fit = allowances(spread("yes", 100) + spread("stop", 5))
    assert fit["yes"] + 1 < fit["stop"]


def test_a_command_with_no_recordings_gets_more_room():
    fit = allowances([each for command in COMMANDS for each in spread(command, 20)])
    assert fit["off"] > fit["yes"]


def test_one_stray_candidate_barely_moves_a_threshold():
    false = spread("yes", 40) + spread("stop", 40)
    before = allowances(false)
    after = allowances([*false, ("yes", before["yes"] - 0.5)])
    assert 0 <= before["yes"] - after["yes"] <= 1


def test_a_rate_that_cannot_be_kept_is_reported(caplog):
    allowances([("yes", 0)] * 50)
    assert "fire falsely 5.0 times an hour" in caplog.text


def test_one_clip_is_no_talk_before_the_next():
    trial = Calibration(command_weight=3, talk_cost=5)
    found = heard([("a", "stop", 27)] * 9 + [("b", "yes", 3)]).candidates(COMMANDS, trial)
    assert [(round(cost), text) for _, cost, text in found] == [(3, "b")]


def test_a_short_typed_word_stays_tight_though_no_sentence_fires_it():
    text = "bed door light window kitchen garden camera"
    fit = fit_typed(Calibration(), heard([(text, "yes", 29)] * 2))
    short, long = (
        fit.rule(spell(each), Outputs.words).allowance for each in ("bed", "camera door")
    )
    assert (short, long) == pytest.approx((3 + 2.4 * 3, 11 + 0.7 * 8))
