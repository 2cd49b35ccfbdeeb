"""Roughly where each load of a block reads, in terms of the registers at the block's start.

Rough is enough, because only the memory region matters. A value that cannot be followed counts as
zero, and zero is flash, so doubt costs wait states.
"""

from typing import NamedTuple

from ossicle.timing.thumb import PC, Instruction


class Address(NamedTuple):
    """The sum of `offset` and of the registers whose bits are set in `registers`."""

    registers: int = 0
    offset: int = 0

    def plus(self, other: "Address") -> "Address":
        return Address(self.registers | other.registers, (self.offset + other.offset) % 2**32)


class AddressTracker:
    def __init__(self, address: int, code: bytes) -> None:
        self._start, self._code = address, code
        self._values = [Address(1 << number) for number in range(PC)] + [Address(0, address)]

    def _sum(self, registers: tuple[int, ...], instruction: Instruction) -> Address:
        if any(shift in instruction.operands for shift in ("lsl", "lsr", "asr", "ror")):
            registers = registers[:-1]  # a scaled index is no pointer
        total = Address()
        for register in registers:
            total = total.plus(self._values[register])
        return total

    def address_of(self, load: Instruction) -> Address:
        return self._sum(load.address_registers, load)

    def _result(self, this: Instruction) -> Address:
        name = this.name.removesuffix("s")
        inputs = this.registers[1:]
        if name in ("add", "sub", "addw", "subw") and this.operands.count(",") == 1:
            inputs = this.registers
        if name in ("mov", "add", "addw"):
            return self._sum(inputs, this)
        if name in ("sub", "subw"):
            return self._values[inputs[0]]
        if name == "mla":
            return self._values[inputs[-1]]
        if name == "movt":
            return Address(0, this.immediate << 16)
        if name == "adr":
            return self._values[PC]
        if name == "ldr" and this.address_registers == (PC,):
            at = (this.address + 4 & ~3) + this.immediate - self._start
            if at >= 0:
                return Address(0, int.from_bytes(self._code[at : at + 4], "little"))
        return Address()

    def follow(self, instruction: Instruction) -> None:
        if instruction.results:
            value = self._result(instruction)
            for register in instruction.results:
                settled = not instruction.is_conditional or self._values[register] == value
                self._values[register] = value if settled else Address()
