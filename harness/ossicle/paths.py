"""Where the firmware sources, the shipped models and the user's cache are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def _bundled(in_wheel: str, in_checkout: str) -> Path:
    packaged = _PACKAGE / in_wheel
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / in_checkout


FIRMWARE = _bundled("firmware_sources", "firmware")
MODELS = _bundled("shipped_models", "models")


def cache_dir() -> Path:
    """The folder for downloads and builds. It is safe to delete."""
    return Path(os.environ.get("OSSICLE_CACHE") or platformdirs.user_cache_dir("ossicle")).resolve()
