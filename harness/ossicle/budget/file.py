"""Read a budget from TOML, also as people type it and Windows saves it."""

import os
import re
import tomllib
from typing import Any

from ossicle.budget.limits import Budget
from ossicle.errors import InputError

_BOUNDS = ("max", "min")
_SETTING = re.compile(
    r"""(?P<name>(?:[^="'#]|"[^"]*"|'[^']*')+=\s*)"""
    r"""(?P<quote>["']?)(?P<number>[\d.,]*\d)(?P=quote)[\s,;]*(?:[#;].*)?"""
)
_TITLE = re.compile(r"(?!.*(?:[=\[]|\w\.\w+_)).*")  # sets nothing, and names no figure


def read_budget(path: str | os.PathLike[str]) -> Budget:
    from ossicle.corpus.text import read_lines  # slow to import, and the reports do without it

    typed = read_lines(path)
    lines = [_tidy(line, f"{path}, line {number}") for number, line in enumerate(typed, 1)]
    for index, line in enumerate(lines):
        if not (_TITLE.fullmatch(line) or line.startswith("#")):
            break
        lines[index] = ""
    try:
        document = tomllib.loads("\n".join(lines) + "\n")
    except tomllib.TOMLDecodeError as error:
        at = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        if at is None:
            raise InputError(f"{path}: not TOML: {error}") from error
        raise InputError(
            f"{path}, line {at[2]}: {at[1]} in {typed[int(at[2]) - 1].strip()[:80]!r}; "
            "write each limit once, as in memory.ram_bytes = 65536"
        ) from error
    tables: dict[str, Any] = {}
    for key, table in document.items():
        if key.lower() not in _BOUNDS or not isinstance(table, dict):
            raise InputError(f"{path}: {key!r} is neither the table [max] nor [min], nor in one")
        if tables.setdefault(key.lower(), table) is not table:
            raise InputError(f"{path}: has two [{key.lower()}] tables")
    return Budget.of(**tables, source=str(path))


def _tidy(line: str, where: str) -> str:
    """The line as TOML wants it, where it can mean only one thing."""
    line = line.replace("\N{NO-BREAK SPACE}", " ").strip()
    if line.startswith(";") or not line.strip(",;"):
        return ""
    setting = _SETTING.fullmatch(line)
    if setting is None:
        return line.rstrip(",;") if line.startswith("[") else line
    number = setting["number"]
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", number):
        raise InputError(
            f"{where}: {number} could be {number.replace(',', '')} or "
            f"{number.replace(',', '.')}; write the one that you mean"
        )
    if re.fullmatch(r"[1-9]\d{0,2}(?:(?:,\d{3}){2,}|(?:\.\d{3}){2,})", number):
        number = re.sub("[.,]", "", number)
    return setting["name"] + re.sub(r"^\.", "0.", number.replace(",", "."))
