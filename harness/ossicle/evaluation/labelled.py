"""A run on labelled corpora."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from ossicle.corpus import Clip, read_corpus
from ossicle.device import Device, Settings
from ossicle.errors import InputError
from ossicle.evaluation import summary
from ossicle.evaluation.arguments import Paths, as_paths, opened, settings_of
from ossicle.evaluation.conditions import Conditions
from ossicle.evaluation.mistakes import worst_mistakes
from ossicle.evaluation.playing.crew import hire
from ossicle.evaluation.playing.journal import Journal
from ossicle.evaluation.playing.queue import Progress, TaskQueue
from ossicle.evaluation.playing.source import AudioSource
from ossicle.evaluation.playing.take import Take, Task
from ossicle.evaluation.playing.tasks import checked_task
from ossicle.evaluation.provenance import provenance
from ossicle.evaluation.scoring.rates import accuracy
from ossicle.evaluation.scoring.truth import Labeller, Truth
from ossicle.evaluation.scoring.verdict import Verdict, judge
from ossicle.evaluation.stages import stages
from ossicle.keywords import spell
from ossicle.results import Condition, Results


@contextmanager
def evaluate_corpora(
    corpora: Paths,
    device: Settings | Device | None,
    *,
    conditions: Conditions,
    channel: int | None,
    false_accepts_per_hour: float,
    jobs: int,
    scheduler: str | None,
    journal_folder: Path | None,
    resume: bool,
    progress: Progress | None,
    command: Sequence[str],
) -> Iterator[Results]:
    """Give the results. The run can still be resumed if the block that stores them fails."""
    if not isinstance(device, Device):
        device = replace(settings_of(device), near_misses=True)
    settings, inputs = settings_of(device), as_paths(corpora)
    labeller = Labeller(spell(text).name for text in settings.keywords)
    clips = _read(inputs, labeller)
    source = conditions.source(channel)
    with ExitStack() as stack:
        crew = stack.enter_context(hire(settings, source, jobs, scheduler))
        tasks = _tasks(clips, settings, source, conditions)
        crew.open_devices()
        board = stack.enter_context(opened(device))
        journal = None
        if journal_folder:
            journal = stack.enter_context(closing(Journal(journal_folder, board, source, resume)))
        queue = TaskQueue(tasks, journal, progress)
        every_take = crew.play(board, queue)

        takes, *others = (every_take[i : i + len(clips)] for i in range(0, len(tasks), len(clips)))
        truths = list(map(labeller.truth, clips))
        verdicts = _judge(truths, takes)
        played = zip(clips, takes, strict=True)
        made = provenance(board, inputs, played, conditions, channel, command)
        results = summary.measured(
            board, clips, takes, verdicts, queue.stream_seconds(len(clips)), made
        )
        results = replace(
            summary.scored(results, settings, truths, takes, verdicts, false_accepts_per_hour),
            run=replace(results.run, jobs=crew.size, resumed_clips=len(queue.resumed)),
            conditions={
                name: Condition(*levels, accuracy(_judge(truths, again), summary.hours(again)))
                for (name, levels), again in zip(conditions.passes.items(), others, strict=True)
            },
            stages=stages(board, map(source.blocks, tasks)),
            mistakes=worst_mistakes(zip(clips, takes, verdicts, strict=True), board, channel),
        )
    yield results
    if journal:
        journal.path.unlink(missing_ok=True)


def _read(corpora: Sequence[str], labeller: Labeller) -> list[Clip]:
    if not corpora:
        raise InputError("name at least one corpus")

    def is_label(name: str) -> bool:
        return bool(labeller.keywords_in(name))

    return [clip for corpus in corpora for clip in read_corpus(corpus, is_label)]


def _tasks(
    clips: Sequence[Clip], settings: Settings, source: AudioSource, conditions: Conditions
) -> list[Task]:
    """Every clip as it is, and then every clip again under each condition."""
    clean = [_task(clip, settings, source) for clip in clips]
    return clean + [
        msgspec.structs.replace(task, snr_db=snr_db, gain_db=gain_db)
        for snr_db, gain_db in conditions.passes.values()
        for task in clean
    ]


def _task(clip: Clip, settings: Settings, source: AudioSource) -> Task:
    task = checked_task(Task(clip.name, clip.start, clip.end), settings, source)
    if task.seconds is None:
        raise InputError(f"{clip.name}: is a pipe, and a corpus needs files")
    if clip.spans and (last := clip.spans[-1]).start > task.seconds:
        raise InputError(
            f"{clip.name}: lasts {task.seconds:g} s, but its label {last.text!r} starts at "
            f"{last.start:g} s; labels are in seconds"
        )
    return task


def _judge(truths: Sequence[Truth], takes: Sequence[Take]) -> list[Verdict]:
    return [judge(truth, take.detections) for truth, take in zip(truths, takes, strict=True)]
