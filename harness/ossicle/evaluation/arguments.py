"""The forms that the API's arguments may take."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

from ossicle.audio import Source
from ossicle.device import Device, Settings, open_device

Paths = Source | Iterable[Source]


def as_paths(paths: Paths) -> list[str]:
    return [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def settings_of(device: Settings | Device | None) -> Settings:
    return device.settings if isinstance(device, Device) else device or Settings()


def opened(device: Settings | Device | None) -> AbstractContextManager[Device]:
    """A device that is started from settings is stopped again; the caller's own is left open."""
    return nullcontext(device) if isinstance(device, Device) else open_device(settings_of(device))


def shown(text: str) -> str:
    """A name as valid Unicode: bytes that are not UTF-8 are written as escapes."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
