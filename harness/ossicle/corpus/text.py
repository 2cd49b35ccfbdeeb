"""Text files and the numbers in them, as editors and spreadsheets save them."""

import os
import re
from pathlib import Path

from ossicle.errors import InputError

_NUMBER = re.compile(r"\+?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?")


def read_lines(path: str | os.PathLike[str]) -> list[str]:
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text; save it as UTF-8") from error
    if "\0" in text:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8")
    return text.split("\n")


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip()) is not None


def parse_seconds(text: str, where: str) -> float:
    """A time with a decimal point or comma. Times have no thousands separator."""
    if not is_number(text):
        raise InputError(f"{where}: {text!r} is not a time in seconds, such as 12.5")
    return float(text.replace(",", "."))


def read_keyword_list(path: str | os.PathLike[str]) -> list[str]:
    """One keyword to a line. Blank lines, a header and lines that start with # are skipped."""
    cells = (line.strip().strip(",;").strip() for line in read_lines(path))
    keywords = [
        cell[1:-1].replace('""', '"') if re.fullmatch(r'".+"', cell) else cell
        for cell in cells
        if cell and not cell.startswith("#")
    ]
    if len(keywords) > 1 and re.fullmatch(r"(?i)key ?words?:?", keywords[0]):
        del keywords[0]
    if not keywords:
        raise InputError(f"{path}: holds no keywords")
    return keywords
