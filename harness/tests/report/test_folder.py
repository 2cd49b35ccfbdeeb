import json
import resource
import signal
from pathlib import Path

import pytest
from report.runs import bare_results, make_results

from ossicle.cli.main import main
from ossicle.errors import InputError
from ossicle.report import page_process, prepare, write_reports
from ossicle.report.folder import FILES
from ossicle.results import read_results, to_json


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def previous(tmp_path):
    write_reports(bare_results(), tmp_path)
    return contents(tmp_path)


def test_the_command_remakes_the_same_files(tmp_path):
    (tmp_path / "run.json").write_bytes(to_json(make_results(missed={1})))
    prepare(tmp_path / "a")
    write_reports(read_results(tmp_path / "run.json"), tmp_path / "a")
    assert main(["report", str(tmp_path / "a/results.json"), "--out", str(tmp_path / "b")]) == 0
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert set(contents(tmp_path / "a")) == set(FILES)


def test_a_broken_budget_gives_status_1_and_the_whole_report(tmp_path, previous, capsys):
    (tmp_path / "budget.toml").write_text("[max]\nmemory.ram_bytes = 65536\n")
    assert main(["report", str(tmp_path), "--budget", str(tmp_path / "budget.toml")]) == 1
    assert "memory.ram_bytes is not measured" in capsys.readouterr().out
    for name in "report.html", "summary.md", "junit.xml":
        assert "Fail: 1 of 1" in (tmp_path / name).read_text()
    assert json.loads((tmp_path / "results.json").read_text())["budget"][0]["passed"] is False


def test_a_write_that_fails_leaves_the_previous_report(tmp_path, previous):
    results = make_results(5000)  # its page fits under the limit, and its later files do not
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        with pytest.raises(OSError, match=r"results\.json"):
            write_reports(results, tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == previous


def test_ctrl_c_between_two_files_does_not_mix_the_reports(tmp_path, previous, monkeypatch):
    rename = Path.replace

    def interrupted(path, target):
        rename(path, target)
        if path.name == "summary.md":
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_reports(make_results(), tmp_path)
    assert set(contents(tmp_path)) == set(FILES)
    assert all(content != previous[name] for name, content in contents(tmp_path).items())


def test_the_page_is_written_though_its_process_died(tmp_path):
    prepare(tmp_path)
    page_process._waiting[0].kill()
    assert "</html>" in write_reports(bare_results(), tmp_path).read_text()


def test_a_users_own_files_are_not_overwritten(tmp_path, previous, capsys):
    (tmp_path / "old.json").write_bytes(to_json(make_results()))
    assert main(["report", str(tmp_path / "old.json")]) == 2
    assert "another run's" in capsys.readouterr().err
    (tmp_path / "clips.csv").write_text("path,text\na.wav,yes\n")
    with pytest.raises(InputError, match=r"clips\.csv: is not a report"):
        prepare(tmp_path)
    with pytest.raises(InputError, match="is a file"):
        prepare(tmp_path / "old.json")
    assert (tmp_path / "results.json").read_bytes() == previous["results.json"]


def test_recordings_can_be_left_out(tmp_path):
    (tmp_path / "run.json").write_bytes(to_json(make_results(missed={1})))
    assert main(["report", str(tmp_path / "run.json"), "--no-audio", "--out", str(tmp_path)]) == 0
    assert read_results(tmp_path / "results.json").mistakes[0].flac == b""
    page = (tmp_path / "report.html").read_text()
    assert "Missed “no”" in page
    assert "<audio" not in page and "8 kHz" not in page


def test_the_report_of_a_large_run_is_small(tmp_path):
    keywords = [f"keyword {n}" for n in range(100)]
    write_reports(make_results(5000, keywords, missed=range(500), mistake_s=4), tmp_path)
    assert (tmp_path / "report.html").stat().st_size < 2_500_000
    assert all(len(content) < 5_000_000 for content in contents(tmp_path).values())
