"""What changed between two runs, whether they are comparable, and whether it is beyond chance."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from ossicle.budget.figures import field_of, figures
from ossicle.results import ClipResult, Results
from ossicle.results.gate import Change, Comparison, Flip, SignTest, SymbolChange

_Pairs = list[tuple[ClipResult, ClipResult]]
_SETTINGS = {
    "model": "model",
    "model_id": "model id",
    "build_id": "firmware build",
    "sensitivity": "sensitivity",
    "decoder": "decoder",
    "speaker": "speaker profile",
    "speaker_sha256": "speaker profile's hash",
    "channel": "channel",
    "baud": "baud rate",
}


def compare(before: Results, after: Results, name: str) -> Comparison:
    pairs = _pair_clips(before, after)
    stage_unit, stages = _stage_changes(before, after)
    flips = [
        Flip(new.path, new.offset_s, new.expected or (), _heard(old), _heard(new), bool(new.right))
        for old, new in pairs
        if old.right != new.right
    ]
    return Comparison(
        baseline=name,
        caveats=tuple(_caveats(before, after)),
        settings=tuple(_settings(before, after)),
        figures=_figure_changes(before, after),
        symbols=_symbol_changes(before, after),
        stages=stages,
        stage_unit=stage_unit,
        paired_clips=len(pairs),
        flips=tuple(sorted(flips, key=lambda flip: flip.right)),
        tests=_sign_tests(pairs),
    )


def _caveats(before: Results, after: Results) -> Iterator[str]:
    old, new = before.provenance, after.provenance
    if old.corpus_sha256 != new.corpus_sha256:
        yield "The audio or its labels differ, so accuracy and latency are not comparable."
    if set(old.keywords) != set(new.keywords):
        yield "The keywords differ, so accuracy and the decoder's cost are not comparable."
    if before.conditions and after.conditions and (old.noise, old.seed) != (new.noise, new.seed):
        yield "The noise or its seed differs, so the conditions are not comparable."
    sources = before.cost.cycle_source, after.cost.cycle_source
    if (old.board, old.clock_hz) != (new.board, new.clock_hz):
        yield (
            f"The board or its clock differs ({old.board or before.run.target}, now "
            f"{new.board or after.run.target}), so cost and memory are not comparable."
        )
    elif None not in sources and sources[0] != sources[1]:
        yield (
            f"Cycles were {sources[0]} and are now {sources[1]}: their change is not comparable "
            "as a change in the firmware, but shows the cycle model's error."
        )


def _settings(before: Results, after: Results) -> Iterator[str]:
    old, new = before.provenance, after.provenance
    dropped, added = (
        ", ".join(text for text in a.keywords_as_set if text not in b.keywords_as_set) or None
        for a, b in ((old, new), (new, old))
    )
    settings = [
        ("keywords", dropped, added),
        ("target", before.run.target, after.run.target),
        *((label, getattr(old, key), getattr(new, key)) for key, label in _SETTINGS.items()),
        *((tool, old.tools.get(tool), new.tools.get(tool)) for tool in old.tools | new.tools),
    ]
    for label, *values in settings:
        if values[0] != values[1]:
            was, now = ("none" if value is None else value for value in values)
            yield f"{label}: {was} → {now}"


def _figure_changes(before: Results, after: Results) -> tuple[Change, ...]:
    old, new = figures(before), figures(after)
    return tuple(
        Change(name, old.get(name), new.get(name))
        for name in new | old
        if old.get(name) != new.get(name)
        and not name.startswith(("run.", "stages."))
        and not field_of(name).endswith("_interval")
    )


def _symbol_changes(before: Results, after: Results) -> tuple[SymbolChange, ...]:
    if before.footprint is None or after.footprint is None:
        return ()
    flash, ram = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for sign, footprint in (-1, before.footprint), (1, after.footprint):
        for symbol in footprint.symbols:
            flash[symbol.name, symbol.module] += sign * symbol.flash_bytes
            ram[symbol.name, symbol.module] += sign * symbol.ram_bytes
    changes = [SymbolChange(*key, flash[key], ram[key]) for key in flash if flash[key] or ram[key]]
    return tuple(sorted(changes, key=lambda change: -change.flash_bytes - change.ram_bytes))


def _stage_changes(
    before: Results, after: Results
) -> tuple[Literal["cycles", "instructions"], tuple[Change, ...]]:
    costs = [*before.stages.values(), *after.stages.values()]
    in_cycles = all(cost.cycles_per_second is not None for cost in costs)
    unit: Literal["cycles", "instructions"] = "cycles" if in_cycles else "instructions"
    if not before.stages or not after.stages:
        return unit, ()
    old, new = (
        {name: getattr(cost, f"{unit}_per_second") for name, cost in run.stages.items()}
        for run in (before, after)
    )
    changes = [Change(n, old.get(n), new.get(n)) for n in new | old if old.get(n) != new.get(n)]
    return unit, tuple(sorted(changes, key=lambda c: (c.before or 0) - (c.after or 0)))


def _pair_clips(before: Results, after: Results) -> _Pairs:
    """By position if the audio is the same, wherever it was kept, and otherwise by path."""
    if before.provenance.corpus_sha256 == after.provenance.corpus_sha256:
        pairs = list(zip(before.clips, after.clips, strict=False))
    else:
        old = {_identity(clip): clip for clip in before.clips}
        pairs = [(old[_identity(clip)], clip) for clip in after.clips if _identity(clip) in old]
    return [
        (old, new)
        for old, new in pairs
        if None not in (old.right, new.right) and old.expected == new.expected
    ]


def _identity(clip: ClipResult) -> tuple[str, float, float]:
    return clip.path, clip.offset_s, clip.seconds


def _heard(clip: ClipResult) -> tuple[str, ...]:
    return tuple(detection.keyword for detection in clip.detections)


def _sign_tests(pairs: _Pairs) -> tuple[SignTest, ...]:
    if not pairs:
        return ()
    return (
        _sign_test("clips", [bool(old.right) - bool(new.right) for old, new in pairs]),
        _sign_test("misses", [(new.misses or 0) - (old.misses or 0) for old, new in pairs]),
        _sign_test(
            "false accepts",
            [(new.false_accepts or 0) - (old.false_accepts or 0) for old, new in pairs],
        ),
    )


def _sign_test(of: Literal["clips", "misses", "false accepts"], added: list[int]) -> SignTest:
    """`added` holds the errors that each clip gained. By chance, as many come as go."""
    better, worse = -sum(n for n in added if n < 0), sum(n for n in added if n > 0)
    changed, ways, tail = better + worse, 1, 0
    for count in range(min(better, worse) + 1):
        tail += ways
        ways = ways * (changed - count) // (count + 1)
    return SignTest(of, better, worse, min(1.0, 2 * tail / 2**changed))
