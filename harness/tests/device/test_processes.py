import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from ossicle.device import Settings, open_device
from ossicle.errors import DeviceError

HOLD_A_DEVICE = """
import sys, time
from ossicle.device import Settings, open_device
with open_device(Settings(target=sys.argv[1])) as device:
    print(device.link.emulator.folder, flush=True)
    time.sleep(600)
"""


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("target", "how"),
    [("renode", signal.SIGKILL), ("qemu", signal.SIGKILL), ("qemu", signal.SIGINT)],
)
def test_the_emulator_opens_no_socket_and_ends_with_the_harness(target, how):
    command = [sys.executable, "-c", HOLD_A_DEVICE, target]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as harness:
        try:
            folder = Path(harness.stdout.readline().strip())
            children = psutil.Process(harness.pid).children(recursive=True)
            assert children
            assert [child.net_connections("inet") for child in children] == [[]] * len(children)
        finally:
            harness.send_signal(how)
    for _ in range(300):
        if any(map(is_running, children)):
            time.sleep(0.1)
    assert not any(map(is_running, children))
    assert not folder.exists()


def test_a_stopped_then_killed_renode_is_an_error_with_its_last_output(word):
    with open_device(Settings()) as device:
        process = device.link.emulator.process
        process.send_signal(signal.SIGSTOP)
        device.link.timeout_s = 0.2
        with pytest.raises(DeviceError, match=r"for 0\.2 s"):
            device.decode([word])
        process.kill()
        device.link.timeout_s = 60
        with pytest.raises(DeviceError, match=r"(?s)killed by signal 9.*Renode, version"):
            device.decode([word])


def test_a_renode_that_the_user_names_wins(tmp_path, monkeypatch):
    (program := tmp_path / "renode").write_text("#!/bin/sh\necho no runtime here\nexit 7\n")
    program.chmod(0o755)
    monkeypatch.setenv("OSSICLE_RENODE", str(program))
    with pytest.raises(DeviceError, match=r"(?s)status 7.*no runtime here"), open_device():
        pass
