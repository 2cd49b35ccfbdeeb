"""Where to look when a limit is broken."""

from collections.abc import Iterable

from ossicle.budget.figures import field_of
from ossicle.report.words import amount, count, difference
from ossicle.results import Results
from ossicle.results.gate import Limit

_NEEDS = {
    "cost": "Instructions need an emulator, and cycles need Renode or a real board.",
    "stages": "Stages are counted in Renode.",
    "memory": "Memory needs a Cortex-M image, which the native target lacks.",
    "latency": "Latency needs a hit, and all but the look-ahead need cycles.",
}


def clue(results: Results, limit: Limit) -> str:
    """One sentence, or none."""
    group, field = limit.name.partition(".")[0], field_of(limit.name)
    if limit.passed:
        return ""
    if limit.value is None and field == "stack_bound_bytes" and results.footprint:
        return " ".join(results.footprint.stack.notes)
    if limit.value is None:
        return _NEEDS.get(group, "This needs labelled clips that it applies to.")
    if group == "memory":
        return _stack(results) if field.startswith("stack") else _symbols(results, field)
    if group == "cost":
        return _stages(results)
    if group == "accuracy":
        return _keywords(results, field)
    if group == "latency":
        parts = {name: getattr(results.latency, name) for name in ("look_ahead", "link", "compute")}
        return _first(
            "Medians",
            (f"{k.replace('_', '-')} {amount('_ms', v.p50_ms)}" for k, v in parts.items() if v),
        )
    return ""


def _first(heading: str, items: Iterable[str]) -> str:
    shown = list(items)[:3]
    return f"{heading}: {', '.join(shown)}." if shown else ""


def _by_size(heading: str, sizes: Iterable[tuple[str, float]], unit: str, signed: bool) -> str:
    show = difference if signed else amount
    ranked = sorted((item for item in sizes if item[1] > 0), key=lambda item: -item[1])
    return _first(heading, (f"{name} {show(unit, size)}" for name, size in ranked))


def _symbols(results: Results, field: str) -> str:
    grown = results.comparison.symbols if results.comparison else ()
    present = results.footprint.symbols if results.footprint else ()
    return _by_size("Grew", ((s.name, getattr(s, field)) for s in grown), field, True) or _by_size(
        "Largest", ((s.name, getattr(s, field)) for s in present), field, False
    )


def _stack(results: Results) -> str:
    frames = results.footprint.stack.deepest if results.footprint else ()
    return _by_size("Largest frames", ((f.function, f.bytes) for f in frames), "_bytes", False)


def _stages(results: Results) -> str:
    if since := results.comparison:
        added = ((c.name, (c.after or 0) - (c.before or 0)) for c in since.stages)
        if slowed := _by_size(f"Slowed, in {since.stage_unit}/s", added, "_per_second", True):
            return slowed
    costs = ((name, cost.instructions_per_second) for name, cost in results.stages.items())
    return _by_size("Heaviest, in instructions/s", costs, "_per_second", False)


def _keywords(results: Results, field: str) -> str:
    def errors(keyword: str) -> list[tuple[int, str]]:
        rates = results.keywords[keyword]
        kinds = [
            (0 if field.startswith("false") else rates.misses or 0, "miss"),
            (0 if field.startswith("miss") else rates.false_accepts or 0, "false accept"),
        ]
        return [kind for kind in kinds if kind[0]]

    ranked = sorted(filter(errors, results.keywords), key=lambda k: -sum(n for n, _ in errors(k)))
    return _first(
        "Worst", (f"“{k}” ({', '.join(count(*kind) for kind in errors(k))})" for k in ranked)
    )
