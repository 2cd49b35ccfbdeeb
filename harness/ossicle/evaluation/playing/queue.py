"""The clips still to play and the takes so far, shared by all jobs."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from ossicle.evaluation.playing.journal import Journal
from ossicle.evaluation.playing.take import Take, Task

Progress = Callable[[float, float], None]  # seconds of audio played, and in all
Batch = list[tuple[int, Task]]

_LEAST_SECONDS = 0.5  # what a clip costs however short it is


class TaskQueue:
    def __init__(
        self, tasks: Sequence[Task], journal: Journal | None, progress: Progress | None
    ) -> None:
        self._tasks, self._journal, self._progress = tasks, journal, progress
        self._takes = {
            index: take
            for index, task in enumerate(tasks)
            if journal and (take := journal.earlier(task))
        }
        self.resumed = frozenset(self._takes)
        self._waiting = deque(each for each in enumerate(tasks) if each[0] not in self.resumed)
        self._played_s = sum(take.seconds for take in self._takes.values())
        self._total_s = sum(task.seconds or 0 for task in tasks)
        self._times: dict[int, float] = {}
        self._error: BaseException | None = None
        self._changed = threading.Condition()

    def next_batch(self, seconds: float = 0) -> Batch:
        """At least one clip, and more while they fit in that much audio. Empty at the end."""
        batch: Batch = []
        with self._changed:
            while self._waiting:
                seconds -= max(self._waiting[0][1].seconds or 0, _LEAST_SECONDS)
                if batch and seconds < 0:
                    break
                batch.append(self._waiting.popleft())
        return batch

    def advance(self, seconds: float) -> None:
        with self._changed:
            if self._error:
                raise self._error
            self._played_s += seconds
            if self._progress:
                self._progress(min(self._played_s, self._total_s), self._total_s)

    def deliver(self, indices: Sequence[int], takes: Sequence[Take]) -> None:
        """Accept takes that one job has just made, one after the other."""
        finished = time.perf_counter()
        with self._changed:
            for index, take in zip(indices[::-1], takes[::-1], strict=True):
                self._takes[index], self._times[index] = take, finished
                finished -= take.wall_s
                if self._journal:
                    self._journal.add(self._tasks[index], take)
            self._changed.notify()

    def fail(self, error: BaseException) -> None:
        """Stop the run from another thread."""
        with self._changed:
            self._error = self._error or error
            self._waiting.clear()
            self._changed.notify()

    def wait(self) -> list[Take]:
        """Every take, in the tasks' order."""
        with self._changed:
            self._changed.wait_for(lambda: self._error or len(self._takes) == len(self._tasks))
            if self._error:
                raise self._error
            return [self._takes[index] for index in range(len(self._tasks))]

    def stream_seconds(self, count: int) -> float:
        """The wall time of the first tasks. Those resumed count as they did when played."""
        earlier_s = sum(self._takes[index].wall_s for index in self.resumed if index < count)
        played = [index for index in range(count) if index in self._times]
        began = min((self._times[i] - self._takes[i].wall_s for i in played), default=0.0)
        return earlier_s + max((self._times[index] for index in played), default=0.0) - began
