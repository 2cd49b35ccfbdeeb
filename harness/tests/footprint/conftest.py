import subprocess
import sys
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"


@pytest.fixture
def link(tmp_path):
    """Builds C source, or a file of programs/, into an image that QEMU's mps2-an386 runs."""

    def build(source, *flags, compiler="gcc", cpu="cortex-m4"):
        path = PROGRAMS / source if source.endswith(".c") else tmp_path / "user.c"
        if not source.endswith(".c"):
            path.write_text(f"__attribute__((weak)) void interrupt(void) {{}}\n{source}\n")
        command = {
            "gcc": [
                *("arm-none-eabi-gcc", "-mthumb", f"-mcpu={cpu}"),
                *("-nostartfiles", "--specs=nosys.specs"),
            ],
            "zig": [
                *(sys.executable, "-m", "ziglang", "cc", "-target", "thumb-freestanding-eabi"),
                *(f"-mcpu={cpu.replace('-', '_')}", "-nostdlib", "-fno-sanitize=all"),
                *("-fno-stack-protector", "-Wl,--entry=reset"),
            ],
        }[compiler]
        elf = tmp_path / "image.elf"
        sources = [PROGRAMS / "start.c", path]
        subprocess.run(
            [*command, "-g", "-T", PROGRAMS / "link.ld", *sources, *flags, "-o", elf], check=True
        )
        return elf

    return build
