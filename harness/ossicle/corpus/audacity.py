"""Audacity label files: start, end and text, separated by tabs or as a spreadsheet saves them."""

import csv
import re
from collections.abc import Iterator

from ossicle.corpus.clip import Span
from ossicle.corpus.text import is_number, parse_seconds, read_lines
from ossicle.errors import InputError

_TIMES = re.compile(r'[-+" ]*[.,]?\d[\d.,:]*"?[\t;, ]|[^\t;]*[\t;][" ]*\d')  # so it is no title
_FORM = "an Audacity label is start, end and text, with tabs"


def read_labels(path: str) -> tuple[Span, ...]:
    spans: list[Span] = []
    title = None
    for number, line in enumerate(read_lines(path), 1):
        # Audacity puts a label's frequency range on a line of its own, after a backslash.
        if not line.strip().strip('\t;," ') or line.lstrip('"').startswith("\\"):
            continue
        where = f"{path}, line {number}"
        try:
            cells = max(_splits(line, where), key=_times_in)
        except csv.Error as error:
            raise InputError(f"{where}: {error}") from error
        if cells[0].lower().startswith("start"):  # a header
            continue
        if spans or _TIMES.match(line):
            spans.append(_span(cells, where))
        else:
            title = title or where
    if title and not spans:
        raise InputError(f"{title}: {_FORM}")
    return tuple(sorted(spans, key=lambda span: span.start))


def _splits(line: str, where: str) -> Iterator[list[str]]:
    """The ways to read a line, the likeliest first."""
    if "\t" in line:
        yield _cells(line, "\t")
        return
    yield _cells(line, ";")
    yield line.split(None, 2)
    cells = _cells(line, ",")
    if len(cells) > 3 and all(map(is_number, cells[:3])):
        raise InputError(f"{where}: its commas may be decimal commas; separate the cells with tabs")
    yield cells


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]


def _times_in(cells: list[str]) -> int:
    return sum(map(is_number, cells[:2]))


def _span(cells: list[str], where: str) -> Span:
    if len(cells) < 2:
        raise InputError(f"{where}: {_FORM}")
    start, end = parse_seconds(cells[0], where), parse_seconds(cells[1], where)
    if end < start:
        raise InputError(f"{where}: the label ends at {end:g} s, before its start")
    return Span(start, end, " ".join(cells[2:]).strip())
