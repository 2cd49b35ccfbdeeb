"""The call graph of an image, from its machine code, so libraries and assembly are in it too."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

import capstone

from ossicle.footprint.frames import FrameReader
from ossicle.footprint.image import Image, Section

_BRANCH = re.compile(r"(blx|bx|bl|b|cbn?z)(?:eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?")
_LINKER_STUB = re.compile(r"__\w+Thunk_.+|__.+_veneer")


@dataclass(eq=False)
class Function:
    name: str
    start: int
    end: int
    frame_bytes: int | None = 0  # None: it depends on the data
    targets: set[int] = field(default_factory=set)  # addresses that it calls or jumps to
    constants: set[int] = field(default_factory=set)
    calls_pointer: bool = False
    uses_fpu: bool = False
    switches_stack: bool = False
    new_top: int | None = None  # where it starts the stack afresh, before any branch

    @property
    def is_stub(self) -> bool:
        """Added by the linker to reach a far function, such as one in RAM."""
        return bool(_LINKER_STUB.fullmatch(self.name))


def words(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)


def read_functions(image: Image) -> dict[int, Function]:
    """Every function, by its address."""
    decoder = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
    decoder.skipdata = True
    functions: dict[int, Function] = {}
    for section in image:
        starts = [label.address for label in section.labels]
        for label in section.labels:
            if label.is_function and label.address not in functions:
                end = label.address + label.size
                if not label.size:  # assembly with no .size runs up to the next symbol
                    end = next((at for at in starts if at > label.address), section.end)
                functions[label.address] = Function(label.name, label.address, end)
                _scan(functions[label.address], section, decoder)
    return functions


def _code_spans(function: Function, section: Section) -> Iterator[tuple[int, int]]:
    """The function without its literal pools and jump tables."""
    start: int | None = function.start
    for address, is_code in section.marks:
        if function.start < address < function.end:
            if start is not None and not is_code:
                yield start, address
                start = None
            elif start is None and is_code:
                start = address
    if start is not None:
        yield start, function.end


def _scan(function: Function, section: Section, decoder: capstone.Cs) -> None:
    frame = FrameReader(lambda at: int.from_bytes(section.read(at, at + 4), "little"))
    runs_on = has_branched = False
    for start, end in _code_spans(function, section):
        for address, _, mnemonic, operands in decoder.disasm_lite(section.read(start, end), start):
            mnemonic = mnemonic.partition(".")[0]
            if branch := _BRANCH.fullmatch(mnemonic):
                if not has_branched:
                    function.new_top, has_branched = frame.new_top, True
                _branch(function, frame, address, branch[1], operands)
                runs_on = mnemonic not in ("b", "bx", "bl", "blx")  # a last call never returns
            elif mnemonic != "nop" and operands != "r8, r8":
                frame.step(address, mnemonic, operands)
                jumps = operands.startswith("pc,")
                function.calls_pointer |= jumps and not re.search("sp|lr|lsl", operands)
                function.uses_fpu |= mnemonic.startswith("v")
                function.switches_stack |= mnemonic == "msr" and operands.startswith("psp")
                runs_on = not (jumps or "pc}" in operands or mnemonic in ("udf", "trap", "bkpt"))
        runs_on &= end == function.end
    function.frame_bytes, function.constants = frame.bytes, frame.constants_seen
    next_starts = {label.address for label in section.labels if label.is_function}
    if runs_on and function.end in next_starts:  # assembly with several entry points
        function.targets.add(function.end)
    if function.is_stub:
        function.constants.update(words(section.read(function.start, function.end))[-1:])


def _branch(function: Function, frame: FrameReader, address: int, kind: str, operands: str) -> None:
    if "#" not in operands:
        function.calls_pointer |= (kind, operands) != ("bx", "lr")
        return
    target = int(operands.partition("#")[2], 0)
    if not function.start <= target < function.end or (kind, target) == ("bl", function.start):
        function.targets.add(target)
    elif target <= address:
        frame.loop(target, address)
