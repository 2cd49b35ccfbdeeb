from dataclasses import astuple

import numpy as np
import pytest

from ossicle.device import LINK_FAULTS
from ossicle.errors import DeviceError

DAMAGE = [kind for kind in LINK_FAULTS if kind != "reset"]


def play_through_faults(device, pcm, clean):
    """Returns the bad frames, lost bytes and retries."""
    losses = np.zeros(3, int)
    while device.pending_faults:
        decode = device.decode([pcm])
        assert (decode.checksum, decode.detections) == (clean.checksum, clean.detections)
        losses += astuple(decode.losses)
    return losses


@pytest.mark.parametrize("kind", DAMAGE)
def test_two_thousand_faults_of_each_kind_change_no_result(native, word, kind):
    clean = native.decode([word])
    native.inject_fault(kind, seed=1, count=2000)
    bad_frames, lost_bytes, retries = play_through_faults(native, word, clean)
    assert lost_bytes > 0
    assert (bad_frames > 0 and retries > 0) or kind == "noise"
    assert astuple(native.decode([word]).losses) == (0, 0, 0)


def test_the_dma_receiver_survives_every_kind(boot, word):
    device = boot()
    clean = device.decode([word])
    for seed in range(40):
        for kind in DAMAGE:
            device.inject_fault(kind, seed)
    device.inject_fault("reset")
    assert play_through_faults(device, word, clean).all()
    assert np.array_equal(device.decode([word]).cycles, clean.cycles)


def test_a_restart_in_mid_stream_fails_unless_the_audio_can_be_replayed(native, word):
    clean = native.decode([word])
    native.reset()
    native.feed(word[:3200])
    native.inject_fault("reset")
    with pytest.raises(DeviceError, match="restarted"):
        native.feed(word[3200:])
    native.inject_fault("reset")
    with pytest.raises(DeviceError, match="restarted"):
        native.decode(iter([word]))
    native.inject_fault("reset", count=2)
    assert native.decode([word]).checksum == clean.checksum


def test_noise_before_the_first_frame_is_skipped_and_counted(native, word):
    clean = native.decode([word])
    native.link.restart()
    native.link.send([b"\xa5boot loader 1.0\r\n\xa5\x05"])
    decode = native.decode([word])
    assert decode.checksum == clean.checksum
    assert decode.losses.lost_bytes == 20
