"""Flash, RAM and worst-case stack of a Cortex-M image, read from its ELF."""

from pathlib import Path

from ossicle.footprint.value import Footprint

__all__ = ["Footprint", "measure_footprint"]


def measure_footprint(elf: Path) -> Footprint:
    # Imported late: whoever only reads results should not wait for the ELF reader and disassembler.
    from ossicle.footprint.image import read_image
    from ossicle.footprint.sizes import account
    from ossicle.footprint.stack import bound_stack

    image = read_image(Path(elf))
    return account(image, bound_stack(image))
