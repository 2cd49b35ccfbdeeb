"""Compile and link C for a Cortex-M board."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ossicle.errors import DeviceError, InputError
from ossicle.paths import FIRMWARE
from ossicle.toolchain.boards import Board
from ossicle.toolchain.cache import cached_folder, fingerprint
from ossicle.toolchain.compiler import C_FLAGS, compiler_version, gcc, visible_headers, zig

TOOLCHAINS = ("zig", "gcc")
_CODE_FLAGS = ("-O2", "-g", "-ffreestanding", "-ffunction-sections", "-fdata-sections")
_OVERFLOW = re.compile(r"region .(\w+).:? overflowed by (\d+) bytes")


def _compiler(toolchain: str, core: str, *arguments: str | Path, cwd: Path | None = None) -> None:
    if toolchain == "gcc":
        gcc("-mthumb", f"-mcpu={core}", "-mfloat-abi=soft", *arguments, cwd=cwd)
    else:
        target = ("-target", "thumb-freestanding-eabi", f"-mcpu={core.replace('-', '_')}")
        zig("cc", *target, "-fomit-frame-pointer", *arguments, cwd=cwd)


def build_id(elf: Path) -> int:
    """What OSS_BUILD_ID was in an image that `cross_compile` made."""
    return int(elf.parent.name[:8], 16)


def cross_compile(
    board: Board,
    toolchain: str,
    sources: Iterable[Path],
    *,
    varying: Sequence[Path] = (),
    defines: Mapping[str, int] | None = None,
    files: Mapping[str, bytes] | None = None,
) -> Path:
    """The ELF of `sources`, the engine and the board's own code.

    Only the `varying` sources see `defines`, OSS_BUILD_ID and `files` (for .incbin), so the rest
    are compiled once for all models.
    """
    folders = [FIRMWARE / "engine", *board.folders]
    shared = [*sources, *(file for folder in folders for file in sorted(folder.glob("*.c")))]
    includes = [f"-I{folder}" for folder in (FIRMWARE / "app", *folders)]
    options = [*C_FLAGS, *_CODE_FLAGS]
    clock = [f"-DOSS_SYSTICK_HZ={board.systick_hz}", f"-DOSS_ICOUNT_SHIFT={board.icount_shift}"]
    own = [f"-D{name}={value}" for name, value in (defines or {}).items()]
    scripts = board.file("memory.ld"), board.file("sections.ld")
    how = [toolchain, compiler_version(toolchain), board.core, *options]
    headers = visible_headers([*shared, *varying], includes)
    key = fingerprint(
        [*how, *clock, *own, *scripts, *shared, *varying, *headers, *(files or {}).values()]
    )

    def compile_one(source: Path) -> Path:
        flags = [] if source.parent == FIRMWARE / "engine" else [*includes, *clock]
        name = fingerprint([*how, *flags, source, *visible_headers([source], flags)])

        def make(folder: Path) -> None:
            _compiler(toolchain, board.core, *options, *flags, "-c", source, "-o", folder / "o.o")

        return cached_folder(f"objects/{name}", make) / "o.o"

    def link(folder: Path) -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = list(pool.map(compile_one, (source.resolve() for source in shared)))
        for name, contents in (files or {}).items():
            (folder / name).write_bytes(contents)
        (folder / "link.ld").write_bytes(b"".join(script.read_bytes() for script in scripts))
        runtime = ["-nostdlib", "-lgcc"] if toolchain == "gcc" else ["-Wl,-e,oss_reset"]
        flags = [*options, *includes, *own, f"-DOSS_BUILD_ID=0x{key[:8]}u", "-o", "ossicle.elf"]
        linking = [*runtime, "-T", "link.ld", "-Wl,--gc-sections"]
        try:
            _compiler(toolchain, board.core, *flags, *varying, *objects, *linking, cwd=folder)
        except DeviceError as error:
            if over := _OVERFLOW.findall(str(error)):
                memory, excess = max(over, key=lambda found: int(found[1]))
                raise InputError(
                    f"the firmware is {excess} bytes over {board.name}'s {memory}"
                ) from None
            raise

    return cached_folder(f"firmware/{key}", link) / "ossicle.elf"
