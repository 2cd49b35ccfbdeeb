"""Work out a corpus's form and list its clips."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from ossicle.audio import audio_seconds
from ossicle.corpus import manifest
from ossicle.corpus.audacity import read_labels
from ossicle.corpus.clip import Clip
from ossicle.corpus.text import read_lines
from ossicle.errors import InputError

# Formats that libsndfile lacks are here too, so that they are refused and not passed over.
_AUDIO = re.compile(
    r"\.(wave?|flac|og[ga]|opus|mp[234]|aif[fc]?|au|caf|w64|rf64|sph"
    r"|m4[ab]|aac|wma|amr|3gp|webm|mka|raw|pcm)$",
    re.IGNORECASE,
)
_STRAY = re.compile(
    r"(\.(txt|md|[ct]sv|json|toml|xml|html|png|jpg|pdf|xlsx|aup3|ini|db)|^licen[cs]e|^readme)$",
    re.IGNORECASE,
)
_SPEECH_COMMANDS_SPEAKER = re.compile(r"([0-9a-f]{8})_nohash_")
_NO_WORD = re.compile(r"_.*_")  # _silence_, _unknown_, _background_noise_

_log = logging.getLogger(__name__)


def read_corpus(
    path: str | os.PathLike[str], is_label: Callable[[str], bool] = lambda _: False
) -> list[Clip]:
    """List the clips of a manifest, a labelled recording or a folder, in a fixed order.

    A folder of bare recordings is taken as one label's folder if `is_label` accepts its name.
    """
    root = os.fspath(path)
    if os.path.isdir(root):
        clips = _read_folder(root, is_label)
    elif not os.path.exists(root):
        raise InputError(f"{root}: no such file or folder")
    elif root.lower().endswith((*manifest.SUFFIXES, ".txt")) or not _is_audio(root):
        clips = manifest.read_manifest(root)
    else:
        folder, name = os.path.split(root)
        beside = {other.lower(): other for other in os.listdir(folder or ".")}
        clips = [_with_labels(folder, name, beside) or _refuse_unlabelled(root)]
    if not clips:
        raise InputError(f"{root}: holds no audio")
    return clips


def find_audio(path: str | os.PathLike[str]) -> list[str]:
    """A file itself, or the recordings at any depth in a folder, whatever their labels."""
    root = os.fspath(path)
    if not os.path.isdir(root):
        return [root]
    tree = _walk(root, set())
    files = [
        os.path.join(folder, n) for folder, names in tree for n in names if _is_audio(folder, n)
    ]
    if not files:
        raise InputError(f"{root}: holds no audio")
    return files


def _read_folder(root: str, is_label: Callable[[str], bool]) -> list[Clip]:
    tree = list(_walk(root, set()))
    audio = {folder: [n for n in names if _is_audio(folder, n)] for folder, names in tree}
    manifests = _manifests(*tree[0])
    if manifests and (listed := _from_manifests(root, manifests, audio)):
        return listed

    def is_known(name: str) -> bool:
        return bool(_NO_WORD.fullmatch(name)) or is_label(name)

    clips = []
    for folder, names in tree:
        if folder == root:
            own_name = os.path.basename(os.path.abspath(root))
            label = own_name if is_known(own_name) else None
        elif inner := _manifests(folder, names):
            raise InputError(f"{inner[0]}: is a corpus of its own inside {root}; name each one")
        else:
            parts = os.path.relpath(folder, root).split(os.sep)
            label = next(filter(is_known, parts), parts[0])
        transcripts = [name for name in names if name.lower().endswith(".trans.txt")]
        if transcripts:
            clips += _read_chapter(folder, transcripts, audio[folder])
            continue
        beside = {name.lower(): name for name in names}
        labelled = {name: _with_labels(folder, name, beside) for name in audio[folder]}
        if any(labelled.values()):
            label = None
        clips += [clip or _named_by_folder(folder, name, label) for name, clip in labelled.items()]
    return clips


def _walk(folder: str, above: set[str]) -> Iterator[tuple[str, list[str]]]:
    """Each folder with its files' names, following links but not round a loop."""
    real = os.path.realpath(folder)
    if real in above:
        return
    try:
        with os.scandir(folder) as scan:
            is_folder = {e.name: e.is_dir() for e in scan if not e.name.startswith(".")}
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from error
    names = sorted(is_folder.keys() - {"__MACOSX"})
    yield folder, [name for name in names if not is_folder[name]]
    for name in filter(is_folder.get, names):
        yield from _walk(os.path.join(folder, name), above | {real})


