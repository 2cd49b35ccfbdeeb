"""Write the folder of sources that a product builds."""

import os
from pathlib import Path

import jinja2

from ossicle.device import Settings
from ossicle.device.configuration import Configuration
from ossicle.engine import Recogniser
from ossicle.errors import InputError
from ossicle.export.c_text import c_bytes, c_names, c_string
from ossicle.model import load_model
from ossicle.paths import FIRMWARE
from ossicle.toolchain.cache import fingerprint

_HEADER = "ossicle_product.h"
_COPIED = ("engine", "app", "boards/cortex-m", "boards/sam4s")
_NOT_COPIED = ("image.c", "measure.c", "measure.h")  # of the harness's own builds


def export_sources(settings: Settings, out: str | os.PathLike[str]) -> Path:
    """Into a folder that is new, empty or an earlier export. Returns the product's header."""
    folder = Path(out)
    if folder.is_file() or (any(folder.glob("[!.]*")) and not (folder / _HEADER).exists()):
        raise InputError(f"{folder}: holds other files; export into a folder of its own")
    copied = {
        path.relative_to(FIRMWARE): path.read_bytes()
        for part in _COPIED
        for path in sorted((FIRMWARE / part).iterdir())
        if path.is_file() and path.name not in _NOT_COPIED
    }
    for name, content in (_generated(settings, list(copied.values())) | copied).items():
        path = folder / name
        if not path.exists() or path.read_bytes() != content:  # so that make sees no change
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    return folder / _HEADER


def _generated(settings: Settings, sources: list[bytes]) -> dict[Path, bytes]:
    model = load_model(settings.model)
    configuration = Configuration.of(settings, model)
    speaker = configuration.speaker
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("ossicle.export"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(c_bytes=c_bytes, c_names=c_names, c_string=c_string)
    values = {
        "model": model,
        "keywords": configuration.keywords,
        "speaker": speaker,
        "memory_bytes": Recogniser(model, speaker or None).memory_bytes,
        "pool_bytes": configuration.needed_bytes + -configuration.needed_bytes % 8,
        "build_id": fingerprint([*sources, model.blob, configuration.keywords.table, speaker])[:8],
    }
    return {
        Path(name): templates.get_template(f"{name}.jinja").render(values).encode()
        for name in (_HEADER, "ossicle_product.c", "CMakeLists.txt")
    }
