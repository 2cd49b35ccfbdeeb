"""What a run of Thumb instructions costs on a Cortex-M4. docs/cycles.md states the rules."""

import re
from collections import Counter
from dataclasses import dataclass

from ossicle.timing.addresses import Address, AddressTracker
from ossicle.timing.thumb import SP, Instruction, decode

FLASH_WAIT_STATES = 4
FLASH_LINE_BYTES = 16
RAM_START, RAM_END = 0x2000_0000, 0x4000_0000
REFILL = 2  # P in the manual
INTERRUPT_ENTRY, INTERRUPT_EXIT = 12, 10

_SLOW = {"sdiv": 12, "udiv": 12, "vdiv": 14, "vsqrt": 14, "mrs": 2, "msr": 2, "isb": 1 + REFILL}
_FLOAT_ACCUMULATE = re.compile(r"v(n?ml|fn?m)[as]$")


@dataclass(frozen=True)
class Block:
    """The instructions from an address up to the next branch or sleep, that one included."""

    instructions: int
    bytes: int
    cycles: int
    taken_cycles: int  # more, if it ends in a conditional branch that is taken
    waits: int  # that are known before it runs
    loads: dict[Address, int]  # more waits, for each of these addresses that is not in RAM
    sleeps: bool


def _cycles(this: Instruction, before: Instruction | None) -> int:
    """Without the pipeline's refill."""
    if this.is_single_load or (this.is_single_store and this.has_register_offset):
        pipelined = (
            before is not None
            and before.is_single_load
            and not before.writes_back
            and before.registers[0] not in this.address_registers
            and not this.branches
        )
        return 1 if pipelined else 2
    if this.is_single_store:
        return 1
    if this.words:
        return 1 + this.words
    if this.is_it:
        return 0 if before is not None and before.size == 2 else 1
    return 3 if _FLOAT_ACCUMULATE.match(this.name) else _SLOW.get(this.name, 1)


def cost_block(address: int, code: bytes) -> Block:
    """`code` starts at `address`, and should reach the block's literals."""
    tracker = AddressTracker(address, code)
    loads = Counter[Address]()
    count = cycles = taken_cycles = size = 0
    last = None
    for this in decode(address, code):
        count, size, cost = count + 1, size + this.size, _cycles(this, last)
        if this.branches and this.is_conditional:
            cost, taken_cycles = 1, cost - 1 + REFILL
        elif this.branches:
            cost += REFILL
        cycles += cost
        if this.is_load and this.address_registers != (SP,):
            loads[tracker.address_of(this)] += FLASH_WAIT_STATES * this.words
        tracker.follow(this)
        last = this
        if this.branches or this.sleeps:
            break
    if last is None:  # an undefined instruction, which faults
        return Block(1, 2, 1, 0, 0, {}, sleeps=False)
    waits = sum(w for at, w in loads.items() if not at.registers and not _is_ram(at.offset))
    if not _is_ram(address):
        lines = (address + size - 1) // FLASH_LINE_BYTES - address // FLASH_LINE_BYTES + 1
        waits += FLASH_WAIT_STATES * lines
    unknown = {at: w for at, w in loads.items() if at.registers}
    return Block(count, size, cycles, taken_cycles, waits, unknown, last.sleeps)


def _is_ram(address: int) -> bool:
    return RAM_START <= address < RAM_END
