"""The harness's own speeds, in wall time."""

import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import soundfile

import ossicle
from ossicle.audio import SAMPLE_RATE, read_audio
from ossicle.bench.figures import Figures
from ossicle.demo import CORPUS
from ossicle.device import Settings, open_device
from ossicle.engine.settings import STEP_SAMPLES
from ossicle.errors import DeviceError

_NATIVE_CLIPS, _RENODE_CLIPS = 2000, 300
_TRIES = 3


def _command_seconds(*arguments: str | Path) -> float:
    """The best of a few tries, from the start of Python to its end."""
    times = []
    for _ in range(_TRIES):
        start = time.perf_counter()
        done = subprocess.run([sys.executable, "-m", "ossicle", *arguments], capture_output=True)
        times.append(time.perf_counter() - start)
        if done.returncode:
            raise DeviceError(done.stderr.decode(errors="replace").strip())
    return min(times)


def _corpus(folder: Path, clips: int) -> Path:
    """One-second WAV files in a folder per label, as Speech Commands has them."""
    made: dict[Path, Path] = {}
    for number, source in enumerate(islice(cycle(sorted(CORPUS.glob("*/*.flac"))), clips)):
        path = folder / source.parent.name / f"{number}.wav"
        path.parent.mkdir(parents=True, exist_ok=True)
        if source in made:
            shutil.copyfile(made[source], path)
        else:
            pcm = np.pad(read_audio(source), (0, SAMPLE_RATE))[:SAMPLE_RATE]
            soundfile.write(made.setdefault(source, path), pcm, SAMPLE_RATE)
    return folder


def _native_speed(settings: Settings, corpus: Path) -> float:
    speeds = []
    with open_device(replace(settings, target="native", toolchain="zig")) as device:
        for _ in range(_TRIES):
            start = time.perf_counter()
            results = ossicle.evaluate(corpus, device)
            speeds.append(results.run.audio_seconds / (time.perf_counter() - start))
    return max(speeds)


def _two_jobs_over_one(settings: Settings, corpus: Path) -> float:
    one, two = (ossicle.evaluate(corpus, settings, jobs=jobs) for jobs in (1, 2))
    if (one.clips, one.cost) != (two.clips, two.cost):
        raise DeviceError("two jobs gave other results than one")
    return one.run.stream_seconds / two.run.stream_seconds


def harness_figures(settings: Settings) -> Figures:
    with tempfile.TemporaryDirectory(prefix="ossicle-") as name:
        folder = Path(name)
        soundfile.write(frame := folder / "frame.wav", np.zeros(STEP_SAMPLES), SAMPLE_RATE)
        figures = {
            "help_seconds": _command_seconds("--help"),
            "first_frame_seconds": _command_seconds("run", "--model", settings.model, frame),
            "native_times_real_time": _native_speed(settings, _corpus(folder / "a", _NATIVE_CLIPS)),
            "two_jobs_over_one": _two_jobs_over_one(settings, _corpus(folder / "b", _RENODE_CLIPS)),
        }
    return {f"harness.{name}": round(value, 2) for name, value in figures.items()}
