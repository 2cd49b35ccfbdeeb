import numpy as np
import pytest
import torch

from ossicle import demo, read_audio
from ossicle.keywords.lexicon import SYMBOLS
from ossicle.model import load_float_model
from ossicle.model.forward import float_log_probs, step_inputs
from ossicle.training.loss import word_loss
from ossicle.training.network import Network
from ossicle.training.targets import Labeller

WORDS = ("go", "<short>", "<long>")
GO, CAT, ON = (tuple(map(SYMBOLS.index, s.split())) for s in ("G OW", "K AE T", "AA N"))


@pytest.mark.parametrize(
    ("row", "lone"),
    [
        ([(10, 30, GO)], [[19, 1]]),
        ([(10, 30, GO), (54, 74, CAT)], [[19, 1], [41, 2]]),
        ([(10, 30, GO), (30, 50, ON)], [[29, 3]]),
        ([(10, 30, GO), (40, 60, CAT)], [[34, 3]]),  # one phrase, with a catch in it
        ([(10, 30, GO), (46, 66, CAT)], [[19, 1]]),  # too short a pause to be sure of the second
        ([(at, at + 20, GO) for at in range(0, 200, 20)], []),
    ],
)
def test_only_words_between_pauses_are_lone(row, lone):
    assert Labeller(WORDS, 4)([row], 128).lone_words.tolist() == lone


def test_a_words_sounds_are_due_after_the_delay():
    targets = Labeller(WORDS, 4)([[], [(10, 30, GO)]], 128)
    assert targets.stretches.tolist() == [[128 + 8, 12]]
    assert [SYMBOLS[index] for index in targets.symbols] == ["G", "OW", "|"]
    assert (~targets.blank).nonzero().flatten().tolist() == list(range(136, 148))


def pushes(targets, word_logits, mislabelled=0.0):
    """How hard the loss pushes each word output down, at the step when a word at 30 is due."""
    logits = torch.zeros(1, 128, len(SYMBOLS) + 4)
    logits[0, :, len(SYMBOLS)] = 20
    logits[0, 19, len(SYMBOLS) :] = torch.tensor(word_logits)
    word_loss(logits.requires_grad_(), targets, mislabelled).backward()
    return 128 * logits.grad[0, 19, len(SYMBOLS) :]


def test_a_closed_corpus_hardly_trains_against_a_command_that_it_lacks():
    label, cat, torn = Labeller(WORDS, 4), [[(10, 30, CAT)]], [-9.0, 0.0, 0.0, -9.0]
    assert pushes(label(cat, 128), torn)[1] > 0.5
    assert 0 < pushes(label(cat, 128, [(0, 30, [1])]), torn)[1] < 0.01


def test_an_unbelievable_word_is_hardly_asked_for_but_a_wrong_one_is_always_opposed():
    targets = Labeller(WORDS, 4)([[(10, 30, CAT)]], 128)
    torn, nothing, wrong = [0.0, -9.0, 0.0, -9.0], [9.0, -9.0, 0.0, -9.0], [-9.0, 9.0, 0.0, -9.0]
    assert pushes(targets, torn, 0.02)[2] < 0.9 * pushes(targets, torn)[2] < 0
    assert 0.01 * pushes(targets, nothing)[2] < pushes(targets, nothing, 0.02)[2] < 0
    assert pushes(targets, wrong, 0.02)[1] > 0.99


def test_the_network_that_trains_is_the_model_that_is_stored():
    model, pcm = load_float_model("small"), read_audio(demo.CORPUS / "yes/john.flac")
    inputs = torch.from_numpy(step_inputs(model, pcm) + model.feature_offset)
    logits = Network(model)(inputs[None])[0, :, : len(SYMBOLS)]
    expected = float_log_probs(Network(model).export(), pcm)[:, : len(SYMBOLS)]
    np.testing.assert_allclose(logits.log_softmax(1).detach(), expected, atol=1e-3)
