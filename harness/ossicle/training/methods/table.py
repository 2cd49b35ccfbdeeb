"""The table's rows, and their place in a Markdown page."""

from collections.abc import Sequence
from dataclasses import dataclass

from ossicle.errors import InputError

_HEAD = "| method | variant | accuracy | flash, bytes | RAM, bytes | instructions |\n"
_RULE = "|---|---|---|--:|--:|--:|\n"


@dataclass(frozen=True)
class Row:
    variant: str
    accuracy: str = ""
    flash_bytes: int | None = None
    ram_bytes: int | None = None
    instructions: float | None = None

    def line(self, method: str) -> str:
        counts = (self.flash_bytes, self.ram_bytes, self.instructions)
        cells = ("" if count is None else f"{count:,.0f}" for count in counts)
        return f"| {' | '.join((method, self.variant, self.accuracy, *cells))} |\n"


def with_rows(page: str, method: str, rows: Sequence[Row], order: Sequence[str]) -> str:
    """The page with one method's rows replaced. The other methods' rows stay."""
    before, head, rest = (page or _HEAD + _RULE).partition(_HEAD + _RULE)
    if not head:
        raise InputError("the page has no table of methods to fill")
    lines = rest.splitlines(keepends=True)
    end = next((n for n, line in enumerate(lines) if not line.startswith("|")), len(lines))
    by_method = {name: [x for x in lines[:end] if x.startswith(f"| {name} |")] for name in order}
    by_method[method] = [row.line(method) for row in rows]
    return "".join((before, head, *(x for kept in by_method.values() for x in kept), *lines[end:]))
