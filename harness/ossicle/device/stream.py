"""Gather the replies of one stream, from a reset to the end of its flush."""

import numpy as np

from ossicle.device import protocol
from ossicle.device.configuration import Configuration
from ossicle.device.protocol import STEP, STEP_BYTES, STEP_COST, STEP_HEARD, STEP_VERDICT, Message
from ossicle.device.values import STEP_S, Counts, Decode, Detection, LinkLosses, Trace
from ossicle.engine.settings import SAMPLE_RATE_HZ
from ossicle.errors import DeviceError

_COST_BYTES = STEP_COST.stop - STEP_COST.start


class Stream:
    def __init__(self, configuration: Configuration, counters: int, trace: bool) -> None:
        self.samples = 0
        self.detections: list[Detection] = []
        self._near_misses: list[Detection] = []
        self._keywords, self._model = configuration.keywords, configuration.model
        self._counters = counters
        self._steps = self._checksum = self._stack_bytes = self._bad_frames = self._lost_bytes = 0
        self._costs = bytearray()
        self._rows: list[bytes] | None = [] if trace else None

    def take(self, replies: list[Message]) -> None:
        steps = [payload for kind, payload in replies if kind == STEP]
        if steps:
            self._take_steps(steps)
        if replies and replies[-1][0] == protocol.END:
            self._take_end(replies[-1][1])

    def _take_steps(self, steps: list[bytes]) -> None:
        for number, payload in enumerate(steps, self._steps):
            if payload[STEP_VERDICT]:
                self._hear(payload[STEP_HEARD], number)
        self._steps += len(steps)
        self._check_steps(int.from_bytes(steps[-1][:4], "little") + 1)
        self._checksum = int.from_bytes(steps[-1][4:8], "little")
        if self._counters:
            self._costs += b"".join([payload[STEP_COST] for payload in steps])
        if self._rows is not None:
            self._rows += [payload[STEP_BYTES:] for payload in steps]

    def _take_end(self, payload: bytes) -> None:
        steps, self._checksum, heard, *rest = protocol.END_LAYOUT.unpack(payload)
        self._stack_bytes, self._bad_frames, self._lost_bytes = rest
        self._check_steps(steps)
        self._hear(heard, steps - 1)

    def _check_steps(self, steps: int) -> None:
        if steps != self._steps:
            raise DeviceError(f"the device counts {steps} steps, and the host {self._steps}")

    def _hear(self, heard: bytes, step: int) -> None:
        first, last, keyword, margin_q8, verdict = protocol.HEARD_LAYOUT.unpack(heard)
        if verdict:
            delay, accepted = self._model.delay_steps, verdict == protocol.DETECTED
            start_s, end_s, emitted_s = (
                round(max(0, steps) * STEP_S, 2)
                for steps in (first - delay, last + 1 - delay, step + 1)
            )
            name, score = self._keywords.names[keyword], self._keywords.score(margin_q8)
            found = self.detections if accepted else self._near_misses
            found.append(Detection(name, start_s, end_s, emitted_s, score, step, accepted))

    def _counts(self, from_step: int) -> tuple[Counts | None, Counts | None, Counts | None]:
        if not self._counters:
            return None, None, None
        costs = np.frombuffer(self._costs[from_step * _COST_BYTES :], "<u4").reshape(-1, 3)
        instructions = costs[:, 0] if self._counters & protocol.HAS_INSTRUCTIONS else None
        if not self._counters & protocol.HAS_CYCLES:
            return instructions, None, None
        return instructions, costs[:, 1], costs[:, 1] + costs[:, 2]

    def _trace(self, from_step: int) -> Trace | None:
        if self._rows is None:
            return None
        split = 2 * self._model.outputs
        width = len(self._rows[0]) if self._rows else split
        rows = np.frombuffer(b"".join(self._rows[from_step:]), np.int8).reshape(-1, width)
        return Trace(rows[:, :split].copy().view("<i2"), rows[:, split:])

    def result(self, from_step: int, bad_replies: int, retries: int) -> Decode:
        instructions, cycles, cycles_with_waits = self._counts(from_step)
        return Decode(
            seconds=self.samples / SAMPLE_RATE_HZ,
            checksum=self._checksum,
            detections=tuple(found for found in self.detections if found.step >= from_step),
            near_misses=tuple(found for found in self._near_misses if found.step >= from_step),
            steps=self._steps,
            instructions=instructions,
            cycles=cycles,
            cycles_with_waits=cycles_with_waits,
            stack_bytes=self._stack_bytes or None,
            losses=LinkLosses(self._bad_frames + bad_replies, self._lost_bytes, retries),
            trace=self._trace(from_step),
        )
