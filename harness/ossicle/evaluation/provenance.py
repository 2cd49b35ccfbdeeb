"""What was run, on what and with what."""

import hashlib
import platform
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

import numpy as np
import soundfile
import soxr

from ossicle import demo
from ossicle.corpus import Clip
from ossicle.device import Device
from ossicle.evaluation.arguments import as_paths, shown
from ossicle.evaluation.conditions import Conditions
from ossicle.evaluation.playing.take import Take
from ossicle.keywords import keyword_name
from ossicle.results import Provenance


def provenance(
    device: Device,
    inputs: Sequence[str],
    played: Iterable[tuple[Clip, Take]],
    conditions: Conditions,
    channel: int | None,
    command: Sequence[str],
) -> Provenance:
    info, settings = device.info, device.settings
    return Provenance(
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        command=tuple(map(shown, command)),
        tools=_tools() | dict(info.tools),
        board=info.board,
        clock_hz=info.clock_hz,
        baud=info.baud,
        build_id=info.build_id,
        elf_sha256=_file_sha256(info.elf),
        model=shown(str(settings.model)),
        model_id=info.model_id,
        model_sha256=hashlib.sha256(device.model.blob).hexdigest(),
        keywords=tuple(map(keyword_name, settings.keywords)),
        keywords_as_set=settings.keywords,
        sensitivity=settings.sensitivity,
        decoder=settings.decoder,
        speaker=shown(str(settings.speaker)) if settings.speaker else None,
        speaker_sha256=_file_sha256(settings.speaker),
        channel=channel,
        corpora=tuple(map(shown, inputs)),
        corpus_sha256=_corpus_sha256(played),
        synthetic=any(Path(path).resolve().is_relative_to(demo.AUDIO) for path in inputs),
        noise=tuple(map(shown, as_paths(conditions.noise))),
        seed=conditions.seed,
    )


def _tools() -> dict[str, str]:
    return {
        "ossicle": metadata.version("ossicle"),
        "python": platform.python_version(),
        "numpy": np.__version__,
        "libsndfile": soundfile.__libsndfile_version__,
        "soxr": soxr.__version__,
    }


def _file_sha256(path: Path | None) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path else None


def _corpus_sha256(played: Iterable[tuple[Clip, Take]]) -> str:
    digest = hashlib.sha256()
    for clip, take in played:
        spans = [(span.start, span.end, span.text) for span in clip.spans or ()]
        digest.update(take.audio_sha256 + ascii((clip.text, spans)).encode())
    return digest.hexdigest()
