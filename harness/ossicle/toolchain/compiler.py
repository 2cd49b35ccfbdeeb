"""Run the C compiler that the ziglang wheel brings."""

import importlib.metadata
import importlib.util
import os
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from ossicle.errors import DeviceError
from ossicle.paths import FIRMWARE, cache_dir

C_FLAGS = ("-std=c11", "-Wall", "-Wextra", "-Werror")


def zig_version() -> str:
    return importlib.metadata.version("ziglang")


def zig(*arguments: str | Path, cwd: Path | None = None) -> None:
    """Run a zig subcommand. Raises DeviceError with the tool's output if it fails."""
    package = importlib.util.find_spec("ziglang")
    if package is None or package.origin is None:
        raise DeviceError("the C compiler is missing: pip install ziglang")
    cache = str(cache_dir() / "zig")
    done = subprocess.run(
        [Path(package.origin).with_name("zig"), *arguments],
        cwd=cwd,
        env=os.environ | {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise DeviceError(f"zig {arguments[0]} failed:\n{(done.stdout + done.stderr).strip()}")


def visible_headers(sources: Iterable[Path], flags: Sequence[str] = ()) -> list[Path]:
    """The headers that a build can include: the engine's, and those in its own folders."""
    folders = {FIRMWARE / "engine", *(source.parent for source in sources)}
    folders |= {Path(flag[2:]) for flag in flags if flag.startswith("-I")}
    return sorted(file for folder in folders for file in folder.glob("*.h"))
