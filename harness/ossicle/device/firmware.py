"""Build the firmware around a model."""

from collections.abc import Sequence
from pathlib import Path

from ossicle.device.configuration import Configuration
from ossicle.device.settings import Settings
from ossicle.engine import memory_bytes
from ossicle.model import load_model
from ossicle.paths import FIRMWARE
from ossicle.toolchain.cross import cross_compile

APP = FIRMWARE / "app"
FRAMING = (APP / "frame.c", APP / "receiver.c")
SERVER = (*FRAMING, APP / "server.c")


def build_image(configuration: Configuration, main: Sequence[Path] = (APP / "main.c",)) -> Path:
    settings, model = configuration.settings, configuration.model
    configuration.check_fits(configuration.pool_bytes)
    return cross_compile(
        settings.built_for,
        settings.toolchain,
        [*SERVER, *main],
        varying=[APP / "image.c"],
        defines={
            "OSS_MODEL_BYTES": len(model.blob),
            "OSS_MEMORY_BYTES": memory_bytes(model),
            "OSS_POOL_BYTES": configuration.pool_bytes,
        },
        files={"model.bin": model.blob},
    )


def build_firmware(settings: Settings) -> Path:
    """The ELF that these settings run, in the cache."""
    return settings.elf or build_image(Configuration.of(settings, load_model(settings.model)))
