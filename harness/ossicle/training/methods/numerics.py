"""The rows of the table exponential and the table logarithm."""

import functools

from ossicle.device import Settings
from ossicle.device.measure import Measurement, measure_program
from ossicle.engine.accuracy import worst_errors
from ossicle.engine.tables import table_bytes
from ossicle.paths import FIRMWARE
from ossicle.training.methods.table import Row


@functools.cache
def _counts() -> dict[str, Measurement]:
    return measure_program(sorted((FIRMWARE / "bench").glob("*.c")), Settings())


def function_rows(function: str) -> list[Row]:
    """`function` is exp or log."""
    errors = worst_errors()

    def row(variant: str, name: str, flash_bytes: int | None = None) -> Row:
        error = f"error {errors[name]:.1e}" if name in errors else ""
        return Row(variant, error, flash_bytes, None, _counts()[name].instructions)

    rows = [
        row("table, a call", f"{function}_table", table_bytes(function)),
        row("Taylor in fixed point, after range reduction", f"{function}_reduced_taylor"),
        row("Taylor alone, soft float", f"{function}_taylor"),
        row(f"soft-float `{function}f`", f"{function}_soft_float"),
    ]
    if function == "exp":
        rows.append(row("softmax of 40 by table", "softmax_40"))
    return rows
