"""Compile C for the machine that runs the harness."""

import platform
from collections.abc import Iterable, Sequence
from pathlib import Path

from numpy._core._multiarray_umath import __cpu_features__

from ossicle.paths import FIRMWARE
from ossicle.toolchain.cache import cached_folder, fingerprint
from ossicle.toolchain.compiler import C_FLAGS, visible_headers, zig, zig_version


def host_library(sources: Iterable[Path], flags: Sequence[str] = ()) -> Path:
    """A shared library of `sources`, for ctypes. The engine's folder is on the include path."""
    files = sorted(Path(source).resolve() for source in sources)
    # A named level, not "native": a cache may be shared by machines of different ages.
    cpu = "x86_64_v3" if __cpu_features__.get("AVX2") else "baseline"
    options = [*C_FLAGS, "-O2", f"-mcpu={cpu}", "-shared", "-fPIC", *flags]
    key = fingerprint(
        [zig_version(), platform.machine(), *options, *files, *visible_headers(files, flags)]
    )

    def make(folder: Path) -> None:
        zig("cc", *options, f"-I{FIRMWARE / 'engine'}", *files, "-o", folder / "library.so")

    return cached_folder(f"host/{key}", make) / "library.so"
