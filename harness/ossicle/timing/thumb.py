"""Thumb instructions, with the properties that their timing depends on."""

import re
from collections.abc import Iterator

import capstone

SP, PC = 13, 15

_NUMBERS = {f"r{n}": n for n in range(13)} | {"sb": 9, "sl": 10, "fp": 11, "ip": 12}
_NUMBERS |= {"sp": SP, "lr": 14, "pc": PC}
_REGISTER = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})\b")
_FLOAT_REGISTER = re.compile(r"\b([sd])\d+\b")
_IMMEDIATE = re.compile(r"#(-?(?:0x[0-9a-f]+|\d+))")
_CONDITIONAL_BRANCH = re.compile(r"(b(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)|cbn?z)$")
_IT = re.compile(r"it[te]*$")
_MULTIPLE = ("ldm", "stm", "vldm", "vstm")
_STACK = ("push", "pop", "vpush", "vpop")
_READ_ONLY = ("cmp", "cmn", "tst", "teq", "cbz", "cbnz", "msr", "vmsr", "tbb", "tbh", "bx", "pld")
_TWO_RESULTS = ("umull", "smull", "umlal", "smlal", "umaal", "smlsld", "ldrd", "vmov")
_CHUNK = 32  # instructions to disassemble at a time; most blocks are shorter

_DISASSEMBLER = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)


def _registers(text: str) -> tuple[int, ...]:
    return tuple(_NUMBERS[name] for name in _REGISTER.findall(text))


class Instruction:
    def __init__(self, address: int, size: int, mnemonic: str, operands: str, in_it: bool) -> None:
        self.address, self.size, self.operands = address, size, operands
        name = mnemonic.partition(".")[0]
        self.name = name = name[:-2] if in_it else name
        self.is_it = bool(_IT.match(name))
        self.is_conditional = in_it or bool(_CONDITIONAL_BRANCH.match(name))
        self.sleeps = name in ("wfi", "wfe")

        data, _, place = operands.partition("[")
        if name.startswith(_MULTIPLE):
            place, _, data = operands.partition("{")
        elif name in _STACK:
            place = "sp!"
        self.registers = _registers(data)  # but for those that form an address
        self.address_registers = _registers(place)
        self.has_register_offset = len(self.address_registers) > 1
        self.writes_back = "!" in place or "]," in place

        self.is_load = name.startswith(("ldr", "ldm", "pop", "vld", "vpop", "tbb", "tbh"))
        is_store = name.startswith(("str", "stm", "push", "vst", "vpush"))
        floats = sum(1 + (kind == "d") for kind in _FLOAT_REGISTER.findall(data))
        self.words = max(1, len(self.registers) + floats) if self.is_load or is_store else 0
        is_single = self.words == 1 and "{" not in operands
        self.is_single_load = is_single and self.is_load
        self.is_single_store = is_single and is_store

        if is_store or name in _READ_ONLY:
            self.results: tuple[int, ...] = ()
        elif self.is_load:
            self.results = self.registers
        else:
            self.results = self.registers[: 2 if name.startswith(_TWO_RESULTS) else 1]
        self.branches = (
            name in ("b", "bl", "bx", "blx", "tbb", "tbh")
            or bool(_CONDITIONAL_BRANCH.match(name))
            or PC in self.results
        )

    @property
    def immediate(self) -> int:
        found = _IMMEDIATE.search(self.operands)
        return int(found[1], 0) if found else 0


def decode(address: int, code: bytes) -> Iterator[Instruction]:
    """Up to the first undefined instruction, or the end of `code`."""
    done, wanted, left_in_it = 0, _CHUNK, 0
    while True:
        # Always from the start: the disassembler keeps IT state only within one call.
        rows = list(_DISASSEMBLER.disasm_lite(code, address, wanted))
        for at, size, mnemonic, operands in rows[done:]:
            instruction = Instruction(at, size, mnemonic, operands, left_in_it > 0)
            left_in_it = len(instruction.name) - 1 if instruction.is_it else max(0, left_in_it - 1)
            yield instruction
        if len(rows) < wanted:
            return
        done, wanted = wanted, 4 * wanted
