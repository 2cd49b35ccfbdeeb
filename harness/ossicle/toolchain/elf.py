"""Read from a firmware image what goes into flash, and where an address is in the source."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from elftools.common.exceptions import ELFError
from elftools.dwarf.compileunit import CompileUnit
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ossicle.errors import InputError


@contextmanager
def _opened(path: Path) -> Iterator[ELFFile]:
    try:
        with path.open("rb") as file:
            elf = ELFFile(file)
            if elf["e_machine"] != "EM_ARM" or elf["e_type"] != "ET_EXEC":
                raise InputError(f"{path}: not a linked image for a 32-bit Arm core")
            yield elf
    except ELFError as error:
        raise InputError(f"{path}: not a readable ELF file ({error})") from None


def flash_contents(path: Path) -> list[tuple[int, bytes]]:
    """The sections that are stored, by rising load address. The vector table starts the first."""
    with _opened(path) as elf:
        stored = [s for s in elf.iter_sections() if s["sh_type"] != "SHT_NOBITS" and s["sh_size"]]
        parts = sorted(
            (segment["p_paddr"] + section["sh_offset"] - segment["p_offset"], section.data())
            for segment in elf.iter_segments("PT_LOAD")
            for section in stored
            if section["sh_flags"] & 2 and segment.section_in_segment(section)  # SHF_ALLOC
        )
    if not parts:
        raise InputError(f"{path}: the image holds no code")
    return parts


@dataclass(frozen=True, order=True)
class Function:
    start: int
    end: int
    name: str


def functions(path: Path) -> list[Function]:
    """By rising address, one for each. None if the image has been stripped."""
    with _opened(path) as elf:
        found = {
            symbol["st_value"] & ~1: (symbol["st_size"], symbol.name.partition(".")[0])
            for table in elf.iter_sections("SHT_SYMTAB")
            if isinstance(table, SymbolTableSection)
            for symbol in table.iter_symbols()
            if symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_size"]
        }
    return sorted(Function(start, start + size, name) for start, (size, name) in found.items())


def describe(path: Path, address: int) -> str | None:
    """Such as `oss_feed (recogniser.c:42)`. None if no function is there."""
    name = next((f.name for f in functions(path) if f.start <= address < f.end), None)
    if name is None:
        return None
    with _opened(path) as elf:
        if elf.get_section_by_name(".debug_info"):
            for unit in elf.get_dwarf_info(relocate_dwarf_sections=False).iter_CUs():
                if place := _source_line(unit, address):
                    return f"{name} ({place})"
    return f"{name} ({address:#010x})"


def _source_line(unit: CompileUnit, address: int) -> str | None:
    program = unit.dwarfinfo.line_program_for_CU(unit)
    if program is None:
        return None
    start = before = None
    for state in (entry.state for entry in program.get_entries() if entry.state):
        start = state.address if start is None else start  # 0 for code that the linker dropped
        if start and before and before.address <= address < state.address:
            name = program["file_entry"][before.file - (program["version"] < 5)].name
            return f"{PureWindowsPath(name.decode(errors='replace')).name}:{before.line}"
        if state.end_sequence:
            start = before = None
        elif state.line:  # line 0 is code that belongs to no line
            before = state
    return None
