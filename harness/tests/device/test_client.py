import struct

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ossicle.audio import read_audio
from ossicle.demo import PHRASES
from ossicle.device import Settings, open_device, protocol
from ossicle.device.channel import Channel
from ossicle.engine import log_probs
from ossicle.errors import InputError

shared_device = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def test_a_word_is_heard_and_its_trace_is_the_engines_output(native, word):
    decode = native.decode([word], trace=True)
    [heard] = decode.detections
    assert heard.keyword == "yes"
    assert 0 <= heard.start_s < heard.end_s <= heard.emitted_s
    assert np.array_equal(decode.trace.log_probs_q8, log_probs(native.model, word))
    assert decode.trace.layer_q.shape == (decode.steps, len(native.model.layers) + 1)
    assert decode.instructions is decode.cycles is decode.stack_bytes is None


@shared_device
@given(cuts=st.lists(st.integers(0, 16000), max_size=8))
def test_the_sizes_of_blocks_do_not_matter(native, word, cuts):
    whole = native.decode([word])
    native.reset()
    heard = [found for block in np.split(word, sorted(cuts)) for found in native.feed(block)]
    assert tuple(heard + native.flush()) == whole.detections
    assert native.result().checksum == whole.checksum


def test_a_result_can_start_at_a_step(native, word):
    whole = native.decode([word], trace=True)
    after = whole.detections[0].step + 1
    assert native.result(after).detections == ()
    assert np.array_equal(native.result(after).trace.log_probs_q8, whole.trace.log_probs_q8[after:])


def test_no_audio_is_a_flush_alone(native):
    decode = native.decode([])
    assert (decode.seconds, decode.steps, decode.detections) == (0, native.model.flush_steps, ())


def test_audio_after_a_flush_or_of_another_type_is_refused(native, word):
    with pytest.raises(InputError, match="int16"):
        native.feed(word / 32768)
    native.flush()
    with pytest.raises(InputError, match="reset"):
        native.feed(word)


def test_keywords_change_on_the_running_firmware(native, word):
    native.set_keywords(["open the window"])
    assert native.decode([word]).detections == ()
    native.set_keywords(["YES"])
    assert [found.keyword for found in native.decode([word]).detections] == ["YES"]


def test_refused_keywords_or_speaker_leave_the_old_ones(word, tmp_path):
    (profile := tmp_path / "profile").write_bytes(b"not a profile")
    phrases = [folder.name.replace("_", " ") for folder in PHRASES.iterdir()]
    with open_device(Settings(target="native", keywords=["yes"], pool_bytes=400)) as device:
        with pytest.raises(InputError, match="the firmware has 400"):
            device.set_keywords([*phrases, "turn on the kitchen lights"])
        with pytest.raises(InputError, match="profile"):
            device.set_speaker(profile)
        assert device.settings.keywords == ("yes",)
        assert len(device.decode([word]).detections) == 1


def test_the_pool_grows_to_hold_the_first_keywords():
    verbs = "open close start stop find show lock clean check dim".split()  # noqa: SIM905
    things = "window garage kitchen camera garden bedroom heater radio basement door".split()  # noqa: SIM905
    keywords = [f"{verb} the {thing}" for verb in verbs for thing in things]
    pcm = read_audio(next(PHRASES.glob("open*window/*.flac")))
    with open_device(Settings(target="native", keywords=keywords)) as device:
        assert [found.keyword for found in device.decode([pcm]).detections] == ["open the window"]


def test_times_stay_right_when_the_sequence_number_wraps(native, word):
    first = native.decode([word]).detections[0]
    native._channel._sequence = 2**16 - 12
    native.disconnect()
    assert native.decode([word]).detections == (first,)


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ((0x7F, b""), "does not know"),
        ((protocol.AUDIO, b"odd"), "length"),
        ((protocol.RESET, b""), "length"),
        ((protocol.LOAD, struct.pack("<I", 2**32 - 2) + b"past the end"), "memory"),
        ((protocol.CONFIGURE, struct.pack("<2I", 2**32 - 1, 8)), "memory"),
    ],
)
def test_the_firmware_refuses_a_bad_request(native, request_, reason):
    kind, payload = native._channel.call([request_])[0]
    assert kind == protocol.REFUSED
    assert reason in protocol.refusal_reason(payload)


def test_a_new_host_must_configure_before_it_plays(native):
    replies = Channel(native.link).call([(protocol.HELLO, b""), (protocol.AUDIO, bytes(1280))])
    assert [kind for kind, _ in replies] == [protocol.IDENTITY, protocol.REFUSED]


@given(
    payloads=st.lists(st.binary(max_size=protocol.MAX_REPLY_BYTES), max_size=4),
    noise=st.binary(max_size=20),
    cut=st.integers(0, 600),
)
def test_frames_carry_any_bytes_past_noise(payloads, noise, cut):
    messages = [(protocol.STEP, payload) for payload in payloads]
    data, parser = noise + b"".join(protocol.encode(messages, 65534)), protocol.ReplyParser()
    assert [reply for _, reply in parser.feed(data[:cut]) + parser.feed(data[cut:])] == messages


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"target": "spike"}, "unknown target"),
        ({"board": "microbit"}, "microbit runs on qemu"),
        ({"target": "native", "toolchain": "gcc"}, "native"),
        ({"target": "qemu", "port": "loop://"}, "not both"),
        ({"target": "qemu", "uart": "uart0"}, "only for the renode"),
        ({"sensitivity": float("nan")}, "sensitivity"),
        ({"pool_bytes": 0}, "pool_bytes"),
        ({"elf": "missing.elf"}, "missing.elf"),
    ],
)
def test_settings_are_checked(changes, cause):
    with pytest.raises(InputError, match=cause):
        Settings(**changes)
