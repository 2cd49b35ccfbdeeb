"""The parts of an ELF that the footprint needs, as plain values."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from elftools.common.exceptions import DWARFError, ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Section as ElfSection

from ossicle.errors import InputError
from ossicle.footprint.modules import SourceFiles


@dataclass(frozen=True)
class Label:
    """A function or an object."""

    name: str
    address: int
    size: int
    is_function: bool
    module: str


@dataclass(frozen=True)
class Section:
    name: str
    address: int
    size: int
    contents: bytes  # empty if nothing is stored in flash
    in_ram: bool
    is_text: bool  # as `size` sees it: code, or read-only
    labels: list[Label]  # by address, the longest first
    marks: list[tuple[int, bool]]  # Arm mapping symbols: from this address on, is it Thumb code?

    @property
    def end(self) -> int:
        return self.address + self.size

    def read(self, start: int, end: int) -> bytes:
        return self.contents[start - self.address : end - self.address]


Image = list[Section]  # those that take memory on the chip, by address


def read_image(path: Path) -> Image:
    try:
        with path.open("rb") as stream:
            elf = ELFFile(stream)
            if elf["e_machine"] != "EM_ARM" or elf["e_type"] != "ET_EXEC":
                raise InputError(f"{path}: not a linked 32-bit Arm image")
            return sorted(_sections(elf), key=lambda section: section.address)
    except (ELFError, DWARFError, OSError, OverflowError) as error:
        raise InputError(f"{path}: not a readable ELF file ({error})") from error


def _sections(elf: ELFFile) -> Iterator[Section]:
    sections = {
        index: Section(
            name=section.name,
            address=section["sh_addr"],
            size=section["sh_size"],
            contents=b"" if section["sh_type"] == "SHT_NOBITS" else section.data(),
            in_ram=_in_ram(elf, section),
            is_text=bool(flags & SH_FLAGS.SHF_EXECINSTR or not flags & SH_FLAGS.SHF_WRITE),
            labels=[],
            marks=[],
        )
        for index, section in enumerate(elf.iter_sections())
        if (flags := section["sh_flags"]) & SH_FLAGS.SHF_ALLOC and section["sh_size"]
    }
    _add_symbols(elf, sections)
    for section in sections.values():
        section.labels.sort(key=lambda label: (label.address, -label.size))
        section.marks.sort()
        yield section


def _in_ram(elf: ELFFile, section: ElfSection) -> bool:
    if section["sh_flags"] & SH_FLAGS.SHF_WRITE or section["sh_type"] == "SHT_NOBITS":
        return True
    return any(  # code or tables that start-up copies out of flash
        segment["p_paddr"] != segment["p_vaddr"] and segment.section_in_segment(section)
        for segment in elf.iter_segments("PT_LOAD")
    )


def _add_symbols(elf: ELFFile, sections: dict[int, Section]) -> None:
    sources = SourceFiles(elf)
    for table in elf.iter_sections("SHT_SYMTAB"):
        file = ""  # local symbols follow the name of their source file
        for symbol in table.iter_symbols():  # type: ignore[attr-defined]
            kind, address = symbol["st_info"]["type"], symbol["st_value"]
            section = sections.get(symbol["st_shndx"])
            if kind == "STT_FILE":
                file = symbol.name
            elif section and symbol.name[:2] in ("$t", "$d"):
                section.marks.append((address, symbol.name[:2] == "$t"))
            elif section and (kind == "STT_FUNC" or symbol["st_size"]):
                is_function = kind == "STT_FUNC"
                is_static = (
                    symbol["st_info"]["bind"] == "STB_LOCAL"
                    and symbol["st_other"]["visibility"] == "STV_DEFAULT"
                )
                module = sources.of(symbol.name, file if is_static else "")
                module = module or f"({section.name})"
                start = address & ~1 if is_function else address
                section.labels.append(
                    Label(symbol.name, start, symbol["st_size"], is_function, module)
                )
