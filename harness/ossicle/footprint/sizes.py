"""Share out every byte of flash and RAM among sections and symbols."""

from collections.abc import Iterator

from ossicle.footprint.image import Image, Section
from ossicle.footprint.value import Footprint, StackBound, Symbol, Usage

_STACK = "(stack)"


def account(image: Image, stack: StackBound) -> Footprint:
    sections = [Usage(section.name, *_share(section, section.size)) for section in image]
    symbols = [symbol for section in image for symbol in _symbols(section)]
    if stack.reserved_bytes is None and stack.bytes:
        sections.append(Usage(_STACK, 0, stack.bytes))
        symbols.append(Symbol("[worst-case stack]", 0, stack.bytes, _STACK, _STACK))
    return Footprint(
        flash_bytes=sum(section.flash_bytes for section in sections),
        ram_bytes=sum(section.ram_bytes for section in sections),
        text_bytes=sum(s.size for s in image if s.is_text),
        data_bytes=sum(s.size for s in image if not s.is_text and s.contents),
        bss_bytes=sum(s.size for s in image if not s.is_text and not s.contents),
        sections=tuple(sections),
        symbols=tuple(sorted(symbols, key=lambda s: (-s.flash_bytes - s.ram_bytes, s.name))),
        stack=stack,
    )


def _share(section: Section, size: int) -> tuple[int, int]:
    """Bytes of flash and of RAM."""
    return size if section.contents else 0, size if section.in_ram else 0


def _symbols(section: Section) -> Iterator[Symbol]:
    counted_to, unnamed = section.address, section.size
    for label in section.labels:
        end = min(label.address + label.size, section.end)
        size = end - max(label.address, counted_to)  # aliases and overlaps count once
        if size > 0:
            yield Symbol(label.name, *_share(section, size), label.module, section.name)
            counted_to, unnamed = end, unnamed - size
    if unnamed:
        module = _STACK if "stack" in section.name.lower() else "(strings, padding)"
        yield Symbol(f"[{section.name}]", *_share(section, unnamed), module, section.name)
