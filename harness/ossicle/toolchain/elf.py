"""Read from a firmware image what goes into flash, and where an address is in the source."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from elftools.common.exceptions import ELFError
from elftools.dwarf.compileunit import CompileUnit
from elftools.elf.elffile import ELFFile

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


@dataclass(frozen=True)
class Function:
    name: str
    start: int
    end: int
    file: str  # empty without debug information


class SourceMap:
    def __init__(self, path: Path) -> None:
        self._rows: list[tuple[int, bool, str, int]] = []  # address, is code, file, line
        with _opened(path) as elf:
            units = {}
            if elf.get_section_by_name(".debug_info"):
                for unit in elf.get_dwarf_info(relocate_dwarf_sections=False).iter_CUs():
                    name = unit.get_top_DIE().attributes.get("DW_AT_name")
                    rows = list(_line_rows(unit))
                    units |= {row[0]: _base_name(name.value) for row in rows if name and row[1]}
                    self._rows += rows
            table = elf.get_section_by_name(".symtab")
            spans = {
                symbol["st_value"] & ~1: (symbol.name, symbol["st_size"])
                for symbol in (table.iter_symbols() if table else ())
                if symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_size"]
            }
        self._rows.sort(key=lambda row: row[:2])
        self._functions = [
            Function(name, start, start + size, units.get(start, ""))
            for start, (name, size) in sorted(spans.items())
        ]

    def function(self, address: int) -> Function | None:
        index = bisect_right(self._functions, address, key=lambda function: function.start) - 1
        return (
            self._functions[index] if index >= 0 and address < self._functions[index].end else None
        )

    def describe(self, address: int) -> str:
        """Such as `oss_feed (recogniser.c:42)`."""
        function = self.function(address)
        if function is None:
            return f"{address:#010x}"
        index = bisect_right(self._rows, address, key=lambda row: row[0]) - 1
        if index < 0 or not self._rows[index][1]:
            return f"{function.name} ({address:#010x})"
        return f"{function.name} ({self._rows[index][2]}:{self._rows[index][3]})"


def _base_name(name: bytes) -> str:
    return PureWindowsPath(name.decode(errors="replace")).name  # takes either kind of slash


def _line_rows(unit: CompileUnit) -> Iterator[tuple[int, bool, str, int]]:
    program = unit.dwarfinfo.line_program_for_CU(unit)
    if program is None:
        return
    files = [_base_name(entry.name) for entry in program["file_entry"]]
    first_file = 0 if program["version"] >= 5 else 1
    sequence = []
    for state in (entry.state for entry in program.get_entries() if entry.state):
        if state.line or state.end_sequence:  # line 0 is code that belongs to no line
            file = files[state.file - first_file]
            sequence.append((state.address, not state.end_sequence, file, state.line))
        if state.end_sequence:
            if sequence[0][0]:  # the linker puts what it dropped at address 0
                yield from sequence
            sequence = []
