"""Who plays the clips: this process and any more jobs, or a cluster."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from ossicle.device import Device, Settings
from ossicle.errors import InputError
from ossicle.evaluation.playing.jobs import Job, start_jobs
from ossicle.evaluation.playing.player import play
from ossicle.evaluation.playing.queue import TaskQueue
from ossicle.evaluation.playing.source import AudioSource
from ossicle.evaluation.playing.take import Take

MOST_JOBS = max(16, 2 * (os.cpu_count() or 1))


class Crew(Protocol):
    @property
    def size(self) -> int: ...

    def open_devices(self) -> None:
        """Let the others start theirs while this process starts its own."""

    def play(self, device: Device, queue: TaskQueue) -> list[Take]: ...


@dataclass
class _LocalCrew:
    settings: Settings
    source: AudioSource
    others: list[Job]

    @property
    def size(self) -> int:
        return 1 + len(self.others)

    def open_devices(self) -> None:
        for job in self.others:
            job.open_device(self.settings, self.source)

    def play(self, device: Device, queue: TaskQueue) -> list[Take]:
        for job in self.others:
            job.wait_for_device(queue)
        for job in self.others:
            job.serve(queue)
        while batch := queue.next_batch():
            [(index, task)] = batch
            queue.deliver([index], [play(device, self.source.blocks(task), queue.advance)])
        takes = queue.wait()
        for job in self.others:
            job.ask_to_stop()
        return takes


@contextmanager
def hire(
    settings: Settings, source: AudioSource, jobs: int, scheduler: str | None
) -> Iterator[Crew]:
    if not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"jobs must be from 1 to {MOST_JOBS} on this machine, not {jobs}")
    if settings.port and (jobs > 1 or scheduler):
        raise InputError("a port has one board behind it, so it takes one job and no scheduler")
    if not scheduler:
        with start_jobs(jobs - 1) as others:
            yield _LocalCrew(settings, source, others)
        return
    if jobs > 1:
        raise InputError(
            "give jobs or a scheduler, not both: a cluster runs one job on each thread"
        )
    try:
        from ossicle.evaluation.playing.cluster import join_cluster
    except ModuleNotFoundError as error:
        raise InputError("a scheduler needs Dask: pip install 'ossicle[cluster]'") from error
    with join_cluster(scheduler, source) as cluster:
        yield cluster
