"""Run the command as a user does."""

import json
import subprocess
import sys
import time

import psutil

from ossicle.cli.main import main

OSSICLE = [sys.executable, "-m", "ossicle"]
NATIVE = ["--target", "native"]


def ossicle(*arguments):
    """In this process, which saves its start-up."""
    return main([str(argument) for argument in arguments])


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*OSSICLE, *map(str, arguments)], **pipes | options)


def stored(folder):
    return json.loads((folder / "results.json").read_text())


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return value


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def findings(results):
    """All that must not depend on how the work was shared."""
    fields = vars(results) | vars(results.provenance) | vars(results.run)
    varying = ("run", "provenance", "created", "stream_seconds", "jobs", "resumed_clips")
    return {name: value for name, value in fields.items() if name not in varying}


def repeated(folder, clips, times):
    """A manifest that lists these clips over and over, each time from a later sample."""
    rows = (f"{clip},{clip.parent.name},{n / 16000}" for n in range(times) for clip in clips)
    (folder / "list.csv").write_text("\n".join(["path,text,start", *rows]))
    return folder / "list.csv"
