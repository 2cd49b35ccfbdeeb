import shutil
from contextlib import closing

import pytest

from ossicle.audio import read_audio
from ossicle.demo import CORPUS, SPEECH
from ossicle.device import Settings, open_device
from ossicle.errors import InputError
from ossicle.session.commands import Session
from ossicle.session.debugger import check_monitor_command
from ossicle.session.prompt import run_script

YES = CORPUS / "yes/john.flac"


@pytest.fixture
def device():
    with open_device(Settings(target="native", near_misses=True)) as device:
        yield device


@pytest.fixture
def run(device):
    """Runs commands, and returns what they showed."""
    shown = []

    def run(*commands):
        shown.clear()
        run_script(session, commands)
        return list(shown)

    with closing(Session(device, shown.append, None, paced=False)) as session:
        yield run


def test_stepping_and_playing_give_what_a_run_gives(device, run):
    whole = device.decode([read_audio(YES)])
    assert run(f"load {YES}") == []
    assert [line.split()[0] for line in run("step", "step 2")] == ["0.04", "0.08", "0.12"]
    heard, end = run("play")
    assert f"heard “yes”, score {whole.detections[0].score:.2f}" in heard
    assert end.endswith(f"checksum {whole.checksum}")
    assert run("play") == run("step 5", "reset", "play")[5:] == [heard, end]


def test_watching_shows_every_step(device, run):
    steps = [line for line in run("watch phonemes q", f"play {YES}") if "| Q " in line]
    assert len(steps) == device.result().steps
    assert any(" S 0." in line or " S 1.00" in line for line in steps)
    assert len(run("watch off", "play")) == 2


def test_keywords_and_sensitivity_change_on_the_running_device(device, run):
    assert run("keywords lights out, stop @0,7", "sensitivity 0,25") == [
        "lights out, stop @0,7",
        "sensitivity 0.25",
    ]
    assert "yes" not in run(f"play {YES}")[0]
    with pytest.raises(InputError):
        run("keywords 你好")
    assert device.settings.keywords == ("lights out", "stop @0,7")


@pytest.mark.parametrize("typed", ["{}/it is.flac", "'{}/it is.flac' ", "{}/it\\ is.flac"])
def test_a_path_with_a_space_as_typed_or_dropped(run, tmp_path, typed):
    shutil.copy(YES, tmp_path / "it is.flac")
    assert "heard “yes”" in run(f"play {typed.format(tmp_path)}")[0]


def test_pause_stops_a_file_that_plays_in_real_time(device):
    with closing(Session(device, print, None, paced=True)) as session:
        session.execute(f"play {SPEECH}")
        session.execute("pause")
        assert not session.player.playing
        assert 0 < device.result().steps < len(read_audio(SPEECH)) // 640


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("plya", "try 'play'"),
        ("step", "no file yet"),
        ("step two", "not a whole number"),
        ("play absent.wav", "absent.wav"),
        ("sensitivity 2", "from 0 to 1"),
        ("sensitivity high", "from 0 to 1"),
        ("watch birds", "cannot watch"),
        ("monitor help", "only the renode target"),
        ("gdb", "needs the renode target"),
    ],
)
def test_a_mistake_is_named_and_the_session_goes_on(run, command, cause):
    with pytest.raises(InputError, match=cause):
        run(command)
    assert "heard “yes”" in run(f"play {YES}")[0]


def test_a_restart_of_the_chip_costs_only_the_place_in_the_file(device, run):
    run(f"load {YES}", "step 3")
    device.link.restart()
    with pytest.raises(InputError, match="has restarted"):
        run("play")
    assert "heard “yes”" in run("play")[0]


def test_renodes_own_servers_are_refused():
    check_monitor_command("sysbus ReadDoubleWord 0x20000000")
    for command in "machine StartGdbServer 3333", 'emulation CreateServerSocketTerminal 1 "t"':
        with pytest.raises(InputError, match="every network interface"):
            check_monitor_command(command)
