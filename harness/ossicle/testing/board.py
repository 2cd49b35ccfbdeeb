"""Play speech to a device and check what it hears. Every wait is in the audio's own time."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import astuple, replace
from typing import Any, Self

import numpy as np

from ossicle.api import evaluate
from ossicle.audio import Source
from ossicle.budget import Budget, gate, read_budget
from ossicle.corpus import Clip
from ossicle.device import STEP_S, Detection, LinkLosses, Settings, open_device
from ossicle.errors import InputError
from ossicle.evaluation import Conditions, summary
from ossicle.evaluation.arguments import Paths
from ossicle.evaluation.playing.take import Candidate
from ossicle.evaluation.provenance import provenance
from ossicle.evaluation.scoring.truth import LATE_S
from ossicle.keywords import keyword_name
from ossicle.report import clues, words
from ossicle.results import Results
from ossicle.testing import evidence, sounds
from ossicle.testing.network import NetworkTrace, trace_network
from ossicle.testing.stream import Stream

_ONE_STEP = sounds.silence(STEP_S)


class Board:
    """A started device. Use it in a `with` block, or call `close`.

    A check that fails raises AssertionError, after giving `attach` its plot and audio as HTML.
    """

    def __init__(self, settings: Settings | None = None) -> None:
        self._running = ExitStack()
        listening = replace(settings or Settings(), near_misses=True)
        self.device = self._running.enter_context(open_device(listening))
        self.attach: Callable[[str], None] | None = None
        self.evaluation: Results | None = None  # until something else is played
        self._streams: list[Stream] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._running.close()

    def reset(self) -> None:
        """Forget what was played and heard. The keywords stay."""
        self._streams, self.evaluation = [], None

    def set_keywords(self, *keywords: str, sensitivity: float | None = None) -> None:
        """Send new keywords to the running firmware. With none, change only the sensitivity."""
        self._end_stream()
        self.device.set_keywords(keywords or self.device.settings.keywords, sensitivity)

    def set_speaker(self, profile: Source | None) -> None:
        self._end_stream()
        self.device.change(speaker=profile)

    def play(
        self,
        file: Source,
        *,
        noise: Source | None = None,
        snr_db: float | None = None,
        gain_db: float = 0,
        channel: int | None = None,
        seed: int = 0,
    ) -> None:
        """Play a recording right after whatever was played before."""
        self._play(sounds.recording(file, noise, snr_db, gain_db, channel, seed))

    def play_silence(
        self, seconds: float, *, noise: Source | None = None, gain_db: float = 0, seed: int = 0
    ) -> None:
        self._play(sounds.silence(seconds, noise, gain_db, seed))

    def should_hear(self, keyword: str, *, within_ms: float | None = None) -> Detection:
        """The next detection must be this keyword, and come so soon after the word's end."""
        __tracebackhide__ = True
        keyword = self._known(keyword)
        wait_s = max(LATE_S, (within_ms or 0) / 1000)
        if (stream := self._wait(wait_s)) is None:
            stream = self._streams[-1]
            near = stream.best_near_miss(keyword)
            clue = f" Its best near miss was {_described(near)}." if near else ""
            raise self._failure(f"Expected {keyword!r}, but heard nothing.{clue}", stream)
        [heard] = stream.claim(1)
        if heard.keyword != keyword:
            message = f"Expected {keyword!r}, but heard {_described(heard)}."
            raise self._failure(message, stream, heard)
        if within_ms is not None and (late_ms := 1000 * stream.delay_s(heard)) > within_ms:
            message = f"Expected {keyword!r} within {within_ms:g} ms of its end, but heard it"
            raise self._failure(f"{message} after {late_ms:.0f} ms.", stream, heard)
        return heard

    def should_hear_nothing(self) -> None:
        """There must be no detection left, nor one in the second of silence that follows."""
        __tracebackhide__ = True
        if stream := self._wait(LATE_S):
            heard = stream.claim(len(stream.unclaimed))
            listed = ", ".join(map(_described, heard[:5])) + " and more" * (len(heard) > 5)
            raise self._failure(f"Expected nothing, but heard {listed}.", stream, heard[0])

    def should_match_native(self) -> None:
        """Every network output and detection since the reset must equal the host build's."""
        __tracebackhide__ = True
        for stream in self._ended_streams():
            with open_device(evidence.on_the_host(stream.settings)) as host:
                decodes = (host.decode(stream.blocks()), stream.end())
            expected, got = ((f"{each.checksum:08x}", each.detections) for each in decodes)
            if got != expected:
                raise self._failure(f"Expected {expected} as on native, but got {got}.", stream)

    def trace_network(self, file: Source, *, gain_db: float = 0) -> NetworkTrace:
        """Play a recording from a reset, and read the network's outputs from the chip."""
        self._end_stream()
        blocks = sounds.recording(file, None, None, gain_db, None, 0).blocks()
        return trace_network(self.device, np.concatenate([np.empty(0, np.int16), *blocks]))

    def evaluate(self, corpora: Paths, **options: Any) -> Results:
        """As `ossicle.evaluate`, on this board."""
        self._end_stream()
        self.evaluation = evaluate(corpora, self.device, **options)
        return self.evaluation

    def results(self) -> Results:
        """Of the evaluation if that came last, or else of all that was played since the reset."""
        if self.evaluation:
            return self.evaluation
        takes = [stream.take() for stream in self._ended_streams()]
        clips = [Clip(stream.sounds[0].name if stream.sounds else "") for stream in self._streams]
        names, played = [clip.name for clip in clips], zip(clips, takes, strict=True)
        made = provenance(self.device, names, played, Conditions(), None, ())
        wall_s = sum(take.wall_s for take in takes)
        return summary.measured(self.device, clips, takes, [None] * len(takes), wall_s, made)

    def should_be_within(
        self,
        budget: Budget | Source | None = None,
        *,
        max: Mapping[str, float] | None = None,
        min: Mapping[str, float] | None = None,
    ) -> None:
        """The `results` must meet a budget, or limits by their dotted names."""
        __tracebackhide__ = True
        if budget is not None and (max or min):
            raise InputError("give a budget, or max and min, but not both")
        if isinstance(budget, str | os.PathLike):
            budget = read_budget(budget)
        results = gate(self.results(), budget or Budget.of(max, min))
        if broken := words.broken(results):
            if self.attach and any("accuracy" in x.name or "keywords" in x.name for x in broken):
                self.attach(evidence.mistakes_html(results.mistakes))
            lines = (f"{words.describe(x)}. {clues.clue(results, x)}".strip() for x in broken)
            raise AssertionError("\n".join(lines))

    def damage_link(self, fault: str, *, times: int = 1, seed: int = 0) -> None:
        """Spoil the next audio on its way: flip, drop, repeat, noise, flood or reset."""
        self.device.inject_fault(fault, seed, times)

    def link_losses(self) -> LinkLosses:
        """The damage that was met and repaired since the reset."""
        losses = (astuple(stream.losses()) for stream in self._ended_streams())
        return LinkLosses(*map(sum, zip(*losses, strict=True)))

    def _play(self, sound: sounds.Sound) -> None:
        if not self._streams or not self._streams[-1].is_open:
            self._streams.append(Stream(self.device))
        self.evaluation = None
        self._streams[-1].play(sound)

    def _end_stream(self) -> None:
        if self._streams:
            self._streams[-1].end()

    def _played(self) -> list[Stream]:
        if not self._streams:
            raise InputError("nothing has been played yet")
        return self._streams

    def _ended_streams(self) -> list[Stream]:
        self._end_stream()
        return self._played()

    def _wait(self, seconds: float) -> Stream | None:
        """Play silence until some stream has a detection, and return the first that has."""
        latest = self._played()[-1]
        for _ in range(round(seconds / STEP_S)):
            if latest.is_open and not any(stream.unclaimed for stream in self._streams):
                latest.play(_ONE_STEP)
        return next((stream for stream in self._streams if stream.unclaimed), None)

    def _known(self, keyword: str) -> str:
        names = [keyword_name(text) for each in self._played() for text in each.settings.keywords]
        for fold in (str, str.casefold):
            if found := [name for name in names if fold(name) == fold(keyword_name(keyword))]:
                return found[0]
        raise InputError(
            f"{keyword!r} is not one of the keywords: {', '.join(dict.fromkeys(names))}"
        )

    def _failure(self, text: str, stream: Stream, heard: Detection | None = None) -> AssertionError:
        if self.attach:
            self.attach(
                evidence.stream_html(stream, heard.emitted_s + 1 if heard else stream.seconds)
            )
        return AssertionError(text)


def _described(heard: Detection | Candidate) -> str:
    return f"{heard.keyword!r} at {heard.start_s:.2f} s with score {heard.score:.2f}"
