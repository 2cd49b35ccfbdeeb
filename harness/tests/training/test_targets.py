import numpy as np
import pytest
import torch

from ossicle import demo, read_audio
from ossicle.keywords.lexicon import SYMBOLS
from ossicle.model import load_float_model
from ossicle.model.forward import float_log_probs, step_inputs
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
        ([(10, 30, GO), (40, 60, CAT)], []),  # too short a pause to be sure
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


def test_the_network_that_trains_is_the_model_that_is_stored():
    model, pcm = load_float_model("small"), read_audio(demo.CORPUS / "yes/john.flac")
    inputs = torch.from_numpy(step_inputs(model, pcm) + model.feature_offset)
    logits = Network(model)(inputs[None])[0, :, : len(SYMBOLS)]
    expected = float_log_probs(Network(model).export(), pcm)[:, : len(SYMBOLS)]
    np.testing.assert_allclose(logits.log_softmax(1).detach(), expected, atol=1e-3)
