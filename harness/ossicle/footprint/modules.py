"""Which source file a symbol came from."""

from pathlib import PureWindowsPath

from elftools.dwarf.die import DIE
from elftools.elf.elffile import ELFFile

_SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".s")


class SourceFiles:
    def __init__(self, elf: ELFFile) -> None:
        self._by_symbol: dict[str, str] = {}
        if not elf.get_section_by_name(".debug_info"):
            return
        for unit in elf.get_dwarf_info(relocate_dwarf_sections=False).iter_CUs():
            file = _base_name(_name(unit.get_top_DIE()))
            if file.lower().endswith(_SOURCE_SUFFIXES):
                for entry in filter(_is_definition, unit.iter_DIEs()):
                    self._by_symbol.setdefault(_name(entry), file)

    def of(self, symbol: str, file_symbol: str) -> str | None:
        """`file_symbol` is what the symbol table says; link-time optimisation makes it useless."""
        if file_symbol.lower().endswith(_SOURCE_SUFFIXES):
            return _base_name(file_symbol)
        return self._by_symbol.get(symbol.partition(".")[0])  # as in fft.constprop.0


def _base_name(path: str) -> str:
    return PureWindowsPath(path).name  # takes either kind of slash


def _is_definition(entry: DIE) -> bool:
    if "DW_AT_declaration" in entry.attributes:
        return False
    if entry.tag == "DW_TAG_variable":
        parent = entry.get_parent()
        return parent is not None and parent.tag in ("DW_TAG_compile_unit", "DW_TAG_namespace")
    return bool(entry.tag == "DW_TAG_subprogram")


def _name(entry: DIE) -> str:
    if "DW_AT_specification" in entry.attributes:
        entry = entry.get_DIE_from_attribute("DW_AT_specification")
    name = entry.attributes.get("DW_AT_linkage_name") or entry.attributes.get("DW_AT_name")
    return str(name.value.decode(errors="replace")) if name else ""
