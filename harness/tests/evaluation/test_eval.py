import io
import shutil
import tracemalloc

import jsonschema
import numpy as np
import pytest
import soundfile
from evaluation.commands import NATIVE, ossicle, stored

import ossicle as api
from ossicle import demo
from ossicle.results import json_schema

HOST = api.Settings(target="native")
YES, STOP = (demo.CORPUS / word / "john.flac" for word in ("yes", "stop"))


def write_recording(path, seconds, words_at):
    """Faint noise, with each clip put in at its second."""
    second = api.read_audio(demo.NOISE)[:16000] // 64
    with soundfile.SoundFile(path, "w", 16000, 1, "PCM_16") as file:
        for _ in range(seconds):
            file.write(second)
        for at_s, clip in words_at.items():
            file.seek(at_s * 16000)
            file.write(api.read_audio(clip))


def test_a_broken_budget_gives_status_1_and_the_whole_report(tmp_path, capsys):
    shutil.copytree(demo.CORPUS / "yes", tmp_path / "corpus/yes")
    shutil.copytree(demo.CORPUS / "stop", tmp_path / "corpus/left")  # wrongly labelled
    (tmp_path / "budget.toml").write_text("[min]\naccuracy.clip_accuracy = 0.75")
    options = ["--out", tmp_path / "out", "--budget", tmp_path / "budget.toml", *NATIVE]
    levels = ["--noise", demo.NOISE, "--snr", "-30", "30", "--gain", "-100"]
    assert ossicle("eval", tmp_path / "corpus", *options, *levels) == 1
    out, err = capsys.readouterr()
    assert str(tmp_path / "out/report.html") in out
    assert "(100%)" in err
    assert not list((tmp_path / "out").glob(".*"))
    results = stored(tmp_path / "out")
    jsonschema.validate(results, json_schema())
    assert results["clips"][0]["path"] == str(tmp_path / "corpus/left/john.flac")
    assert (results["accuracy"]["clip_accuracy"], results["accuracy"]["miss_rate"]) == (0.5, 0.5)
    hours = sum(clip["seconds"] for clip in results["clips"]) / 3600
    assert results["accuracy"]["false_accepts_per_hour"] == pytest.approx(2 / hours)
    right = {name: each["accuracy"]["clips_right"] for name, each in results["conditions"].items()}
    assert right == {"snr_-30": 0, "snr_30": 2, "gain_-100": 0}


def test_a_long_recording_is_scored_by_its_labels_and_shows_its_mistakes(tmp_path):
    write_recording(tmp_path / "day.wav", 40, {3: YES, 20: STOP})
    (tmp_path / "day.txt").write_text("3.2\t3.8\tyes\n30\t30.5\tgo\n")
    results = api.evaluate(tmp_path, HOST)
    [clip] = results.clips
    assert (clip.expected, clip.misses, clip.false_accepts) == (("yes", "go"), 1, 1)
    assert results.latency.word_ends == {"label": 1}
    wrong, missed = results.mistakes
    assert (wrong.heard, missed.expected) == ("stop", "go")
    assert missed.start_s < 30 < missed.start_s + 4
    excerpt = soundfile.read(io.BytesIO(wrong.flac), dtype="int16")[0]
    whole, first = api.read_audio(tmp_path / "day.wav"), round(wrong.start_s * 16000)
    assert np.array_equal(excerpt, whole[first : first + 64000])
    matrix = np.frombuffer(wrong.phonemes, np.uint8).reshape(100, len(wrong.symbols))
    assert 20 < wrong.start_s + 0.04 * matrix[:, wrong.symbols.index("T")].argmin() < 21


def test_memory_does_not_grow_with_a_recording_and_its_last_word_is_heard(tmp_path):
    def peak_bytes(seconds):
        write_recording(tmp_path / "day.wav", seconds, {2: YES, seconds - 2: YES})
        (tmp_path / "day.txt").write_text(f"2\t3\tyes\n{seconds - 2}\t{seconds - 1}\tyes")
        tracemalloc.start()
        results = api.evaluate(tmp_path, HOST)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        first, last = results.clips[0].detections
        assert last.end_s - first.end_s == pytest.approx(seconds - 4)
        assert results.accuracy.clip_accuracy == 1
        return peak

    api.evaluate(YES.parent, HOST)  # loads all that is loaded once
    assert peak_bytes(600) < peak_bytes(60) + 200_000


def test_the_recommended_sensitivity_gives_what_the_curve_said(sample):
    corpora = [sample / "commands/_unknown_", sample / "commands/go", sample / "commands/no"]
    first = api.evaluate(corpora, HOST, false_accepts_per_hour=100)
    for point in first.recommendation.point, first.det[20], first.det[90]:
        again = api.evaluate(corpora, api.Settings(target="native", sensitivity=point.sensitivity))
        figures = ("clip_accuracy", "miss_rate", "false_accepts_per_hour")
        assert [getattr(again.accuracy, f) for f in figures] == [getattr(point, f) for f in figures]
    assert first.det[20] != first.det[90]


def test_the_corpus_hash_follows_the_samples_and_labels_and_not_the_paths(tmp_path):
    def digest(name, text):
        soundfile.write(tmp_path / name, api.read_audio(YES), 16000)
        (tmp_path / "list.csv").write_text(f"path,text\n{name},{text}")
        return api.evaluate(tmp_path / "list.csv", HOST).provenance.corpus_sha256

    assert digest("a.wav", "yes") == digest("b.flac", "yes") != digest("a.wav", "no")


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({"c/yes/b.wav": b"RIFF"}, [], "b.wav: not readable as audio"),
        ({"c/yes/b.flac": YES.read_bytes()[:9000]}, [], "b.flac: damaged audio"),
        ({"c/yes/b.flac": YES.read_bytes()[:9000]}, NATIVE, "b.flac: damaged audio"),
        ({"c/yes/a.txt": b"900\t1400\tyes"}, [], "starts at 900 s; labels are in seconds"),
        ({"b.toml": b"[max]\nmemory.ram = 1"}, ["--budget", "b.toml"], "memory.ram_bytes"),
        (
            {"b.toml": b"[max]\nstages.netwrk.cycles_per_second=1"},
            ["--budget", "b.toml"],
            "network",
        ),
        ({"old.json": b"{}"}, ["--baseline", "old.json"], "old.json: not Ossicle's results"),
        ({}, ["--jobs", 0], "jobs must be from 1"),
        ({}, ["--jobs", 2, "--port", "loop://"], "one job"),
        ({}, ["--scheduler", "foo://"], "not a scheduler's address"),
        ({}, ["--snr", 5], "noise and an SNR go together"),
        ({}, ["--noise", "hum.wav", "--snr", 5], "hum.wav: No such file"),
    ],
)
def test_bad_input_is_one_line_and_the_last_report_stays(
    tmp_path, monkeypatch, capsys, files, options, cause
):
    monkeypatch.chdir(tmp_path)
    for name, content in (
        files | {"c/yes/a.flac": YES.read_bytes(), "out/results.json": b"1"}
    ).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert ossicle("eval", "c", "--out", "out", *options) == 2
    err = capsys.readouterr().err
    assert cause in err
    assert err.count("\n") == 1
    assert stored(tmp_path / "out") == 1
