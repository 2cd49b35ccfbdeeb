import subprocess
import sys

import pytest

from ossicle.errors import InputError
from ossicle.footprint import measure_footprint


def assert_agrees_with_binutils(elf):
    footprint = measure_footprint(elf)
    columns = subprocess.check_output(["arm-none-eabi-size", elf], text=True).splitlines()[1]
    text, data, bss = map(int, columns.split()[:3])
    assert (footprint.text_bytes, footprint.data_bytes, footprint.bss_bytes) == (text, data, bss)
    assert footprint.flash_bytes == text + data
    listing = subprocess.check_output(["arm-none-eabi-size", "-A", elf], text=True)
    sizes = dict(line.split()[:2] for line in listing.splitlines()[2:] if line)
    for section in footprint.sections:
        assert max(section.flash_bytes, section.ram_bytes) == int(sizes[section.name])
    for parts in (footprint.sections, footprint.modules, footprint.symbols):
        assert sum(part.flash_bytes for part in parts) == footprint.flash_bytes
        assert sum(part.ram_bytes for part in parts) == footprint.ram_bytes
    return footprint


@pytest.mark.parametrize(("compiler", "flags"), [("gcc", "-Os"), ("gcc", "-flto"), ("zig", "-O2")])
def test_every_byte_has_a_section_a_module_and_a_symbol(link, compiler, flags):
    footprint = assert_agrees_with_binutils(link("awkward.c", flags, compiler=compiler))
    assert footprint.ram_bytes == footprint.data_bytes + footprint.bss_bytes
    found = {s.name: (s.module, s.flash_bytes, s.ram_bytes) for s in footprint.symbols}
    assert found["zeroed"] == ("awkward.c", 0, 400)
    assert found["choice"] == ("awkward.c", 4, 4)
    assert found["vectors"] == ("start.c", 64, 0)
    assert found["[.stack]"] == ("(stack)", 0, 8192)
    assert found["relay"][0] == "awkward.c"


def test_aliases_in_the_c_library_count_once(link):
    source = """#include <stdio.h>
    char text[9]; void work(void) { snprintf(text, 9, "%f", text[0] / 3.0); }"""
    assert assert_agrees_with_binutils(link(source, "-O2")).flash_bytes > 10_000


def test_code_in_ram_takes_both_memories(link):
    source = '__attribute__((section(".fast"))) void work(void) {}'
    footprint = assert_agrees_with_binutils(link(source, "-O2"))
    fast = next(section for section in footprint.sections if section.name == ".fast")
    assert fast.flash_bytes == fast.ram_bytes > 0
    assert footprint.ram_bytes == footprint.data_bytes + footprint.bss_bytes + fast.ram_bytes


def test_a_stack_with_no_section_still_counts_as_ram(link):
    elf = link("awkward.c", "-O2")
    subprocess.run(["arm-none-eabi-objcopy", "-R", ".stack", elf], check=True, capture_output=True)
    footprint = measure_footprint(elf)
    assert footprint.stack.reserved_bytes is None
    assert footprint.ram_bytes == footprint.data_bytes + footprint.bss_bytes + footprint.stack.bytes


def test_a_stripped_image_has_sizes_and_no_bound(link):
    footprint = assert_agrees_with_binutils(link("awkward.c", "-O2", "-s"))
    assert footprint.stack.bytes is None
    assert "no symbols" in footprint.stack.notes[0]


def test_what_is_no_firmware_is_refused_by_name(link, tmp_path):
    (tmp_path / "cut.elf").write_bytes(link("awkward.c", "-O2").read_bytes()[:3000])
    (tmp_path / "empty.elf").touch()
    for path in (tmp_path / "cut.elf", tmp_path / "empty.elf", tmp_path / "absent", sys.executable):
        with pytest.raises(InputError, match=str(path)):
            measure_footprint(path)
