"""Fuzz the firmware's parsers with libFuzzer, AddressSanitizer and UBSan. Needs clang."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from seeds import seeds, small_model

HERE = Path(__file__).resolve().parent
FIRMWARE = HERE.parent
TARGETS = ("frames", "model", "keywords", "profile")
_SOURCES = [
    *sorted(FIRMWARE.glob("engine/*.c")),
    *(FIRMWARE / "app" / name for name in ("frame.c", "receiver.c", "server.c")),
    FIRMWARE / "boards/native/board.c",
    HERE / "support.c",
]
_FLAGS = [
    *("-std=c11", "-O1", "-g", "-Wall", "-Wextra", "-Werror"),
    *("-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"),
    f"-fsanitize-coverage-ignorelist={HERE / 'unguided.txt'}",
    *(f"-I{folder}" for folder in (FIRMWARE / "engine", FIRMWARE / "app", ".")),
]


def build(targets: list[str], out: Path) -> None:
    (out / "model.inc").write_text(",".join(map(str, small_model().blob)))
    subprocess.run(["clang", *_FLAGS, "-c", *_SOURCES], cwd=out, check=True)
    objects = [f"{source.stem}.o" for source in _SOURCES]
    for target in targets:
        command = ["clang", *_FLAGS, HERE / f"{target}.c", *objects, "-o", f"fuzz-{target}"]
        subprocess.run(command, cwd=out, check=True)


def fuzz(target: str, starts: list[bytes], seconds: int, out: Path) -> bool:
    """Whether nothing was found. The corpus is kept, so the next run goes on from this one."""
    corpus, log = out / target, out / f"{target}.log"
    corpus.mkdir(exist_ok=True)
    for index, seed in enumerate(starts):
        (corpus / f"seed-{index}").write_bytes(seed)
    length = f"-max_total_time={seconds}" if seconds else "-runs=0"
    options = [length, "-max_len=4096", "-timeout=20", f"-artifact_prefix={out / target}-"]
    with log.open("w") as file:
        done = subprocess.run([out / f"fuzz-{target}", *options, corpus], stderr=file)
    lines = log.read_text(errors="replace").splitlines()
    if done.returncode:
        print(
            f"{target}: FAILED; see {log}", *(x for x in lines if not x.startswith("#")), sep="\n"
        )
    else:
        totals = next(line for line in reversed(lines) if "DONE" in line)
        print(f"{target}: nothing found. {' '.join(totals.split())}", flush=True)
    return not done.returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append", choices=TARGETS, help="default: all")
    parser.add_argument("--seconds", type=int, default=600, help="for each; 0 replays the corpus")
    parser.add_argument("--out", type=Path, default=FIRMWARE.parent / "build/fuzz")
    args = parser.parse_args()
    if not shutil.which("clang"):
        parser.error("install clang and its sanitizers, such as: apt install clang libclang-rt-dev")
    targets, out, starts = args.target or list(TARGETS), args.out.resolve(), seeds()
    out.mkdir(parents=True, exist_ok=True)
    build(targets, out)
    clean = [fuzz(target, starts[target], args.seconds, out) for target in targets]
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
