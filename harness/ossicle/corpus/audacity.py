"""Audacity label files: start, end and text, separated by tabs."""

import csv

from ossicle.corpus.clip import Span
from ossicle.corpus.text import parse_seconds, read_lines
from ossicle.errors import InputError


def read_labels(path: str) -> tuple[Span, ...]:
    spans: list[Span] = []
    for number, line in enumerate(read_lines(path), 1):
        where = f"{path}, line {number}"
        cells = next(csv.reader([line], delimiter="\t")) if "\t" in line else line.split(None, 2)
        cells = [cell.strip() for cell in cells]
        # Audacity puts a label's frequency range on a line of its own, after a backslash.
        if not any(cells) or cells[0] == "\\" or cells[0].lower() == "start":
            continue
        if len(cells) < 2:
            raise InputError(f"{where}: an Audacity label is start, end and text, with tabs")
        start, end = parse_seconds(cells[0], where), parse_seconds(cells[1], where)
        if end < start:
            raise InputError(f"{where}: the label ends at {end:g} s, before its start")
        spans.append(Span(start, end, " ".join(cells[2:]).strip()))
    return tuple(sorted(spans, key=lambda span: span.start))
