"""The slow passes over a corpus, features and alignments, kept in the user's cache."""

import functools
import hashlib
import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from ossicle.audio import Pcm, read_audio
from ossicle.corpus import Clip
from ossicle.engine import features
from ossicle.paths import cache_dir
from ossicle.training.align import Alignment, align
from ossicle.training.degrade import degraded

_CLIPS_PER_FILE = 250
# Its features are in the cache's keys, which thus change with the front end.
_PROBE = np.random.default_rng(0).integers(-999, 999, 3200, np.int16)


def read_clip(clip: Clip) -> Pcm:
    return read_audio(clip.path, start=clip.start, end=clip.end)


def features_of(clips: Sequence[Clip]) -> list[NDArray[np.int16]]:
    """The firmware's own features for each clip."""
    return _cached("Reading", _features, clips, features(_PROBE).tobytes())


def degraded_features_of(clips: Sequence[Clip]) -> list[NDArray[np.int16]]:
    """The same after a room's echoes or clipping."""
    return _cached("Degrading", _degraded_features, clips, features(degraded(_PROBE)).tobytes())


def alignments_of(clips: Sequence[Clip]) -> list[Alignment]:
    """An alignment for each clip, with no rows where the transcript does not fit."""
    return _cached("Aligning", _alignment, clips, b"1")


def _features(clip: Clip) -> NDArray[np.int16]:
    return features(read_clip(clip))


def _degraded_features(clip: Clip) -> NDArray[np.int16]:
    return features(degraded(read_clip(clip)))


def _alignment(clip: Clip) -> Alignment:
    found = align(read_clip(clip), clip.text) if clip.text else None
    return np.zeros((0, 4), np.int32) if found is None else found


def _cached(
    action: str, work: Callable[[Clip], NDArray[Any]], clips: Sequence[Clip], version: bytes
) -> list[NDArray[Any]]:
    folder = cache_dir() / "speech"
    folder.mkdir(parents=True, exist_ok=True)
    parts = [clips[i : i + _CLIPS_PER_FILE] for i in range(0, len(clips), _CLIPS_PER_FILE)]
    files = [str(folder / _key(action.encode() + version, part)) for part in parts]
    missing = {f: part for f, part in zip(files, parts, strict=True) if not os.access(f, os.R_OK)}
    store = functools.partial(_store, work)
    if len(missing) == 1:
        store(*missing.popitem())
    elif missing:
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
            done = pool.map(store, missing, missing.values())
            list(track(done, action, len(missing), console=Console(stderr=True), transient=True))
    stored = map(safetensors.numpy.load_file, files)
    return [rows for part in stored for rows in np.split(part["rows"], part["ends"][:-1])]


def _key(version: bytes, clips: Sequence[Clip]) -> str:
    digest = hashlib.sha256(version)
    for clip in clips:
        stat = clip.path.stat()
        facts = (clip.path.name, stat.st_size, stat.st_mtime_ns, clip.text, clip.start, clip.end)
        digest.update(repr(facts).encode())
    return digest.hexdigest()


def _store(work: Callable[[Clip], NDArray[Any]], file: str, clips: Sequence[Clip]) -> None:
    results = [work(clip) for clip in clips]
    tensors = {"rows": np.concatenate(results), "ends": np.cumsum([len(r) for r in results])}
    safetensors.numpy.save_file(tensors, f"{file}.{os.getpid()}")
    os.replace(f"{file}.{os.getpid()}", file)  # noqa: PTH105
