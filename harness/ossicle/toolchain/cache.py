"""Build products in the user's cache, named by the content of what they are made from."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from ossicle.paths import cache_dir

_COMPLETE = ".complete"


def fingerprint(parts: Iterable[bytes | str | Path]) -> str:
    """Sixteen hex digits that change with any part. A path stands for its name and content."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path):
            part = part.name.encode() + b"\0" + part.read_bytes()
        digest.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return digest.hexdigest()[:16]


def is_cached(name: str) -> bool:
    return (cache_dir() / name / _COMPLETE).exists()


def cached_folder(name: str, make: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `make` fills the first time.

    Processes that ask at once wait for one of them. A half-made folder is made again.
    """
    folder = cache_dir() / name
    complete = folder / _COMPLETE
    if not complete.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not complete.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir(exist_ok=True)
                make(folder)
                complete.touch()
    return folder
