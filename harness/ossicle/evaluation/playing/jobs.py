"""More jobs on this machine: processes that each have a device and draw on one queue.

They are plain subprocesses, as `multiprocessing` would run a user's script again or fork threads.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from ossicle.device import Settings
from ossicle.errors import DeviceError, OssicleError
from ossicle.evaluation.playing.queue import TaskQueue
from ossicle.evaluation.playing.source import AudioSource
from ossicle.evaluation.playing.take import Take

_BATCH_WALL_S = 0.1  # short enough to share the end of a run evenly
_STOP_S = 10.0


class Job:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ossicle.evaluation.playing.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl-C is for this process, which then stops the job
        )
        self._thread: threading.Thread | None = None
        self._stopping = False

    def open_device(self, settings: Settings, source: AudioSource) -> None:
        self._send((settings, replace(source)))  # a copy, without the noise that it has loaded

    def wait_for_device(self, queue: TaskQueue) -> None:
        self._receive(queue)

    def serve(self, queue: TaskQueue) -> None:
        self._thread = threading.Thread(target=self._serve, args=[queue], daemon=True)
        self._thread.start()

    def _serve(self, queue: TaskQueue) -> None:
        try:
            audio_s = wall_s = 1e-9
            while batch := queue.next_batch(_BATCH_WALL_S * audio_s / wall_s):
                self._send([task for _, task in batch])
                takes = self._receive(queue)
                queue.deliver([index for index, _ in batch], takes)
                audio_s += sum(take.seconds for take in takes)
                wall_s += sum(take.wall_s for take in takes)
        except Exception as error:
            if not self._stopping:
                queue.fail(error)

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # the next read says why
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _receive(self, queue: TaskQueue) -> list[Take]:
        assert self._process.stdout
        while True:
            try:
                message = pickle.load(self._process.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise DeviceError(
                    f"a job ended early, with status {self._process.wait()}"
                ) from None
            if isinstance(message, OssicleError | OSError):
                raise message
            if isinstance(message, list):
                return message
            queue.advance(message)

    def ask_to_stop(self) -> None:
        self._stopping = True
        self._process.terminate()

    def wait(self) -> None:
        try:
            self._process.wait(_STOP_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
        if self._thread:
            self._thread.join()
        with suppress(BrokenPipeError), self._process:  # closes the pipes
            pass


@contextmanager
def start_jobs(count: int) -> Iterator[list[Job]]:
    jobs: list[Job] = []
    try:
        for _ in range(count):
            jobs.append(Job())
        yield jobs
    finally:
        for job in jobs:
            job.ask_to_stop()
        for job in jobs:
            job.wait()
