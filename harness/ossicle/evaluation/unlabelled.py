"""Runs on audio that has no labels."""

from collections.abc import Generator, Iterator, Sequence

from ossicle.audio import Pcm
from ossicle.corpus import Clip
from ossicle.device import Detection, Device, Settings
from ossicle.errors import InputError
from ossicle.evaluation import summary
from ossicle.evaluation.arguments import Paths, as_paths, opened, settings_of
from ossicle.evaluation.conditions import Conditions
from ossicle.evaluation.playing.player import play
from ossicle.evaluation.playing.queue import Progress, TaskQueue
from ossicle.evaluation.playing.source import AudioSource
from ossicle.evaluation.playing.take import Task
from ossicle.evaluation.playing.tasks import checked_task
from ossicle.evaluation.provenance import provenance
from ossicle.results import Results


def listen(
    files: Paths,
    device: Settings | Device | None = None,
    *,
    channel: int | None = None,
    raw_hz: int | None = None,
) -> Generator[tuple[str, Detection], None, None]:
    """Yield each detection with its file's path, as soon as it is made.

    The path "-" is standard input. `raw_hz` is the rate of mono 16-bit samples with no header.
    """
    tasks, streams = _streams(files, settings_of(device), AudioSource(channel, raw_hz=raw_hz))
    with opened(device) as board:
        for task, blocks in zip(tasks, streams, strict=True):
            board.reset()
            for block in blocks:
                yield from ((task.path, heard) for heard in board.feed(block))
            yield from ((task.path, heard) for heard in board.flush())


def recognise(
    files: Paths,
    device: Settings | Device | None = None,
    *,
    channel: int | None = None,
    raw_hz: int | None = None,
    progress: Progress | None = None,
    command: Sequence[str] = (),
) -> Results:
    """Play files and return their detections, with the cost and the memory that they took."""
    tasks, streams = _streams(files, settings_of(device), AudioSource(channel, raw_hz=raw_hz))
    paths = [task.path for task in tasks]
    with opened(device) as board:
        queue = TaskQueue(tasks, None, progress)
        for index, blocks in enumerate(streams):
            queue.deliver([index], [play(board, blocks, queue.advance)])
        clips, takes = list(map(Clip, paths)), queue.wait()
        played = zip(clips, takes, strict=True)
        made = provenance(board, paths, played, Conditions(), channel, command)
        verdicts = [None] * len(takes)
        return summary.measured(
            board, clips, takes, verdicts, queue.stream_seconds(len(takes)), made
        )


def _streams(
    files: Paths, settings: Settings, source: AudioSource
) -> tuple[list[Task], list[Iterator[Pcm]]]:
    tasks = [checked_task(Task(path), settings, source) for path in as_paths(files)]
    if not tasks:
        raise InputError("name at least one audio file")
    pipes = [task.path for task in tasks if task.seconds is None]
    if len(set(pipes)) < len(pipes):
        raise InputError(f"{max(pipes, key=pipes.count)}: is a pipe, so it can be read only once")
    return tasks, [source.blocks(task) for task in tasks]
