"""Made-up results, for the tests of whatever reads them."""

import io
import math
from collections import Counter
from dataclasses import replace

import numpy as np
import soundfile

from ossicle import results as r
from ossicle.footprint.value import Footprint, Frame, StackBound, Symbol, Usage

AWKWARD = (
    "<script>alert(1)</script>",
    "a & b &amp; c",
    "left | right \\| up",
    "\"double\" 'single'",
    "=1+1",
    "你好 小智",
    "$x^2$ *bold* _it_ `code` [link](x) ~~no~~",
)


def rates(kind, clips, hours, /, **more):
    expected = sum(len(clip.expected) for clip in clips)
    misses, accepts = sum(c.misses for c in clips), sum(c.false_accepts for c in clips)
    miss_rate = misses / expected if expected else None
    return kind(
        expected=expected,
        misses=misses,
        false_accepts=accepts,
        miss_rate=miss_rate,
        miss_rate_interval=(miss_rate / 2, min(1, miss_rate + 0.05)) if expected else None,
        false_accepts_per_hour=accepts / hours,
        false_accepts_per_hour_interval=(accepts / hours / 2, (accepts + 3.689) / hours),
        **more,
    )


def clip_of(index, word, heard):
    return r.ClipResult(
        path=f"{word}/{index}.wav",
        seconds=1.0,
        checksum=index,
        detections=(r.Heard(heard, 0.2, 0.7, 0.9, 0.8),) if heard else (),
        text=word,
        expected=(word,),
        right=heard == word,
        misses=int(heard != word),
        false_accepts=int(heard not in (word, r.NOTHING)),
    )


def mistake_of(clip, seconds):
    random = np.random.default_rng(clip.checksum)
    flac = io.BytesIO()
    pcm = random.normal(0, 3000, 16000 * seconds).astype(np.int16)
    soundfile.write(flac, pcm, 16000, format="FLAC")
    phonemes = np.full((25 * seconds, 4), 200, np.uint8)
    phonemes[np.arange(len(phonemes)), random.integers(0, 4, len(phonemes))] = 0
    return r.Mistake(
        path=clip.path,
        expected=clip.text,
        heard=clip.detections[0].keyword if clip.detections else None,
        score=0.4,
        text=clip.text,
        start_s=0.0,
        flac=flac.getvalue(),
        symbols=("<blank>", "Y", "EH", "S"),
        phonemes=phonemes.tobytes(),
    )


def footprint_of(buffer_bytes):
    symbols = (
        Symbol("weights", 90_000, 0, "model.c", ".text"),
        Symbol("buffer", 0, buffer_bytes, "main.c", ".bss"),
        Symbol("[.stack]", 0, 1024, "(stack)", ".stack"),
    )
    sections = tuple(Usage(s.section, s.flash_bytes, s.ram_bytes) for s in symbols)
    stack = StackBound(640, 1024, (Frame("main", 40), Frame("fft", 600)), ())
    ram = buffer_bytes + 1024
    return Footprint(90_000, ram, 90_000, 0, ram, sections, symbols, stack)


def make_results(
    clips=40,
    keywords=("yes", "no"),
    missed=(),
    confused=(),
    buffer_bytes=9000,
    network_cycles=3e6,
    mistake_s=1,
):
    """A run in Renode. `missed` and `confused` are the numbers of the clips that went wrong."""

    def heard(index):
        word = keywords[(index + (index in confused)) % len(keywords)]
        return r.NOTHING if index in missed else word

    played = [clip_of(i, keywords[i % len(keywords)], heard(i)) for i in range(clips)]
    hours, right = clips / 3600, sum(clip.right for clip in played)
    accuracy = rates(
        r.Accuracy,
        played,
        hours,
        clips=clips,
        clips_right=right,
        clip_accuracy=right / clips,
        clip_accuracy_interval=(0.9 * right / clips, min(1, right / clips + 0.03)),
    )
    pairs = Counter((clip.text, heard(index)) for index, clip in enumerate(played))
    det = [r.DetPoint(s / 20, math.exp(-s / 4), max(0, s - 8) ** 3 / 2, 0.9) for s in range(21)]
    footprint = footprint_of(buffer_bytes)
    worse = replace(accuracy, clip_accuracy=0.7, clip_accuracy_interval=(0.6, 0.8))
    return r.Results(
        clips=tuple(played),
        accuracy=accuracy,
        keywords={k: rates(r.Rates, [c for c in played if c.text == k], hours) for k in keywords},
        confusion=tuple(r.Confusion(*pair, count) for pair, count in pairs.items()),
        det=tuple(det),
        recommendation=r.Recommendation(1.0, det[9], False),
        conditions={
            "snr_0": r.Condition(0, None, worse),
            "snr_7.5": r.Condition(7.5, None, accuracy),
            "gain_-20": r.Condition(None, -20, worse),
        },
        cost=r.Cost(
            instructions_per_second=4e6,
            cycles_per_second=network_cycles + 2e6,
            worst_step_cycles=900_000,
            step_budget_cycles=4_800_000,
            missed_deadlines=0,
            cycle_source="modelled",
        ),
        stages={
            "front end": r.StageCost(1.5e6, 2e6),
            "network": r.StageCost(2.5e6, network_cycles),
        },
        timeline=r.Timeline(
            "cycles", clips / 1000, (700_000,) * 1000, (8 * 10**5, 9 * 10**5) * 500
        ),
        memory=r.Memory(
            flash_bytes=90_000,
            ram_bytes=footprint.ram_bytes,
            stack_bytes=500,
            stack_bound_bytes=640,
        ),
        footprint=footprint,
        latency=r.Latency(
            hits=right,
            total=r.Percentiles(220, 300, 340, 380, 420),
            look_ahead=r.Percentiles(200, 280, 320, 360, 400),
            link=r.Percentiles(*[13] * 5),
            compute=r.Percentiles(*[7] * 5),
            word_ends={"energy": right},
        ),
        mistakes=tuple(mistake_of(c, mistake_s) for c in [c for c in played if not c.right][:12]),
        run=r.Run(target="renode", elf="firmware.elf", audio_seconds=clips, stream_seconds=2.0),
        provenance=r.Provenance(
            created="2027-01-01T12:00:00Z",
            command=("ossicle", "eval", *keywords),
            tools={"ossicle": "0.1.0", "renode": "1.16.1"},
            board="sam4s",
            clock_hz=120_000_000,
            baud=500_000,
            build_id="0badf00d",
            elf_sha256="e" * 64,
            model="small",
            model_id="12345678",
            model_sha256="d" * 64,
            keywords=tuple(keywords),
            sensitivity=0.5,
            decoder="viterbi",
            speaker=None,
            channel=None,
            corpora=("corpus",),
            corpus_sha256="c" * 64,
            synthetic=False,
            noise=(),
            seed=0,
        ),
    )


def bare_results():
    """One unlabelled clip on the host: nearly every figure is null."""
    full = make_results(clips=1)
    return r.Results(
        clips=(r.ClipResult("a.wav", 0.0, 0, ()),),
        accuracy=r.Accuracy(),
        cost=r.Cost(),
        memory=r.Memory(),
        latency=r.Latency(),
        run=r.Run(target="native", elf=None, audio_seconds=0.0, stream_seconds=0.0),
        provenance=replace(full.provenance, board=None, clock_hz=None, baud=None, command=()),
    )
