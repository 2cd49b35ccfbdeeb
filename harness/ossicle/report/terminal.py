"""Results and footprints as plain text."""

from rich.cells import cell_len

from ossicle.footprint.value import Footprint
from ossicle.report import tables, words
from ossicle.report.clues import clue
from ossicle.report.tables import Table
from ossicle.results import Results


def terminal_summary(results: Results) -> str:
    """The main figures, what changed, and last the verdict."""
    lines = [words.subject(results)]
    lines += [
        f"  {label:<22}{value:>10}  {note}" for label, value, note in tables.headlines(results)
    ]
    if advice := words.recommendation(results):
        lines.append(advice)
    if since := results.comparison:
        lines += ["", f"Since {since.baseline}:"]
        lines += [f"  {line}" for line in words.comparison_notes(since)]
        for table in tables.changes(since):
            lines += _table_lines(table.first(8))
    if results.budget is not None:
        lines += ["", words.verdict(results)]
        for limit in words.broken(results):
            lines.append(f"  {words.describe(limit)}. {clue(results, limit)}")
    return _text(lines)


def footprint_summary(footprint: Footprint, most_symbols: int | None) -> str:
    lines = [
        f"Flash {footprint.flash_bytes:,} B, RAM {footprint.ram_bytes:,} B (text "
        f"{footprint.text_bytes}, data {footprint.data_bytes}, bss {footprint.bss_bytes})"
    ]
    for table in (
        tables.sections(footprint),
        tables.modules(footprint),
        tables.symbols(footprint).first(most_symbols),
        tables.stack(footprint),
    ):
        lines += _table_lines(table)
    return _text([*lines, "", *words.stack_notes(footprint.stack)])


def _text(lines: list[str]) -> str:
    return "\n".join(words.printable(line).rstrip() for line in lines)


def _table_lines(table: Table) -> list[str]:
    if not table:
        return []
    rows = [[words.printable(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if index < table.text_columns else gap + cell

    lines = ["", table.title]
    lines += ["  " + "  ".join(padded(*cell) for cell in enumerate(row)) for row in rows]
    return lines + [f"  and {table.left_out:,} more"] * bool(table.left_out)
