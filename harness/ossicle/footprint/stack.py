"""The worst-case stack: the deepest call chain from reset, and every interrupt handler on top."""

from collections.abc import Iterable
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from ossicle.footprint.calls import Function, read_functions, words
from ossicle.footprint.image import Image, Section
from ossicle.footprint.value import Frame, StackBound

Chain = tuple[Frame, ...]

_RESERVED_VECTORS = (7, 8, 9, 10, 13)  # some vendors keep a checksum in one
# What the core pushes on taking an exception, with a word for alignment.
_ENTRY_BYTES, _ENTRY_BYTES_FPU = 36, 108


class _NoBoundError(Exception):
    pass


def bound_stack(image: Image) -> StackBound:
    functions = read_functions(image)
    reserved = _reserved_bytes(image, None)
    try:
        section, vectors = _vector_table(image, functions)
        reserved = _reserved_bytes(image, vectors[0])
        fresh_starts = _split_fresh_starts(functions, vectors[0])
        graph = _CallGraph(functions, _pointed_to(image, functions, section, len(vectors)))
        reset, *handlers = dict.fromkeys(
            functions[v - 1] for v in vectors[1:] if v - 1 in functions
        )
        uses_fpu = any(function.uses_fpu for function in functions.values())
        entry = Frame("[interrupt entry]", _ENTRY_BYTES_FPU if uses_fpu else _ENTRY_BYTES)
        chain = _deepest(map(graph.deepest, [reset, *fresh_starts]))
        for handler in handlers:  # priorities are set at run time, so any may interrupt any other
            chain += (entry, *graph.deepest(handler))
    except _NoBoundError as reason:
        return StackBound(None, reserved, (), (f"No bound: {reason}.",))
    return StackBound(_bytes(chain), reserved, chain, tuple(sorted(graph.notes)))


def _split_fresh_starts(functions: dict[int, Function], top: int) -> list[Function]:
    """Code that goes back to the stack's top, as a fault handler may, starts a chain of its own."""
    fresh_starts = [function for function in functions.values() if function.new_top == top]
    for function in fresh_starts:
        functions[function.start] = replace(function, targets=set(), calls_pointer=False)
    return fresh_starts


def _bytes(chain: Chain) -> int:
    return sum(frame.bytes for frame in chain)


def _deepest(chains: Iterable[Chain]) -> Chain:
    return max(chains, key=_bytes, default=())


def _vector_table(image: Image, functions: dict[int, Function]) -> tuple[Section, tuple[int, ...]]:
    if not functions:
        raise _NoBoundError("the image has no symbols")
    for section in image:
        table = words(section.contents[: 4 * 512])
        if len(table) > 1 and table[0] % 4 == 0 and table[1] - 1 in functions:
            for index, word in enumerate(table[1:], 1):
                if word and word - 1 not in functions and index not in _RESERVED_VECTORS:
                    table = table[:index]
                    break
            own = [x.size for x in section.labels if x.address == section.address and x.size > 8]
            return section, table[: own[0] // 4] if own else table
    raise _NoBoundError("no section starts with a vector table")


def _reserved_bytes(image: Image, top: int | None) -> int | None:
    for section in image:
        if section.in_ram and "stack" in section.name.lower():
            return section.size
    for label in (label for section in image for label in section.labels):
        if label.address + label.size == top and not label.is_function:
            return label.size
    return None


def _pointed_to(
    image: Image, functions: dict[int, Function], table: Section, vectors: int
) -> list[Function]:
    """The functions whose address is stored or computed anywhere but in vectors and stubs."""
    found: set[int] = set()
    for section in image:
        data = bytearray(section.contents)
        skipped = [(f.start, f.end) for f in functions.values() if f.is_stub]
        for start, end in [*skipped, (table.address, table.address + 4 * vectors)]:
            if section.address <= start < section.address + len(data):
                data[start - section.address : end - section.address] = bytes(end - start)
        found.update(words(bytes(data[-section.address % 4 :])))
    found.update(*(f.constants for f in functions.values() if not f.is_stub))
    return [function for address, function in functions.items() if address + 1 in found]


class _CallGraph:
    def __init__(self, functions: dict[int, Function], pointed_to: list[Function]) -> None:
        self.notes: set[str] = set()
        self._functions = functions
        self._pointed_to = pointed_to
        self._direct: dict[Function, Chain] = {}  # the deepest chain of plain calls
        self._to_pointer: dict[Function, Chain] = {}  # the deepest that ends in a call by pointer

    def deepest(self, root: Function) -> Chain:
        self._explore([root])
        if root not in self._to_pointer:
            return self._direct[root]
        return _deepest([self._direct[root], self._to_pointer[root] + self._behind_pointer()])

    def _behind_pointer(self) -> Chain:
        """At worst, each target that itself calls by pointer is active once, then the deepest."""
        self._explore(self._pointed_to)
        self.notes.add(
            "A call by pointer is taken to reach any function whose address is used "
            f"({len(self._pointed_to)} here), and none of them twice."
        )
        relays = [function for function in self._pointed_to if function in self._to_pointer]
        return _deepest(
            (
                *(f for r in relays if r is not last for f in self._to_pointer[r]),
                *self._direct[last],
            )
            for last in self._pointed_to
        )

    def _explore(self, roots: list[Function]) -> None:
        callees: dict[Function, list[Function]] = {}
        pending = list(roots)
        while pending:
            if (function := pending.pop()) not in callees:
                callees[function] = self._callees(function)
                pending += callees[function]
        try:
            order = list(TopologicalSorter(callees).static_order())
        except CycleError as error:
            names = " > ".join(function.name for function in reversed(error.args[1]))
            raise _NoBoundError(f"recursion in {names}") from None
        for function in order:
            self._add(function, callees[function])

    def _add(self, function: Function, callees: list[Function]) -> None:
        if function.frame_bytes is None:
            raise _NoBoundError(f"{function.name} sizes its frame at run time")
        if function.switches_stack:
            self.notes.add(f"{function.name} sets up a task's stack, which is not counted.")
        frame = Frame(function.name, function.frame_bytes)
        self._direct[function] = (frame, *_deepest(self._direct[callee] for callee in callees))
        onward = [self._to_pointer[callee] for callee in callees if callee in self._to_pointer]
        if onward or (function.calls_pointer and not self._stub_targets(function)):
            self._to_pointer[function] = (frame, *_deepest(onward))

    def _stub_targets(self, function: Function) -> set[int]:
        constants = function.constants if function.is_stub else ()
        return {word - 1 for word in constants if word - 1 in self._functions}

    def _callees(self, caller: Function) -> list[Function]:
        targets = sorted(caller.targets | self._stub_targets(caller))
        return [self._functions.get(at) or self._holding(at, caller) for at in targets]

    def _holding(self, address: int, caller: Function) -> Function:
        for function in self._functions.values():
            if function.start <= address < function.end:
                return function
        raise _NoBoundError(f"{caller.name} calls {address:#x}, where the image has no function")
