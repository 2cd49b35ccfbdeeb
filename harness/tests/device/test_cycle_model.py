"""Sequences whose cost is worked out from the Cortex-M4's manual, run in Renode, read from the DWT.

Each is the body of a function, and the cost of calling an empty one is taken off.
"""

import pytest

from ossicle.device import Settings
from ossicle.device.measure import build_program, collect, measure_program

# name: (code, instructions, cycles). r0 may be used once it is loaded; sp points at RAM.
SEQUENCES = {
    "arithmetic": ("adds r0, #1; eor r1, r0, r0, lsl #3; mul r2, r0, r1; ssat r0, #8, r1", 4, 4),
    "dsp": (
        "smlad r0, r1, r2, r0; sxtb16 r1, r2; umaal r0, r1, r2, r3; smull r0, r1, r2, r3",
        4,
        4,
    ),
    "divide_at_its_worst": ("movs r1, #3; udiv r0, r0, r1", 2, 1 + 12),
    "load": ("ldr r0, [sp]", 1, 2),
    "pipelined_loads": ("ldr r0, [sp]; ldrb r1, [sp, #4]; ldrsh r2, [sp, #8]", 3, 2 + 1 + 1),
    "parted_loads": ("ldr r0, [sp]; adds r2, #1; ldr r1, [sp]", 3, 2 + 1 + 2),
    "dependent_loads": ("ldr r0, =words; ldr r1, [r0]", 2, 2 + 2),
    "load_after_write_back": ("mov r0, sp; ldr r1, [r0], #4; ldr r2, [sp]", 3, 1 + 2 + 2),
    "stores": (
        "mov r0, sp; movs r1, #0; subs r0, #8; str r1, [r0]; str r1, [r0, r1]",
        5,
        3 + 1 + 2,
    ),
    "doubles": ("ldrd r0, r1, [sp]; strd r0, r1, [sp]", 2, 3 + 3),
    "multiples": ("push {r4-r7}; ldm sp, {r0-r2}; pop {r4-r7}", 3, 5 + 4 + 5),
    "branch": ("b 1f; nop; 1:", 1, 3),
    "branch_not_taken": ("cmp r0, r0; bne 1f; nop; 1:", 3, 3),
    "loop_of_ten": ("movs r0, #10; 1: subs r0, #1; bne 1b", 21, 1 + 10 + 9 * 3 + 1),
    "call": ("push {lr}; bl 1f; pop {pc}; 1: bx lr", 4 - 1, 2 + 3 + 3 + 4 - 3),
    "table_branch": ("movs r0, #0; tbb [pc, r0]; .byte 2, 0; nop; nop", 3, 1 + 4 + 1),
    "it_folds": ("cmp r0, r0; ite eq; moveq r0, #1; movne r0, #2", 4, 3),
    "it_after_a_wide_one": ("cmp.w r0, r0; it eq; moveq r0, #1", 3, 3),
    "return_not_taken": ("cmp r0, r0; it ne; popne {r4, r5, pc}", 3, 2),
    "longer_than_renodes_blocks": (".rept 1500; ldr r0, [sp]; .endr", 1500, 1501),
    "longer_than_a_tick": (
        "ldr r0, =1000000; 1: ldr r1, [sp]; ldr r2, [sp]; nop; nop; subs r0, #1; bne 1b",
        6000001,
        2 + 1000000 * (2 + 1 + 3 + 3) - 1 - 2,
    ),
    "interrupt": ("svc #0", 2, 1 + 12 + 3 + 10),
}
# name: (section, code, waits). A function starts a line of flash, as the empty one's one line is.
WAITS = {
    "two_more_lines": (".text", ".rept 16; nop; .endr", 2 * 4),
    "words_from_ram": (".text", "mov r0, sp; b 1f; 1: ldm r0, {r0-r2}", 4),
    "words_from_flash": (".text", "mov r0, pc; bic r0, #3; b 1f; 1: ldm r0, {r0-r2}", 4 + 3 * 4),
    "literal_then_ram": (".text", "ldr r0, =words; ldr r1, [r0]", 4),
    "literal_then_flash": (".text", "ldr r0, =oss_vectors; ldr r1, [r0]", 4 + 4),
    "code_in_ram": (".ramfunc", ".rept 16; nop; .endr", -4),
}
MAIN = """
#include "core.h"
#include "measure.h"
uint32_t words[4];
static _Alignas(256) oss_handler vectors[64];
extern const oss_handler oss_vectors[];
void return_at_once(void), %s;
void oss_measure_all(void) {
    __builtin_memcpy(vectors, oss_vectors, 4 * OSS_IRQ(15));
    vectors[11] = return_at_once;
    OSS_REGISTER(0xE000ED08) = (uintptr_t)vectors;
    %s
}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    bodies = {name: (".text", code) for name, (code, *_) in SEQUENCES.items()}
    bodies |= {name: row[:2] for name, row in WAITS.items()}
    calls = "".join(f'oss_measure("{name}", {name}, 1);' for name in bodies)
    text = MAIN % (", ".join(f"{name}(void)" for name in bodies), calls)
    for name, (section, code) in (bodies | {"return_at_once": (".text", "")}).items():
        start = f'.section {section}.{name}, \\"ax\\"; .balign 16; .global {name}; .thumb_func'
        text += f'__asm__("{start}; {name}: {code}; bx lr; .ltorg");\n'
    (path := tmp_path_factory.mktemp("cycles") / "sequences.c").write_text(text)
    return path


@pytest.fixture(scope="module")
def measured(program, renode):
    renode.load(elf := build_program([program], Settings()))
    return collect(renode, elf)


@pytest.mark.parametrize("name", SEQUENCES)
def test_cycles_at_zero_wait_states(measured, name):
    assert (measured[name].instructions, measured[name].cycles) == SEQUENCES[name][1:]


@pytest.mark.parametrize("name", WAITS)
def test_flash_wait_states(measured, name):
    assert measured[name].cycles_with_waits - measured[name].cycles == WAITS[name][2]


def test_qemu_counts_the_same_instructions(program):
    found = measure_program([program], Settings(target="qemu"))
    names = SEQUENCES.keys() - {"longer_than_a_tick"}  # QEMU's count has SysTick's handler too
    assert {n: found[n].instructions for n in names} == {n: SEQUENCES[n][1] for n in names}
