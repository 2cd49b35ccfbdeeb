"""What a firmware image takes of flash, RAM and stack. Plain data, stored in the results."""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True)
class Usage:
    """A part of the image. Initialised data and code that runs from RAM take both memories."""

    name: str
    flash_bytes: int
    ram_bytes: int


@dataclass(frozen=True)
class Symbol(Usage):
    """A function or object. One named in brackets holds its section's bytes that have no symbol."""

    module: str
    section: str


@dataclass(frozen=True)
class Frame:
    """One function on a call chain, and the stack that it holds there."""

    function: str
    bytes: int


@dataclass(frozen=True)
class StackBound:
    """The static worst case: the deepest call chain, with every interrupt that can nest on it."""

    bytes: int | None  # None when no bound exists; the notes say why
    reserved_bytes: int | None  # None when the linker script sets no section aside
    deepest: tuple[Frame, ...]  # adds up to the bound
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Footprint:
    """The sections add up to the totals, and so do the symbols."""

    flash_bytes: int
    ram_bytes: int  # with the reserved stack, or with the bound if none is reserved
    text_bytes: int  # these three are the columns of binutils' `size`
    data_bytes: int
    bss_bytes: int
    sections: tuple[Usage, ...]
    symbols: tuple[Symbol, ...]
    stack: StackBound

    @property
    def modules(self) -> tuple[Usage, ...]:
        """The symbols summed by source file, largest first."""
        flash, ram = Counter[str](), Counter[str]()
        for symbol in self.symbols:
            flash[symbol.module] += symbol.flash_bytes
            ram[symbol.module] += symbol.ram_bytes
        return tuple(Usage(name, flash[name], ram[name]) for name, _ in (flash + ram).most_common())
