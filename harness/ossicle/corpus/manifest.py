"""CSV manifests: path and text, and optionally speaker, start and end."""

import csv
import os
from dataclasses import dataclass

from ossicle.corpus.clip import Clip
from ossicle.corpus.text import parse_seconds, read_lines
from ossicle.errors import InputError

SUFFIXES = (".csv", ".tsv")
_COLUMNS = ("path", "text", "speaker", "start", "end")
_TITLE_LINES = 20


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    names: list[str]


def _find_header(lines: list[str]) -> _Header | None:
    for number, line in enumerate(lines[:_TITLE_LINES], 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            names = [cell.strip().lower() for cell in cells]
            if "path" in names and "text" in names:
                return _Header(number, delimiter, names)
    return None


def is_manifest(path: str) -> bool:
    return path.lower().endswith(SUFFIXES) and _find_header(read_lines(path)) is not None


def read_manifest(path: str) -> list[Clip]:
    lines = read_lines(path)
    header = _find_header(lines)
    if header is None:
        raise InputError(f"{path}: a manifest needs a header with the columns path and text")
    for name in _COLUMNS:
        if header.names.count(name) > 1:
            raise InputError(f"{path}, line {header.line}: two columns are called {name}")
    body = (line + "\n" for line in lines[header.line :])
    rows = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True)
    clips, first_line = [], header.line + 1
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if any(cells) and [cell.lower() for cell in cells] != header.names:
                where = f"{path}, line {first_line}"
                if any("\n" in cell and header.delimiter in cell.split("\n", 1)[1] for cell in row):
                    raise InputError(f"{where}: a quote is left open and swallows the next row")
                clips.append(_clip(cells, header, os.path.dirname(path), where))
            first_line = header.line + rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {first_line}: {error}") from error
    return clips


def _clip(cells: list[str], header: _Header, folder: str, where: str) -> Clip:
    if any(cells[len(header.names) :]):
        raise InputError(
            f"{where}: more cells than the header has; "
            f"put quotes around a cell that holds {header.delimiter!r}"
        )
    row = dict(zip(header.names, cells, strict=False))
    if not row.get("path") or "text" not in row:
        raise InputError(f"{where}: the row needs a path and a text, which may be empty")
    name = os.path.join(folder, row["path"])
    if not os.path.isfile(name):
        name = os.path.join(folder, row["path"].replace("\\", "/"))
        if not os.path.isfile(name):
            raise InputError(f"{where}: no such file: {name}")
    start, end = (parse_seconds(row[k], where) if row.get(k) else None for k in ("start", "end"))
    if end is not None and end <= (start or 0):
        raise InputError(f"{where}: the clip ends at {end:g} s, which is not after its start")
    return Clip(name, row["text"], row.get("speaker") or None, start, end)