def _is_audio(*parts: str) -> bool:
    if _AUDIO.search(parts[-1]):
        return True
    if _STRAY.search(parts[-1]):
        return False
    try:
        audio_seconds(os.path.join(*parts))
    except InputError:
        _log.warning("%s is not audio, so it is no clip", os.path.join(*parts))
        return False
    return True


def _manifests(folder: str, names: list[str]) -> list[str]:
    reports = {"clips.csv"} if "results.json" in names else set()  # it has a path and a text too
    files = (os.path.join(folder, name) for name in names if name not in reports)
    return list(filter(manifest.is_manifest, files))


def _from_manifests(root: str, manifests: list[str], audio: dict[str, list[str]]) -> list[Clip]:
    """The clips of a folder's one complete manifest; none if the folders are the labels."""
    listed = [clip for file in manifests for clip in manifest.read_manifest(file)]
    present = {os.path.abspath(os.path.join(f, n)) for f, names in audio.items() for n in names}
    if len(manifests) == 1 and present <= {os.path.abspath(clip.name) for clip in listed}:
        return listed
    if not audio[root] and any(clip.text == clip.path.parent.name for clip in listed):
        return []
    raise InputError(
        f"{root}: no single manifest lists all its audio; name one: {', '.join(manifests)}"
    )


def _read_chapter(folder: str, transcripts: list[str], audio: list[str]) -> list[Clip]:
    """One folder of a LibriSpeech tree."""
    lines = (line for name in transcripts for line in read_lines(os.path.join(folder, name)))
    texts = {words[0]: " ".join(words[1:]).lower() for words in map(str.split, lines) if words}
    stems = {name: os.path.splitext(name)[0] for name in audio}
    transcript = os.path.join(folder, transcripts[0])
    if unheard := texts.keys() - stems.values():
        _log.warning("%s lists %d clips that are not there", transcript, len(unheard))
    for name, stem in stems.items():
        if stem not in texts:
            raise InputError(f"{os.path.join(folder, name)}: has no line in {transcript}")
    return [Clip(os.path.join(folder, n), texts[s], s.split("-")[0]) for n, s in stems.items()]


def _with_labels(folder: str, name: str, beside: dict[str, str]) -> Clip | None:
    stem = os.path.splitext(name)[0]
    for candidate in (f"{stem}.txt", f"{name}.txt", f"{stem}.labels.txt"):
        if labels := beside.get(candidate.lower()):
            clip = Clip(os.path.join(folder, name))
            return replace(clip, spans=read_labels(os.path.join(folder, labels)))
    return None


def _named_by_folder(folder: str, name: str, label: str | None) -> Clip:
    if label is None:
        return _refuse_unlabelled(os.path.join(folder, name))
    text = "" if _NO_WORD.fullmatch(label) else label.replace("_", " ")
    speaker = _SPEECH_COMMANDS_SPEAKER.search(name)
    return Clip(os.path.join(folder, name), text, speaker[1] if speaker else None)


def _refuse_unlabelled(path: str) -> Clip:
    raise InputError(
        f"{path}: nothing says what it holds; put it in a folder named after its label, list it "
        f"in a CSV, or save Audacity labels as {os.path.splitext(path)[0]}.txt (empty for none)"
    )
