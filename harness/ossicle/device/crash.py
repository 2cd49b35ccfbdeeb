"""Say why and where the firmware stopped."""

from pathlib import Path

from ossicle.device import protocol
from ossicle.errors import DeviceError

_CAUSES = dict(
    zip(
        protocol.constants("HARD_FAULT STACK_OVERFLOW WATCHDOG"),
        ("a hard fault", "a stack overflow", "an endless loop"),
        strict=True,
    )
)
# Bits of the Configurable Fault Status Register.
_STATUS = {
    0: "fetch from memory that cannot be executed",
    1: "access that the MPU forbids",
    8: "fetch from no memory",
    9: "access to no memory",
    10: "store to no memory",
    16: "undefined instruction",
    17: "jump to an even address",
    19: "floating point with no FPU",
    24: "unaligned access",
    25: "division by zero",
}


class Crash(Exception):
    """The firmware has stopped. Whoever knows its ELF turns this into a DeviceError."""

    def __init__(self, cause: str, pc: int, lr: int) -> None:
        super().__init__(cause)
        self.cause, self.pc, self.lr = cause, pc, lr

    @classmethod
    def reported(cls, payload: bytes) -> "Crash":
        """From the firmware's own FAULT frame."""
        number, pc, lr, status = protocol.FAULT_LAYOUT.unpack(payload)
        cause = _CAUSES.get(number, f"fault {number}")
        details = ", ".join(text for bit, text in _STATUS.items() if status >> bit & 1)
        return cls(f"{cause} ({details})" if details and (pc or lr) else cause, pc, lr)

    def explained(self, elf: Path | None) -> DeviceError:
        message = f"the firmware stopped with {self.cause}"
        if not self.pc and not self.lr:
            return DeviceError(message)
        from ossicle.toolchain.elf import describe  # slow to import

        if elf and (place := describe(elf, self.pc)):
            return DeviceError(f"{message} in {place}")
        caller = elf and describe(elf, self.lr - 2)  # within the call, not after it
        return DeviceError(
            f"{message} at {self.pc:#010x}{f', called from {caller}' if caller else ''}"
        )
