import subprocess

import pytest

from ossicle.footprint import measure_footprint
from ossicle.footprint.value import Frame


def measured_in_qemu(elf):
    board = ["qemu-system-arm", "-M", "mps2-an386", "-display", "none", "-nodefaults"]
    done = subprocess.run(
        [*board, "-semihosting", "-kernel", elf], capture_output=True, text=True, timeout=30
    )
    return int(done.stderr.split()[-1], 16)


@pytest.mark.parametrize("cpu", ["cortex-m4", "cortex-m0"])
@pytest.mark.parametrize(
    ("compiler", "flags"),
    [("gcc", "-O0"), ("gcc", "-Os"), ("gcc", "-O2 -flto"), ("zig", "-O0"), ("zig", "-O2")],
)
def test_bound_is_just_above_the_measured_stack(link, compiler, flags, cpu):
    elf = link("awkward.c", *flags.split(), compiler=compiler, cpu=cpu)
    stack, measured = measure_footprint(elf).stack, measured_in_qemu(elf)
    assert 2800 < measured <= stack.bytes <= measured + 200
    assert sum(frame.bytes for frame in stack.deepest) == stack.bytes
    names = [frame.function for frame in stack.deepest]
    assert names[-4:] == ["relay", "leaf", "[interrupt entry]", "interrupt"]
    assert stack.reserved_bytes == 8192


def test_frames_are_what_the_compiler_says(link):
    elf = link("awkward.c", "-O2", "-fstack-usage")
    said = {
        line.split()[0].rpartition(":")[2]: int(line.split()[1])
        for file in elf.parent.glob("*.su")
        for line in file.read_text().splitlines()
    }
    frames = {frame.function: frame.bytes for frame in measure_footprint(elf).stack.deepest}
    for function in ("reset", "work", "relay", "interrupt"):
        assert frames[function] == said[function]


@pytest.mark.parametrize("cpu", ["cortex-m4", "cortex-m0"])
def test_library_assembly_is_followed(link, cpu):
    source = """#include <math.h>
    volatile double x; volatile long long n;
    void work(void) { x = 1e9; n = 77; x = sin(x) / (double)(n * n / (n + 1)) - pow(x, 0.3); }"""
    elf = link(source, "-O2", "-lm", cpu=cpu)
    assert 600 < measured_in_qemu(elf) <= measure_footprint(elf).stack.bytes < 1500


@pytest.mark.parametrize("compiler", ["gcc", "zig"])
def test_a_call_into_ram_goes_through_the_linkers_stub(link, compiler):
    source = """__attribute__((section(".fast"), noinline))
    void fast(void) { volatile char a[400]; a[0] = 1; }
    void work(void) { fast(); }"""
    stack = measure_footprint(link(source, "-O2", compiler=compiler)).stack
    assert "fast" in [frame.function for frame in stack.deepest]
    assert not stack.notes


@pytest.mark.parametrize("compiler", ["gcc", "zig"])
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("if (n--) work(); n++;", "recursion in work > work"),
        ("volatile char a[n]; a[0] = 1;", "work sizes its frame at run time"),
        ("while (n) p = __builtin_alloca(16);", "work sizes its frame at run time"),
    ],
)
def test_no_bound_is_claimed_where_there_is_none(link, compiler, body, reason):
    source = f"volatile int n; void *volatile p; void work(void) {{ {body} }}"
    stack = measure_footprint(link(source, "-O2", compiler=compiler)).stack
    assert stack.bytes is None
    assert reason in stack.notes[0]


def test_loading_from_the_stack_does_not_move_it(link):
    body = r"sub sp, #16\nldm sp, {r0, r1}\nadd sp, #16\nbx lr"
    source = f'__attribute__((naked)) void work(void) {{ __asm__("{body}"); }}'
    assert Frame("work", 16) in measure_footprint(link(source, "-O2")).stack.deepest


@pytest.mark.parametrize(("first", "adds_up"), [("", False), ("cbz r1, 1f", True)])
def test_a_handler_on_a_fresh_stack_starts_a_chain_of_its_own(link, tmp_path, first, adds_up):
    (tmp_path / "fault.c").write_text(rf"""
    void report(void) {{ volatile char a[2000]; a[0] = 1; }}
    __attribute__((naked)) void interrupt(void) {{
        __asm__("{first}\nldr r0, =stack_top\nmov sp, r0\n1: bl report");
    }}""")
    source = "void work(void) { volatile char a[1000]; a[0] = 1; }"
    bound = measure_footprint(link(source, "-O2", tmp_path / "fault.c")).stack.bytes
    assert 0 <= bound - (3000 if adds_up else 2000) < 100


def test_an_interrupt_saves_the_fpu_too(link):
    source = "volatile float x; void work(void) { x = x * x; }"
    stack = measure_footprint(link(source, "-O2", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16")).stack
    assert [frame.bytes for frame in stack.deepest if "entry" in frame.function] == [108]
