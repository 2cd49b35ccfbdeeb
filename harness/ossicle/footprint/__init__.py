"""Flash, RAM and worst-case stack of a Cortex-M image, read from its ELF."""

import os
from pathlib import Path

import msgspec

from ossicle.errors import InputError
from ossicle.footprint.value import Footprint

__all__ = ["Footprint", "measure_footprint"]


def measure_footprint(elf: str | os.PathLike[str]) -> Footprint:
    """Cached by the image's content, as every run needs it."""
    from ossicle.toolchain.cache import cached_folder, fingerprint

    def make(folder: Path) -> None:
        # Imported late: the ELF reader and the disassembler take longer than most commands.
        from ossicle.footprint.image import read_image
        from ossicle.footprint.sizes import account
        from ossicle.footprint.stack import bound_stack

        image = read_image(Path(elf))
        footprint = account(image, bound_stack(image))
        (folder / "footprint.json").write_bytes(msgspec.json.encode(footprint))

    try:
        key = fingerprint([Path(elf), *sorted(Path(__file__).parent.glob("*.py"))])
    except OSError as error:
        raise InputError(f"{elf}: {error.strerror}") from error
    stored = cached_folder(f"footprints/{key}", make) / "footprint.json"
    return msgspec.json.decode(stored.read_bytes(), type=Footprint)
