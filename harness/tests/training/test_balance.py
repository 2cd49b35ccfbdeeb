import numpy as np

from ossicle import demo, read_audio
from ossicle.engine import log_probs
from ossicle.model import load_float_model, quantise
from ossicle.model.forward import float_log_probs
from ossicle.training.balance import balanced

PCM = np.concatenate([read_audio(file) for file in sorted(demo.CORPUS.glob("*/john.flac"))])


def test_float_stays_the_same_and_eight_bits_come_closer():
    before = load_float_model("small-2")
    after, exact = balanced(before), np.exp(float_log_probs(before, PCM))
    np.testing.assert_allclose(np.exp(float_log_probs(after, PCM)), exact, atol=1e-3)
    was, now = (
        np.abs(np.exp(log_probs(quantise(model), PCM) / 256) - exact).mean()
        for model in (before, after)
    )
    assert now < 0.8 * was


def test_shared_matrices_stay_shared():
    model = load_float_model("large")
    assert quantise(balanced(model)).blob == quantise(model).blob
