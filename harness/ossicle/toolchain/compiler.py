"""Run the compilers: the clang that the ziglang wheel brings, and arm-none-eabi-gcc."""

import functools
import importlib.metadata
import importlib.util
import os
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from ossicle.errors import DeviceError
from ossicle.paths import FIRMWARE, cache_dir

C_FLAGS = ("-std=c11", "-Wall", "-Wextra", "-Werror")
GCC = "arm-none-eabi-gcc"


def _run(program: str | Path, arguments: Sequence[str | Path], cwd: Path | None) -> str:
    cache = str(cache_dir() / "zig")
    done = subprocess.run(
        [program, *arguments],
        cwd=cwd,
        env=os.environ | {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise DeviceError(f"{Path(program).name} failed:\n{(done.stdout + done.stderr).strip()}")
    return done.stdout


def zig(*arguments: str | Path, cwd: Path | None = None) -> str:
    """Run a zig subcommand. Raises DeviceError with the tool's output if it fails."""
    package = importlib.util.find_spec("ziglang")
    if package is None or package.origin is None:
        raise DeviceError("the C compiler is missing: pip install ziglang")
    return _run(Path(package.origin).with_name("zig"), arguments, cwd)


def gcc(*arguments: str | Path, cwd: Path | None = None) -> str:
    if not shutil.which(GCC):
        raise DeviceError(f"{GCC} is not on the PATH: apt install gcc-arm-none-eabi")
    return _run(GCC, arguments, cwd)


@functools.cache
def zig_version() -> str:
    return importlib.metadata.version("ziglang")


def compiler_version(toolchain: str) -> str:
    return zig_version() if toolchain == "zig" else gcc("-dumpversion").strip()


def visible_headers(sources: Iterable[Path], flags: Sequence[str] = ()) -> list[Path]:
    """The headers that a build can include: the engine's, and those in its own folders."""
    folders = {FIRMWARE / "engine", *(source.parent for source in sources)}
    folders |= {Path(flag[2:]) for flag in flags if flag.startswith("-I")}
    return sorted(file for folder in folders for file in folder.glob("*.h"))
