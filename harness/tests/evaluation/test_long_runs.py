import os
import resource
import shutil
import signal
from dataclasses import replace

import psutil
import pytest
from evaluation.commands import NATIVE, findings, is_gone, repeated, start, wait_until

import ossicle as api
from ossicle import demo

HOST = api.Settings(target="native")
CLIPS = sorted(demo.CORPUS.glob("*/*.flac"))


class CutShortError(Exception):
    pass


def cut_short(corpus, out, at_s, settings=HOST):
    def progress(done_s, _):
        if done_s > at_s:
            raise CutShortError

    with pytest.raises(CutShortError):
        api.evaluate(corpus, settings, out=out, progress=progress)


def test_jobs_give_the_results_of_one(tmp_path):
    conditions = api.Conditions(noise=demo.NOISE, snr_db=[0])
    corpus = repeated(tmp_path, CLIPS, 4)
    one = api.evaluate(corpus, HOST, conditions=conditions)
    two = api.evaluate(corpus, HOST, conditions=conditions, jobs=2)
    assert two.run.jobs == 2
    assert findings(two) == findings(one)


def test_a_resumed_run_plays_only_what_is_left_or_changed(tmp_path):
    corpus, out = shutil.copytree(demo.CORPUS, tmp_path / "corpus"), tmp_path / "out"
    cut_short(corpus, out, 10)
    [journal] = out.iterdir()
    done = journal.read_bytes().count(b"\n")
    os.truncate(journal, journal.stat().st_size - 9)  # as a power cut leaves it
    shutil.copy(corpus / "yes/john.flac", corpus / "_silence_/noise.flac")
    resumed = api.evaluate(corpus, HOST, out=out, resume=True)
    assert resumed.run.resumed_clips == done - 2 > 0
    assert findings(resumed) == findings(api.evaluate(corpus, HOST))
    assert not journal.exists()


def test_a_run_with_other_settings_is_not_resumed_and_not_lost(tmp_path, caplog):
    cut_short(demo.CORPUS, tmp_path, 10)
    [journal] = tmp_path.iterdir()
    other = api.evaluate(demo.CORPUS, replace(HOST, sensitivity=0.6), out=tmp_path, resume=True)
    assert other.run.resumed_clips == 0
    assert "no unfinished run with these settings" in caplog.text
    assert journal.exists()


@pytest.mark.parametrize(
    ("victim", "how", "status"),
    [("harness", signal.SIGINT, 130), ("harness", signal.SIGKILL, -9), ("job", signal.SIGKILL, 3)],
)
def test_a_killed_run_leaves_no_process_and_the_last_report(tmp_path, victim, how, status):
    out = tmp_path / "out"
    out.mkdir()
    (out / "results.json").write_text("the last run's")
    options = ["--out", out, "--jobs", 2, *NATIVE, "--gain", *range(100)]  # many passes
    with start("eval", repeated(tmp_path, CLIPS, 8), *options) as run:
        wait_until(lambda: any(file.stat().st_size for file in out.glob(".unfinished-*")))
        children = psutil.Process(run.pid).children(recursive=True)
        [job] = (child for child in children if child.cmdline()[-1].endswith(".worker"))
        (run if victim == "harness" else job).send_signal(how)
        assert run.wait(30) == status
        wait_until(lambda: all(map(is_gone, children)))
        assert b"Traceback" not in run.stderr.read()
    assert (out / "results.json").read_text() == "the last run's"


def test_a_full_disk_fails_the_run_which_then_goes_on(tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    whole = api.evaluate(demo.CORPUS, HOST)
    with start("eval", demo.CORPUS, "--out", tmp_path, *NATIVE, preexec_fn=small_disk) as run:
        assert run.wait(60) == 3
        assert str(tmp_path).encode() in run.stderr.read()
    resumed = api.evaluate(demo.CORPUS, HOST, out=tmp_path, resume=True)
    assert resumed.run.resumed_clips > 0
    assert findings(resumed) == findings(whole)
