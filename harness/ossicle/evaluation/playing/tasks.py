"""Check every clip before any is played."""

from ossicle.audio import SAMPLE_RATE, audio_seconds, is_pipe
from ossicle.device import Settings
from ossicle.evaluation.playing.source import AudioSource
from ossicle.evaluation.playing.take import Task


def checked_task(task: Task, settings: Settings, source: AudioSource) -> Task:
    """The task with its length. All its audio is read if that is quick beside playing it."""
    if is_pipe(task.path):
        return task
    seconds = None
    if settings.target == "native" and not settings.port and source.raw_hz is None:
        seconds = audio_seconds(task.path, channel=source.channel, start=task.start, end=task.end)
    if seconds is None:
        seconds = sum(map(len, source.blocks(task))) / SAMPLE_RATE
    return Task(task.path, task.start, task.end, seconds)
