"""How far one function moves the stack pointer, read from its Thumb instructions.

The instructions are read in order and every way down is added up, whichever branch it is on. That
can overstate a frame and never understates it.
"""

import re
from collections.abc import Callable

_CONDITION = "(?:eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"
_ARITHMETIC = re.compile(rf"(movw|movt|mov|add|sub|bfc|bic|lsl|lsr|rsb|ldr)[sw]?{_CONDITION}")
_WRITES_NO_REGISTER = ("str", "stm", "cmp", "cmn", "tst", "teq", "cb", "bx", "blx", "push", "pop")
_WRITES_TWO_REGISTERS = re.compile("ldrd|[su]m(?:ull|lal)")
_PUSH_ONE = re.compile(r"\[sp, #-(\w+)\]!|\[sp\], #-(\w+)")
_LITERAL = re.compile(r"\[pc(?:, #(-?\w+))?\]")


def _signed(word: int) -> int:
    return (word + 2**31) % 2**32 - 2**31


class FrameReader:
    """Give `step` each instruction, then read `bytes`, which is None if the frame has no bound."""

    def __init__(self, word_at: Callable[[int], int]) -> None:
        self.constants_seen: set[int] = set()  # built by movw and movt: maybe function pointers
        self.new_top: int | None = None  # a constant that the stack pointer was set to
        self._word_at = word_at
        self._bounded = True
        self._constants: dict[str, int] = {}
        self._depths = {"sp": 0}  # registers that point into the frame: bytes below its top
        self._grows_at: list[int] = []
        self._shrinks_at: list[int] = []

    @property
    def bytes(self) -> int | None:
        return self._depths["sp"] if self._bounded else None

    def loop(self, start: int, end: int) -> None:
        """Note a backward branch: a loop that takes stack and gives none back has no bound."""
        if any(start <= at <= end for at in self._grows_at):
            self._bounded &= any(start <= at <= end for at in self._shrinks_at)

    def step(self, address: int, mnemonic: str, operands: str) -> None:
        if mnemonic.startswith(("push", "vpush")) or (
            mnemonic.startswith(("stmdb", "vstmdb")) and operands.startswith("sp!")
        ):
            registers = operands.partition("{")[2].split(", ")
            self._move(address, sum(8 if name[0] == "d" else 4 for name in registers))
        elif pushed := _PUSH_ONE.search(operands):
            self._move(address, int(pushed[1] or pushed[2], 0))
        elif mnemonic.startswith(("pop", "vpop")) or operands.startswith("sp!"):
            self._move(address, 0)
        elif mnemonic.startswith(("ldm", "vldm", "vstm")):  # the first operand is only the base
            self._forget(re.findall(r"\w+(?=!)|\w+(?=[^{]*})", operands))
        elif not mnemonic.startswith(_WRITES_NO_REGISTER):
            if "[sp], #" in operands:
                self._move(address, 0)
            self._assign(address, mnemonic, operands)
            if _WRITES_TWO_REGISTERS.match(mnemonic):
                self._forget(operands.split(", ")[1:2])

    def _forget(self, registers: list[str]) -> None:
        for register in registers:
            self._constants.pop(register, None)
            self._depths.pop(register, None)

    def _move(self, address: int, down: int) -> None:
        (self._grows_at if down > 0 else self._shrinks_at).append(address)
        self._depths["sp"] += max(down, 0)

    def _assign(self, address: int, mnemonic: str, operands: str) -> None:
        target, _, rest = operands.partition(", ")
        constant = depth = None
        if known := _ARITHMETIC.fullmatch(mnemonic):
            sources = rest.split(", ")
            if known[1] == "ldr":
                if literal := _LITERAL.fullmatch(rest):
                    constant = self._word_at((address + 4 & ~3) + int(literal[1] or "0", 0))
            elif known[1] == "bfc":
                if target in self._depths:
                    depth = self._depths[target] + 2 ** int(sources[1][1:], 0) - 1
            elif len(sources) <= 2:
                left, right = [target, *sources][-2:]
                constant, depth = self._evaluate(known[1], left, right)
        if target != "sp":
            for table, value in ((self._constants, constant), (self._depths, depth)):
                table.pop(target, None)
                if value is not None:
                    table[target] = value
        elif depth is not None:
            self._move(address, depth - self._depths["sp"])
        elif constant is not None:
            self.new_top = constant
        else:
            self._bounded = False

    def _evaluate(self, operation: str, left: str, right: str) -> tuple[int | None, int | None]:
        """The result as a constant and as a depth in the frame, where it is known to be either."""
        a, depth = self._constants.get(left), self._depths.get(left)
        b = int(right[1:], 0) if right[:1] == "#" else self._constants.get(right)
        if operation in ("mov", "movw"):
            return b, self._depths.get(right)
        if b is None:
            return None, None
        if depth is not None:
            slack = {"add": -_signed(b), "sub": _signed(b), "bic": b, "lsl": 0}.get(operation)
            if operation == "lsr":  # with the lsl after it, this aligns the stack on a Cortex-M0
                slack = 2 ** (b & 31) - 1
            return None, None if slack is None else depth + slack
        if a is None:
            return None, None
        if operation == "movt":
            self.constants_seen.add(b << 16 | a & 0xFFFF)
        results = {"movt": b << 16 | a & 0xFFFF, "add": a + b, "sub": a - b, "rsb": b - a}
        return a << (b & 31) if operation == "lsl" else results.get(operation), None
