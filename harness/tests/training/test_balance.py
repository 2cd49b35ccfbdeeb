import numpy as np
import pytest
from engine.made import any_shape

from ossicle import demo, read_audio
from ossicle.engine import log_probs
from ossicle.model import load_float_model, quantise
from ossicle.model.forward import float_log_probs
from ossicle.training.balance import balanced
from ossicle.training.compress.sharing import tie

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


def test_shared_matrices_are_rescaled_together_and_stay_shared():
    before = load_float_model("large-3")
    after = balanced(before)
    exact, found = (np.exp(float_log_probs(model, PCM)) for model in (before, after))
    np.testing.assert_allclose(found, exact, atol=1e-3)
    assert not np.allclose(after.layers[3].weight, before.layers[3].weight)
    assert len(quantise(after).blob) == len(quantise(before).blob)


@pytest.mark.parametrize("seed", range(20))
def test_any_shape_gives_what_it_gave(seed):
    model = any_shape(seed)
    exact = float_log_probs(model, PCM[:16000])
    np.testing.assert_allclose(float_log_probs(balanced(model), PCM[:16000]), exact, atol=2e-3)


@pytest.mark.parametrize("group", [[4, 10], [3, 9], [6, 15, 18]])
def test_so_does_a_model_with_any_layers_shared(group):
    model = tie(load_float_model("small"), [group])
    exact, found = (np.exp(float_log_probs(m, PCM[:32000])) for m in (model, balanced(model)))
    np.testing.assert_allclose(found, exact, atol=1e-3)
