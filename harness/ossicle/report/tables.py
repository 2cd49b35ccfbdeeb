"""The tables that the page, the Markdown and the terminal share, as plain text cells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ossicle.footprint.value import Footprint, Usage
from ossicle.report import words
from ossicle.report.words import amount, difference, interval
from ossicle.results import Rates, Results
from ossicle.results.gate import Change, Comparison


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1  # those after them hold numbers
    left_out: int = 0

    def first(self, rows: int | None) -> "Table":
        kept = self.rows[:rows]
        return replace(self, rows=kept, left_out=self.left_out + len(self.rows) - len(kept))

    def __bool__(self) -> bool:
        return bool(self.rows)


class Headline(NamedTuple):
    label: str
    value: str
    note: str


def headlines(results: Results) -> list[Headline]:
    """The main figures, of those that the run measured."""
    accuracy, cost, memory = results.accuracy, results.cost, results.memory
    latency = results.latency.total or results.latency.look_ahead
    found: list[Headline] = []

    def add(label: str, field: str, value: float | None, note: str = "") -> None:
        if value is not None:
            found.append(Headline(label, amount(field, value), note))

    def with_interval(label: str, field: str, tally: str) -> None:
        ends = interval(field, getattr(accuracy, f"{field}_interval"))
        add(label, field, getattr(accuracy, field), f"{tally}; 95%: {ends}")

    with_interval("Clips right", "clip_accuracy", f"{accuracy.clips_right} of {accuracy.clips}")
    with_interval("Misses", "miss_rate", f"{accuracy.misses} of {accuracy.expected}")
    if accuracy.false_accepts == 0 and accuracy.false_accepts_per_hour is not None:
        note = "none heard; the upper end of the 95% interval"
        found.append(Headline("False accepts an hour", _false_accept_rate(accuracy), note))
    else:
        tally = f"{accuracy.false_accepts} heard"
        with_interval("False accepts an hour", "false_accepts_per_hour", tally)
    if latency:
        label = "Median latency" if results.latency.total else "Median look-ahead"
        add(label, "_ms", latency.p50_ms, f"95th percentile {amount('_ms', latency.p95_ms)}")
    instructions = amount("_per_second", cost.instructions_per_second)
    if cost.cycles_per_second is None:
        add("Instructions a second", "_per_second", cost.instructions_per_second)
    else:
        note = f"{cost.cycle_source}"
        note += f"; {instructions} instructions" if cost.instructions_per_second else ""
        add("Cycles a second", "_per_second", cost.cycles_per_second, note)
    if cost.worst_step_cycles is not None and cost.step_budget_cycles:
        note = f"of its deadline, {cost.cycle_source}; {cost.missed_deadlines} missed"
        add("Worst step", "load", cost.worst_step_cycles / cost.step_budget_cycles, note)
    add("Flash", "_bytes", memory.flash_bytes, "with the model")
    stack = f"stack {amount('_bytes', memory.stack_bytes)}"
    if memory.stack_bound_bytes is not None:
        stack += f", at worst {amount('_bytes', memory.stack_bound_bytes)}"
    add("RAM", "_bytes", memory.ram_bytes, stack)
    return found


def _false_accept_rate(rates: Rates) -> str:
    """No false accepts is a bound on the rate, and not a rate of zero."""
    if rates.false_accepts == 0 and rates.false_accepts_per_hour_interval:
        return f"< {words.number(rates.false_accepts_per_hour_interval[1])}"
    return amount("", rates.false_accepts_per_hour)


_RATE_COLUMNS = ("Missed", "Miss rate", "95% interval", "False accepts", "An hour", "95% interval")


def _rate_cells(rates: Rates) -> list[str]:
    return [
        f"{rates.misses} of {rates.expected}" if rates.expected else "",
        amount("miss_rate", rates.miss_rate) if rates.expected else "never said",
        interval("miss_rate", rates.miss_rate_interval),
        amount("", rates.false_accepts),
        _false_accept_rate(rates),
        interval("", rates.false_accepts_per_hour_interval),
    ]


def keywords(results: Results) -> Table:
    rows = [[name, *_rate_cells(rates)] for name, rates in results.keywords.items()]
    return Table("By keyword", ("Keyword", *_RATE_COLUMNS), rows)


def conditions(results: Results) -> Table:
    rows = [
        [name, amount("clip_accuracy", under.accuracy.clip_accuracy), *_rate_cells(under.accuracy)]
        for name, under in results.conditions.items()
    ]
    return Table("By condition", ("Condition", "Clips right", *_RATE_COLUMNS), rows)


def latency(results: Results) -> Table:
    parts = {
        "Look-ahead: audio heard after the word": results.latency.look_ahead,
        "Link: the last frame on the UART": results.latency.link,
        "Compute, with queueing": results.latency.compute,
        "Word's end to detection": results.latency.total,
    }
    rows = [
        [name, *(amount("_ms", ms) for ms in (p.p50_ms, p.p90_ms, p.p95_ms, p.p99_ms, p.max_ms))]
        for name, p in parts.items()
        if p
    ]
    title = f"Percentiles over {words.count(results.latency.hits, 'hit')}"
    return Table(title, ("Part", "Median", "90th", "95th", "99th", "Worst"), rows)


def cost(results: Results) -> Table:
    labels = {
        "instructions_per_second": "Instructions a second of audio",
        "cycles_per_second": "Cycles a second, at zero wait states",
        "cycles_with_waits_per_second": "Cycles a second, with wait states",
        "load": "Load",
        "worst_step_cycles": "Cycles of the worst step",
        "step_budget_cycles": "Cycles until a step's deadline",
        "missed_deadlines": "Missed deadlines",
        "lowest_clock_hz": "Lowest clock that keeps up",
    }
    rows = [[label, amount(field, getattr(results.cost, field))] for field, label in labels.items()]
    source = results.cost.cycle_source
    return Table(
        "In all" + (f", with cycles {source}" if source else ""), ("Figure", "Value"), rows
    )


def stages(results: Results) -> Table:
    rows = [
        [name, *(amount("", round(n) if n else n) for n in vars(cost).values())]
        for name, cost in results.stages.items()
    ]
    return Table("By stage, per second of audio", ("Stage", "Instructions", "Cycles"), rows)


def _sizes(part: Usage) -> list[str]:
    return [f"{size:,}" if size else "" for size in (part.flash_bytes, part.ram_bytes)]


def sections(footprint: Footprint) -> Table:
    total = Usage("Total", footprint.flash_bytes, footprint.ram_bytes)
    rows = [[part.name, *_sizes(part)] for part in (*footprint.sections, total)]
    return Table("Bytes by section", ("Section", "Flash", "RAM"), rows)


def modules(footprint: Footprint) -> Table:
    rows = [[part.name, *_sizes(part)] for part in footprint.modules]
    return Table("Bytes by module", ("Module", "Flash", "RAM"), rows)


def symbols(footprint: Footprint) -> Table:
    rows = [[part.name, part.module, *_sizes(part)] for part in footprint.symbols]
    return Table("Bytes by symbol", ("Symbol", "Module", "Flash", "RAM"), rows, 2)


def stack(footprint: Footprint) -> Table:
    rows, depth = [], 0
    for frame in footprint.stack.deepest:
        depth += frame.bytes
        rows.append([frame.function, f"{frame.bytes:,}", f"{depth:,}"])
    return Table("Deepest call chain, in bytes", ("Function", "Frame", "Depth"), rows)


def _change_cells(change: Change, unit: str) -> list[str]:
    before, after = change.before, change.after
    by = "" if before is None or after is None else difference(unit, after - before)
    return [change.name, amount(unit, before), amount(unit, after), by]


def changes(since: Comparison) -> list[Table]:
    """Figures, symbols, stages and clips, where any changed."""

    def heard(names: Sequence[str]) -> str:
        shown = ", ".join(names[:4]) or "nothing"
        return shown + (f" and {len(names) - 4} more" if len(names) > 4 else "")

    def signed(size: int) -> str:
        return f"{size:+,}" if size else ""

    def rank(change: Change) -> int:
        """Overall figures first, then the rest in their order."""
        return change.name.count(".") > 1

    tables = [
        Table(
            "Figures that changed",
            ("Figure", "Before", "Now", "Change"),
            [_change_cells(change, change.name) for change in sorted(since.figures, key=rank)],
        ),
        Table(
            "Symbols that changed, in bytes",
            ("Symbol", "Module", "Flash", "RAM"),
            [[s.name, s.module, signed(s.flash_bytes), signed(s.ram_bytes)] for s in since.symbols],
            2,
        ),
        Table(
            f"Stages that changed, in {since.stage_unit} a second",
            ("Stage", "Before", "Now", "Change"),
            [_change_cells(change, "_per_second") for change in since.stages],
        ),
        Table(
            "Clips that flipped",
            ("Clip", "Change", "Expected", "Heard before", "Heard now"),
            [
                [
                    flip.path + (f" at {flip.offset_s:g} s" if flip.offset_s else ""),
                    "fixed" if flip.right else "broken",
                    *map(heard, (flip.expected, flip.before, flip.after)),
                ]
                for flip in since.flips
            ],
            5,
        ),
    ]
    return [table for table in tables if table]
