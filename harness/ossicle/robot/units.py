"""Amounts as a suite writes them."""

import re
from typing import Any, ClassVar, Self

_AMOUNT = re.compile(r"([-+]?[0-9_]*\.?[0-9]+(?:e[-+]?[0-9]+)?) *(\S*)", re.IGNORECASE)


class _Amount(float):
    units: ClassVar[dict[str, float]]

    @classmethod
    def parse(cls, value: str | int | float) -> Self:
        found = _AMOUNT.fullmatch(str(value).strip())
        factors = {"": 1.0} | {unit.lower(): factor for unit, factor in cls.units.items()}
        if not found or found[2].lower() not in factors:
            raise ValueError(f"write a number, alone or with one of: {', '.join(cls.units)}")
        return cls(f"{float(found[1]) * factors[found[2].lower()]:.12g}")


class Decibels(_Amount):
    """A number of decibels, such as `10` or `-20 dB`."""

    units: ClassVar = {"dB": 1}


class Share(_Amount):
    """A share, such as `0.9` or `90%`."""

    units: ClassVar = {"%": 0.01}


class Size(_Amount):
    """A number of bytes, such as `16384` or `16 KiB`."""

    units: ClassVar = {"B": 1, "KiB": 1024, "MiB": 1024**2}


class Count(_Amount):
    """A count, such as `5_000_000`, `250 k` or `5 M`."""

    units: ClassVar = {"k": 1e3, "M": 1e6}


CONVERTERS: dict[type, Any] = {kind: kind.parse for kind in (Decibels, Share, Size, Count)}
