"""Render the page in a process that loaded matplotlib while the run went on.

Loading it takes longer than a small run. A thread would take that time from the stream instead.
"""

import atexit
import os
import subprocess
import sys

from ossicle.results import Results

_PROGRAM = "import gc; gc.disable(); from ossicle.report.page import serve; serve()"
_waiting: list["subprocess.Popen[bytes]"] = []


def start() -> None:
    if not _waiting:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        atexit.register(process.kill)
        _waiting.append(process)


def render(results: Results, as_json: bytes) -> bytes:
    if _waiting:
        process = _waiting.pop()
        page, _ = process.communicate(as_json)
        if process.returncode == 0:
            return page
    # None was started, or it failed: then the same failure is raised here, where it can be read.
    from ossicle.report.page import render_page

    return render_page(results)
