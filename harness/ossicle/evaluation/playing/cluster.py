"""Spread clips over Dask workers. Every file that they need is sent to them."""

from __future__ import annotations

import io
import logging
import uuid
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import soundfile
from distributed import Client, Future, KilledWorker
from distributed.comm.addressing import get_address_host_port

from ossicle.audio import SAMPLE_RATE, read_audio
from ossicle.device import Device
from ossicle.errors import DeviceError, InputError, OssicleError
from ossicle.evaluation.playing import remote
from ossicle.evaluation.playing.player import play
from ossicle.evaluation.playing.queue import Batch, TaskQueue
from ossicle.evaluation.playing.source import AudioSource
from ossicle.evaluation.playing.take import Take, Task

_CONNECT_S = 10
_NO_WORKER_S = 300
_LOOK_EVERY_S = 5
_BATCH_WALL_S = 0.5
_BATCH_AUDIO_S = 250.0  # 8 MB at 16 kHz
_LONGEST_SENT_S = 2 * 3600  # a longer recording is streamed here, so that nobody holds it whole

_log = logging.getLogger(__name__)


class Cluster:
    def __init__(self, client: Client, address: str, source: AudioSource) -> None:
        self._client, self._address, self._source = client, address, source
        self._name = uuid.uuid4().hex
        self._threads = self._waited_s = 0
        self._done: SimpleQueue[Future[Any]] = SimpleQueue()
        self.size = 1

    def open_devices(self) -> None:
        """Each worker starts its own with its first clip."""

    def play(self, device: Device, queue: TaskQueue) -> list[Take]:
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                self._play(device, queue)
        except (CancelledError, KilledWorker) as error:
            raise DeviceError(f"the cluster at {self._address} failed: {error}") from error
        return queue.wait()

    def _play(self, device: Device, queue: TaskQueue) -> None:
        # Inputs are tasks and not scattered data, so the scheduler has them when a worker dies.
        kit = self._client.submit(bytes, remote.pack(device, self._source), pure=False)
        sent: dict[Future[Any], list[int]] = {}
        audio_s = wall_s = 1e-9
        self._count_threads()
        while True:
            seconds = min(_BATCH_WALL_S * audio_s / wall_s, _BATCH_AUDIO_S)
            while len(sent) < 2 * self._threads + 1 and (batch := queue.next_batch(seconds)):
                index, first = batch[0]
                if (first.seconds or 0) > _LONGEST_SENT_S:
                    queue.deliver(
                        [index], [play(device, self._source.blocks(first), queue.advance)]
                    )
                else:
                    sent[self._send(kit, batch)] = [index for index, _ in batch]
            if not sent:
                return
            if future := self._next_done():
                takes = self._takes(future)
                queue.deliver(sent.pop(future), takes)
                queue.advance(sum(take.seconds for take in takes))
                audio_s += sum(take.seconds for take in takes)
                wall_s += sum(take.wall_s for take in takes)

    def _send(self, kit: Future[Any], batch: Batch) -> Future[Any]:
        parcel = remote.pack_clips([(task, self._content(task)) for _, task in batch])
        future = self._client.submit(remote.play_clips, self._name, kit, parcel, pure=False)
        future.add_done_callback(self._done.put)
        return future

    def _content(self, task: Task) -> bytes:
        if task.is_whole_file:
            return Path(task.path).read_bytes()
        part = read_audio(task.path, channel=self._source.channel, start=task.start, end=task.end)
        wav = io.BytesIO()
        soundfile.write(wav, part, SAMPLE_RATE, format="WAV")
        return wav.getvalue()

    def _next_done(self) -> Future[Any] | None:
        try:
            done = self._done.get(timeout=_LOOK_EVERY_S)
        except Empty:
            done = None
            self._waited_s = 0 if self._threads else self._waited_s + _LOOK_EVERY_S
            if self._waited_s == _LOOK_EVERY_S:
                _log.warning("the scheduler at %s has no worker; waiting for one", self._address)
            if self._waited_s >= _NO_WORKER_S:
                raise DeviceError(f"{self._address}: no worker for {_NO_WORKER_S} s") from None
        self._count_threads()
        return done

    def _count_threads(self) -> None:
        if self._client.status != "running":
            raise CancelledError("the scheduler is gone")
        self._threads = sum(self._client.nthreads().values())
        self.size = max(self.size, self._threads)

    def _takes(self, future: Future[Any]) -> list[Take]:
        try:
            takes: list[Take] = future.result()
        except (OssicleError, CancelledError, KilledWorker):
            raise
        except Exception as error:
            raise DeviceError(
                f"a worker failed with {error!r}; each needs this release of Ossicle installed"
            ) from error
        return takes

    def stop_devices(self) -> None:
        if self._client.status == "running":
            with suppress(OSError, CancelledError):
                self._client.run(remote.stop, self._name, on_error="ignore")


@contextmanager
def join_cluster(address: str, source: AudioSource) -> Iterator[Cluster]:
    try:
        get_address_host_port(address)
    except (ValueError, NotImplementedError) as error:
        example = "such as tcp://host:8786"
        raise InputError(f"{address}: not a scheduler's address, {example}") from error
    try:
        client = Client(address, timeout=_CONNECT_S, set_as_default=False)
    except OSError as error:
        raise DeviceError(f"no Dask scheduler answers at {address}") from error
    cluster = Cluster(client, address, source)
    with ExitStack() as stack:
        # Dask logs a traceback on losing its scheduler, which the run's own error says in a line.
        logging.getLogger("distributed.client").addFilter(_has_no_traceback)
        stack.callback(logging.getLogger("distributed.client").removeFilter, _has_no_traceback)
        stack.callback(client.close)
        stack.callback(cluster.stop_devices)
        yield cluster


def _has_no_traceback(record: logging.LogRecord) -> bool:
    return not record.exc_info
