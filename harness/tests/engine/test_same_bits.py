"""Random shapes, extreme values and corrupt blobs, on every kernel and under the sanitizers."""

import dataclasses
import shutil
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from engine.made import any_patches, any_shape, babble, full_scale, resealed

from ossicle import engine
from ossicle.device import Settings
from ossicle.device.measure import measure_program
from ossicle.model import pack_speaker, quantise
from ossicle.model.forward import calibrate
from ossicle.paths import FIRMWARE

PCM = np.concatenate([babble(1500), *full_scale(600).values(), np.zeros(700, np.int16)])
MEMORY_BYTES = 32768


def sound_cases(count):
    for seed in range(count):
        source = any_shape(seed, extreme=seed % 2)
        static_q = calibrate(source, [PCM[:1500]]) if seed % 6 == 4 else None
        model = quantise(source, static_q=static_q)
        yield model, pack_speaker(model, any_patches(source, seed)) if seed % 3 == 0 else None


def corrupt_cases(count):
    """Bytes of the records change most, and the checksum is made right again."""
    rng = np.random.default_rng(0)
    for model, speaker in sound_cases(count):
        blob = bytearray(speaker or model.blob)
        records_end = 76 if speaker else 44 + 24 * len(model.layers)
        for end in records_end, len(blob):
            blob[rng.integers(16, max(17, min(end, len(blob))))] = rng.choice([0, 4, 127, 128, 255])
        changed = resealed(blob)
        yield (model, changed) if speaker else (dataclasses.replace(model, blob=changed), None)


def expected(number, model, speaker):
    """The line that replay.c reports for a sound case."""
    return f"{number:08x}{0:016x}{zlib.crc32(engine.log_probs(model, PCM, speaker)):08x}"


def write_program(folder, cases):
    def array(name, blob):
        words = ",".join(map(str, np.frombuffer(blob, "<u4")))
        return f"static const uint32_t {name}[] = {{{words}}};\n"

    text, rows = f"#define MEMORY_BYTES {MEMORY_BYTES}\n", []
    for number, (model, speaker) in enumerate(cases):
        text += array(f"m{number}", model.blob) + (array(f"s{number}", speaker) if speaker else "")
        profile = f"s{number}, sizeof s{number}" if speaker else "0, 0"
        rows.append(f"{{m{number}, sizeof m{number}, {profile}}}")
    text += f"static const int16_t pcm[] = {{{','.join(map(str, PCM))}}};\n"
    (folder / "cases.h").write_text(f"{text}static const test_case cases[] = {{{','.join(rows)}}};")
    return Path(shutil.copy(Path(__file__).with_name("replay.c"), folder))


@pytest.mark.parametrize(
    ("board", "toolchain"),
    [("mps2-an386", "zig"), ("mps2-an386", "gcc"), ("lm3s6965evb", "zig"), ("microbit", "zig")],
)
def test_each_core_gives_the_hosts_bits(tmp_path, board, toolchain):
    cases = list(sound_cases(24))
    settings = Settings(target="qemu", board=board, toolchain=toolchain)
    lines = measure_program([write_program(tmp_path, cases)], settings)
    assert list(lines) == [expected(number, *case) for number, case in enumerate(cases)]


@pytest.mark.parametrize("kernels", ["-DOSS_PORTABLE", "-march=native"])
def test_sanitizers_find_nothing_and_the_bits_are_the_same(tmp_path, kernels):
    if not shutil.which("clang"):
        pytest.skip("needs clang")
    sound, corrupt = list(sound_cases(60)), list(corrupt_cases(150))
    program = write_program(tmp_path, sound + corrupt)
    flags = [kernels, "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    sources = [f"-I{FIRMWARE / 'engine'}", program, *engine.sources()]
    subprocess.run(["clang", *flags, *sources, "-o", tmp_path / "replay"], check=True)
    lines = subprocess.check_output([tmp_path / "replay"], text=True).split()
    assert lines[:60] == [expected(number, *case) for number, case in enumerate(sound)]
    refused = [line for line in lines[60:] if int(line[8:24], 16)]
    assert len(lines) == 210
    assert 30 < len(refused) < 130
