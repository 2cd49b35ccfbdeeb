"""On a real Dask cluster on loopback, whose workers cannot see the run's files."""

import shutil

import psutil
import pytest
from distributed import LocalCluster
from evaluation.commands import findings, repeated

import ossicle as api
from ossicle import demo
from ossicle.model import model_path


@pytest.fixture(scope="module")
def cluster():
    loopback = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with LocalCluster(host="127.0.0.1", n_workers=2, threads_per_worker=1, **loopback) as cluster:
        yield cluster


@pytest.fixture
def elsewhere(cluster, tmp_path, monkeypatch):
    """The workers have started in another folder, so no relative path leads them here."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(demo.AUDIO, "audio")
    shutil.copy(model_path("small"), "own.oss")
    return api.Settings(target="native", model="own.oss")


def test_results_equal_one_jobs_though_a_worker_is_killed(cluster, elsewhere, tmp_path):
    clips = [clip.relative_to(tmp_path) for clip in sorted(tmp_path.glob("audio/commands/*/*"))]
    corpora = ["audio/commands", repeated(tmp_path, clips, 6).name]
    options = {"conditions": api.Conditions(noise="audio/noise.flac", snr_db=[5]), "channel": 1}
    doomed = [psutil.Process(next(iter(cluster.workers.values())).pid)]

    def kill_one(done_s, total_s):
        if doomed and total_s / 10 < done_s < total_s:
            doomed.pop().kill()

    address = cluster.scheduler_address
    spread = api.evaluate(corpora, elsewhere, scheduler=address, progress=kill_one, **options)
    assert not doomed
    assert spread.run.jobs == 2
    assert findings(spread) == findings(api.evaluate(corpora, elsewhere, **options))
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [each for process in processes for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_clip_that_a_worker_cannot_read_is_named(cluster, elsewhere, tmp_path):
    clip = tmp_path / "audio/commands/yes/john.flac"
    clip.write_bytes(clip.read_bytes()[:9000])
    with pytest.raises(api.InputError, match=r"^audio/commands/yes/john\.flac: damaged"):
        api.evaluate("audio/commands", elsewhere, scheduler=cluster.scheduler_address)
