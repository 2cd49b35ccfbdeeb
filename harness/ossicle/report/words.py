"""Figures, limits and verdicts in words, the same in every format."""

import math
import re

from ossicle.budget.figures import field_of, is_share
from ossicle.footprint.value import StackBound
from ossicle.results import Interval, Results
from ossicle.results.gate import Comparison, Limit, SignTest

NOT_MEASURED = "not measured"
_UNITS = {"_bytes": " B", "_ms": " ms", "_hz": " Hz", "_db": " dB", "_seconds": " s"}
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """With control characters written out, as XML forbids them and terminals obey them."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def number(value: float, digits: int = 3) -> str:
    """At least so many significant digits, and never an exponent."""
    if not math.isfinite(value):
        return str(value)
    places = max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
    text = f"{value:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def amount(name: str, value: float | None, digits: int = 3) -> str:
    """The value of the figure with this name, and its unit."""
    if value is None:
        return NOT_MEASURED
    field = field_of(name)
    if is_share(name) or field == "load":
        return f"{number(100 * value, digits)}%"
    unit = next((unit for end, unit in _UNITS.items() if field.endswith(end)), "")
    if field.endswith(("_per_second", "_hz")) and abs(value) >= 1e6:
        return f"{number(value / 1e6, digits)} M{unit.strip()}"
    return number(value, digits) + unit


def difference(name: str, change: float) -> str:
    return ("+" if change > 0 else "") + amount(name, change).replace("%", " points")


def interval(name: str, ends: Interval | None) -> str:
    return "" if ends is None else f"{amount(name, ends[0])} to {amount(name, ends[1])}"


def count(how_many: int, noun: str) -> str:
    return f"{how_many:,} {noun}" + ("" if how_many == 1 else "es" if noun[-1] == "s" else "s")


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{number(seconds)} s"
    return f"{number(seconds / 60)} min" if seconds < 7200 else f"{number(seconds / 3600)} h"


def value_and_limit(limit: Limit) -> tuple[str, str]:
    """With as many digits as it takes to tell them apart."""
    for digits in range(3, 17):
        value, bound = (amount(limit.name, x, digits) for x in (limit.value, limit.limit))
        if value != bound or limit.value == limit.limit:
            break
    return value, f"{'at most' if limit.bound == 'max' else 'at least'} {bound}"


def headroom(limit: Limit) -> str:
    if limit.headroom is None:
        return "cannot pass"
    if limit.headroom == 0:
        return "at the limit"
    gap = difference(limit.name, abs(limit.headroom))[1:]
    return f"{gap} {'to spare' if limit.passed else 'over' if limit.bound == 'max' else 'short'}"


def describe(limit: Limit) -> str:
    value, bound = value_and_limit(limit)
    return f"{limit.name} is {value} and must be {bound}: {headroom(limit)}"


def broken(results: Results) -> list[Limit]:
    return [limit for limit in results.budget or () if not limit.passed]


def verdict(results: Results) -> str:
    if results.budget is None:
        return "No budget was set"
    limits, failed = count(len(results.budget), "limit"), len(broken(results))
    if failed:
        return f"Fail: {failed} of {limits} not met"
    return f"Pass: {len(results.budget)} of {limits} met"


def subject(results: Results) -> str:
    """What was run, in one line."""
    made = results.provenance
    where = results.run.target + (
        f" ({made.board})" if made.board not in (None, results.run.target) else ""
    )
    audio = "audio with synthetic speech" if made.synthetic else "audio"
    return (
        f"Model {made.model} on {where}: {count(len(results.clips), 'clip')}, "
        f"{duration(results.run.audio_seconds)} of {audio}, {count(len(made.keywords), 'keyword')} "
        f"at sensitivity {made.sensitivity:g}"
    )


def _chance(test: SignTest, clips: int) -> str:
    topic = (
        f"Of {count(clips, 'clip')} in both runs" if test.of == "clips" else test.of.capitalize()
    )
    if not test.better and not test.worse:
        return f"{topic}: no change."
    outcome = "within chance"
    if test.p_value < 0.05:
        outcome = f"{'better' if test.better > test.worse else 'worse'}, beyond chance"
    p_value = "p < 0.001" if test.p_value < 0.001 else f"p = {test.p_value:.2g}"
    worse = "broken" if test.of == "clips" else "new"
    return (
        f"{topic}: {test.better:,} fixed and {test.worse:,} {worse}. That is {outcome} ({p_value})."
    )


def recommendation(results: Results) -> str | None:
    advice = results.recommendation
    if advice is None:
        return None
    wanted = f"a false-accept rate of {number(advice.wanted_false_accepts_per_hour)} an hour"
    if advice.point is None:
        return f"No sensitivity reaches {wanted} on this audio."
    misses = advice.point.miss_rate
    return (
        f"For {wanted}, use --sensitivity {advice.point.sensitivity:g}"
        + ("." if misses is None else f", which missed {amount('miss_rate', misses)}.")
        + ("" if advice.proven else " This audio is too short to prove that rate.")
    )


def comparison_notes(since: Comparison) -> list[str]:
    """Whether the runs are comparable, what was changed, and whether the accuracy really moved."""
    notes = list(since.caveats)
    if since.settings:
        notes.append(f"Changed: {'; '.join(since.settings)}.")
    if not (since.figures or since.symbols or since.stages or since.flips):
        return [*notes, "No figure and no clip changed."]
    if not since.paired_clips:
        return [*notes, "The runs share no labelled clip."]
    return notes + [_chance(test, since.paired_clips) for test in since.tests]


def stack_notes(stack: StackBound) -> list[str]:
    if stack.bytes is None:
        return list(stack.notes)
    room = "" if stack.reserved_bytes is None else f" of the {stack.reserved_bytes:,} B reserved"
    notes = [f"The stack's static worst case, with interrupts, is {stack.bytes:,} B{room}."]
    if stack.reserved_bytes is not None and stack.bytes > stack.reserved_bytes:
        notes.append("It may overflow.")
    return [*notes, *stack.notes]
