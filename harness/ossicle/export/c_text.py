"""Bytes and users' text as C."""

import re
from collections.abc import Sequence

_BYTES_A_LINE = 24


def c_bytes(data: bytes) -> str:
    """The inside of an array's initialiser."""
    lines = (data[at : at + _BYTES_A_LINE] for at in range(0, len(data), _BYTES_A_LINE))
    return "\n".join("    " + "".join(f"{byte}," for byte in line) for line in lines)


def c_string(text: str) -> str:
    """In UTF-8. Octal escapes end by themselves, unlike hexadecimal ones."""
    escaped = re.sub(rb"[^\w ',.!-]", lambda found: b"\\%03o" % found[0][0], text.encode())
    return f'"{escaped.decode()}"'


def c_names(texts: Sequence[str]) -> list[str]:
    """Distinct upper-case endings for identifiers."""
    names: list[str] = []
    for text in texts:
        name = "_".join(re.findall("[A-Z0-9]+", text.upper())) or str(len(names))
        while name in names:
            name += f"_{len(names)}"
        names.append(name)
    return names
