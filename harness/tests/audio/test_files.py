import os
import struct
import threading

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from ossicle.audio import audio_seconds, read_audio, read_blocks
from ossicle.audio.live import live_blocks
from ossicle.errors import InputError


def tones(rate, seconds=0.5):
    time = np.arange(round(rate * seconds)) / rate
    return 0.3 * np.sin(2 * np.pi * 440 * time) + 0.2 * np.sin(2 * np.pi * 2500 * time)


CLEAN = np.rint(32768 * tones(16000)).astype(np.int16)


def snr_db(pcm):
    middle = slice(800, 7200)  # clear of a resampler's edges
    error = pcm[middle] - CLEAN[middle].astype(float)
    return 10 * np.log10(np.mean(CLEAN[middle].astype(float) ** 2) / (np.mean(error**2) + 1e-9))


def wav(riff_length, data_length, body, before=b""):
    form = struct.pack("<4sIHHIIHH", b"fmt ", 16, 1, 1, 16000, 32000, 2, 16)
    head = struct.pack("<4sI4s", b"RIFF", riff_length, b"WAVE") + form + before
    return head + struct.pack("<4sI", b"data", data_length) + body


@pytest.fixture
def pipe(tmp_path):
    def fill(content):
        path = tmp_path / "pipe"
        os.mkfifo(path)
        threading.Thread(target=path.write_bytes, args=[content], daemon=True).start()
        return path

    return fill


@pytest.mark.parametrize(
    ("form", "subtype", "least_db"),
    [
        *[("WAV", subtype, 80) for subtype in ("PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE")],
        *[("WAV", subtype, 33) for subtype in ("PCM_U8", "ULAW", "ALAW")],
        *[(form, "PCM_24", 80) for form in ("WAVEX", "RF64", "FLAC", "AIFF", "CAF")],
        ("OGG", "VORBIS", 20),
        ("OGG", "OPUS", 15),
        ("MP3", "MPEG_LAYER_III", 20),
    ],
)
def test_every_format_gives_the_samples_whatever_its_name(tmp_path, form, subtype, least_db):
    path = tmp_path / "Täke 1.RAW"
    with path.open("wb") as file:
        soundfile.write(file.fileno(), tones(16000), 16000, subtype, format=form, closefd=False)
    pcm = read_audio(path)
    assert len(pcm) == len(CLEAN)
    assert snr_db(pcm) > least_db


@pytest.mark.parametrize("rate", [8000, 11025, 22050, 44100, 48000, 192000])
def test_any_rate_is_resampled_alike_in_blocks_of_any_size(tmp_path, rate):
    soundfile.write(tmp_path / "a.wav", tones(rate), rate, "FLOAT")
    pcm = read_audio(tmp_path / "a.wav")
    assert abs(len(pcm) - len(CLEAN)) <= 1
    assert snr_db(pcm) > 60
    in_steps = np.concatenate(list(read_blocks(tmp_path / "a.wav", block_seconds=0.04)))
    assert np.array_equal(in_steps, pcm)


def test_channels_are_averaged_unless_one_is_picked(tmp_path):
    path = tmp_path / "a.wav"
    soundfile.write(path, np.stack([0 * CLEAN, CLEAN // 2 * 2], axis=1), 16000)
    assert np.array_equal(read_audio(path), CLEAN // 2)
    assert np.array_equal(read_audio(path, channel=2), CLEAN // 2 * 2)
    with pytest.raises(InputError, match="has no channel 3"):
        read_audio(path, channel=3)


@pytest.mark.parametrize(
    "lengths", [(0, 0), (36, 0), (2**32 - 1, 0), (2**32 - 1, 2**32 - 1), (2**31 + 36, 2**31)]
)
def test_a_streamed_length_loses_no_audio(tmp_path, pipe, lengths):
    content = wav(*lengths, CLEAN.tobytes(), before=b"LIST\4\0\0\0INFO")
    (tmp_path / "a.wav").write_bytes(content)
    assert np.array_equal(read_audio(tmp_path / "a.wav"), CLEAN)
    assert audio_seconds(tmp_path / "a.wav") == 0.5
    assert np.array_equal(np.concatenate(list(live_blocks(pipe(content)))), CLEAN)


def test_tags_after_an_empty_recording_are_not_audio(tmp_path):
    (tmp_path / "a.wav").write_bytes(wav(60, 0, b"LIST\x10\0\0\0INFOISFT\4\0\0\0abc\0"))
    assert len(read_audio(tmp_path / "a.wav")) == 0


@pytest.mark.parametrize("samples", [0, 1, 7])
@pytest.mark.parametrize("rate", [16000, 48000])
def test_few_samples_or_none_are_fine(tmp_path, samples, rate):
    soundfile.write(tmp_path / "a.wav", np.ones(samples, np.int16), rate)
    assert len(read_audio(tmp_path / "a.wav")) == round(samples * 16000 / rate)


def test_bare_samples_need_their_rate(pipe, tmp_path):
    (tmp_path / "a.pcm").write_bytes(CLEAN.tobytes())
    assert np.array_equal(
        np.concatenate(list(read_blocks(tmp_path / "a.pcm", raw_hz=16000))), CLEAN
    )
    with pytest.raises(InputError, match="--raw HZ"):
        list(live_blocks(pipe(CLEAN.tobytes())))


def test_any_part_is_that_slice_of_the_whole(tmp_path):
    soundfile.write(tmp_path / "a.flac", CLEAN, 16000)

    @given(st.integers(0, len(CLEAN)), st.integers(0, len(CLEAN)))
    def check(a, b):
        first, last = sorted([a, b])
        part = read_audio(tmp_path / "a.flac", start=first / 16000, end=last / 16000)
        assert np.array_equal(part, CLEAN[first:last])

    check()
    with pytest.raises(InputError, match="no audio at 500 s; start and end are in seconds"):
        read_audio(tmp_path / "a.flac", end=500)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "not readable"), (b"\0\0\0\x20ftypM4A " + bytes(99), "ffmpeg -i"), (None, "No such")],
)
def test_an_unreadable_file_is_named(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "memo.m4a").write_bytes(content)
    with pytest.raises(InputError, match=rf"memo\.m4a: .*{cause}"):
        read_audio(tmp_path / "memo.m4a")


@pytest.mark.parametrize("damage", [lambda b: b[:-900], lambda b: b[:900] + bytes(50) + b[950:]])
def test_damaged_flac_is_refused(tmp_path, damage):
    path = tmp_path / "a.flac"
    soundfile.write(path, CLEAN, 16000)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        read_audio(path)


@pytest.mark.parametrize("sample", [np.nan, np.inf, 20000.0])
def test_floats_out_of_all_range_are_refused(tmp_path, sample):
    soundfile.write(tmp_path / "a.wav", [0.0, sample], 16000, "FLOAT")
    with pytest.raises(InputError, match="full scale at 1"):
        read_audio(tmp_path / "a.wav")
