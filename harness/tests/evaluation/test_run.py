import io
import json
import re
import select
import signal
from pathlib import Path

import jsonschema
import numpy as np
import pytest
import soundfile
import soxr
from evaluation.commands import NATIVE, ossicle, start

import ossicle as api
from ossicle import demo
from ossicle.results import json_schema

YES, STOP = (demo.CORPUS / word / "john.flac" for word in ("yes", "stop"))
DOCS = Path(__file__).parents[3] / "docs"
SCHEMA = json.loads((DOCS / "results.schema.json").read_text())


def run_json(capsys, *arguments):
    assert ossicle("run", *arguments, "--json", *NATIVE) == 0
    return json.loads(capsys.readouterr().out)


def words(clip):
    return [heard["keyword"] for heard in clip["detections"]]


def test_the_published_schema_is_current():
    current = json.loads(json.dumps(json_schema()))
    assert current == SCHEMA, "run: python -m ossicle.results > docs/results.schema.json"


def test_every_public_name_is_there_and_documented():
    page = (DOCS / "python-api.md").read_text()
    assert all(getattr(api, name) and f"`{name}" in page for name in api.__all__)


def test_detections_are_printed_in_order(capsys):
    assert ossicle("run", STOP, demo.NOISE, YES, *NATIVE) == 0
    lines = [line.split("  ") for line in capsys.readouterr().out.splitlines()]
    assert [(cells[0], cells[2]) for cells in lines] == [(str(STOP), "stop"), (str(YES), "yes")]


def test_json_keeps_paths_and_keywords_as_given_and_has_nulls(capsys, monkeypatch):
    monkeypatch.chdir(demo.CORPUS)
    paths = ["./yes//john.flac", "stop/john.flac", "./yes//john.flac"]
    results = run_json(capsys, *paths, "--keyword", "YES!", "--keyword", "Stop @0.6")
    jsonschema.validate(results, SCHEMA)
    clips = results["clips"]
    assert [clip["path"] for clip in clips] == paths
    assert list(map(words, clips)) == [["YES!"], ["Stop"], ["YES!"]]
    assert clips[0] == clips[2]
    assert clips[0]["seconds"] == soundfile.info(YES).duration
    assert {value for group in ("accuracy", "cost") for value in results[group].values()} == {None}


def test_the_same_speech_saved_otherwise_is_heard_the_same(capsys, tmp_path):
    samples, _ = soundfile.read(YES)
    forms = {"a.wav": (16000, "PCM_24"), "b.wav": (8000, "ULAW"), "c.mp3": (44100, None)}
    for name, (rate, subtype) in forms.items():
        mono = soxr.resample(samples, 16000, rate) if rate != 16000 else samples
        soundfile.write(tmp_path / name, np.stack([mono, mono], axis=1), rate, subtype)
    soundfile.write(tmp_path / "empty.wav", [], 16000)
    clips = run_json(capsys, YES, *(tmp_path / name for name in [*forms, "empty.wav"]))["clips"]
    assert list(map(words, clips)) == [["yes"]] * 4 + [[]]
    assert clips[0]["checksum"] == clips[1]["checksum"]


def test_a_name_that_is_not_unicode_is_played_and_escaped(capsys, tmp_path):
    path = tmp_path / "caf\udce9.flac"
    path.write_bytes(YES.read_bytes())
    assert run_json(capsys, path)["clips"][0]["path"].endswith(r"caf\xe9.flac")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([YES, "missing.wav"], "missing.wav: No such file"),
        ([YES, __file__], "test_run.py: not readable as audio"),
        ([demo.CORPUS], "Is a directory"),
        ([YES, "--channel", 2], "has no channel 2"),
        ([YES, "--model", YES], "john.flac"),
        ([YES, "--keywords", "missing.txt"], "missing.txt: No such file"),
        ([YES, "--sensitivity", "1,5"], "not 1.5"),
    ],
)
def test_bad_input_is_one_line_before_any_work(capsys, arguments, cause):
    assert ossicle("run", *arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("form", ["WAV", "RAW"])
def test_a_live_pipe_is_answered_before_it_ends_and_can_be_interrupted(form):
    file = io.BytesIO()
    speech = np.pad(api.read_audio(YES), (0, 160_000))
    soundfile.write(file, speech, 16000, "PCM_16", format=form)
    with start("run", "-", *NATIVE, *["--raw", 16000] * (form == "RAW")) as process:
        process.stdin.write(file.getvalue()[:64_000])
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0]
        assert b"  yes  " in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert process.stderr.read() == b""


def test_a_pipe_gives_what_its_file_gives(capsys, tmp_path):
    soundfile.write(tmp_path / "a.wav", soxr.resample(soundfile.read(YES)[0], 16000, 48000), 48000)
    with start("run", "-", "--json", *NATIVE) as process:
        out, _ = process.communicate((tmp_path / "a.wav").read_bytes())
    [piped], [filed] = json.loads(out)["clips"], run_json(capsys, tmp_path / "a.wav")["clips"]
    assert piped == filed | {"path": "-"}


def test_the_example_of_the_api_runs(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [example] = re.findall(r"```python\n(.*?)```", (DOCS / "python-api.md").read_text(), re.S)
    exec(example, {})
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[:2]] == ["yes", "True"]
