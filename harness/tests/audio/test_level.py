import numpy as np
import pytest

from ossicle.audio.level import active_power, speech_end_s


def bursts(*spans, floor=3.0, offset=0):
    samples = np.random.default_rng(1).normal(offset, floor, 32000)
    for start_s, end_s, amplitude in spans:
        at = np.arange(round(start_s * 16000), round(end_s * 16000))
        samples[at] += amplitude * np.sin(at * 2 * np.pi / 16)
    return samples.astype(np.int16)


def test_the_level_leaves_out_pauses_and_dc():
    assert active_power([bursts((0.5, 0.7, 1000), offset=9000)]) == pytest.approx(5e5, rel=0.01)
    assert active_power([]) == active_power([np.full(999, 7, np.int16)]) == 0


def test_a_word_goes_on_over_a_closure_but_not_to_a_later_sound():
    word, release, click = (0.3, 0.6, 8000), (0.7, 0.75, 500), (1.5, 1.52, 2000)
    assert speech_end_s(bursts(word, release, click)) == pytest.approx(0.75)


def test_a_word_in_noise_has_no_clear_end():
    assert speech_end_s(bursts((0.3, 0.6, 8000), floor=1000)) is None
    assert speech_end_s(np.empty(0, np.int16)) is None
