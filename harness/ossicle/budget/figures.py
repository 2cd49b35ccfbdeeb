"""Every number in the results by its dotted name, such as memory.ram_bytes.

The names follow from the types of the results, so a new field can be budgeted with no change here.
"""

import dataclasses
import functools
import typing
from collections.abc import Iterable, Iterator, Mapping
from types import UnionType
from typing import Any

from ossicle.results import Condition, Interval, Rates, Results, StageCost

_OVERALL = ("accuracy", "cost", "memory", "latency", "run")
GROUPS: dict[str, type] = {"keywords": Rates, "conditions": Condition, "stages": StageCost}
_INTERVAL_ENDS = ("low", "high")
_SHARES = {"clip_accuracy", "miss_rate", "clip_accuracy_interval", "miss_rate_interval"}

_Leaf = tuple[tuple[str, ...], type]  # the way to a number, and whether it is an int or a float


@functools.cache
def _leaves(kind: Any) -> tuple[_Leaf, ...]:
    if isinstance(kind, UnionType):
        kind = typing.get_args(kind)[0]
    if kind in (int, float):
        return (((), kind),)
    if kind == Interval:
        return tuple(((end,), float) for end in _INTERVAL_ENDS)
    fields = typing.get_type_hints(kind) if dataclasses.is_dataclass(kind) else {}
    return tuple(((name, *way), n) for name in fields for way, n in _leaves(fields[name]))


def _all_leaves(members: Mapping[str, Iterable[str]]) -> Iterator[_Leaf]:
    for way, number in _leaves(Results):
        if way[0] in _OVERALL:
            yield way, number
    for group, kind in GROUPS.items():
        for member in members.get(group, ()):
            yield from (((group, member, *way), number) for way, number in _leaves(kind))


def figure_types(members: Mapping[str, Iterable[str]]) -> dict[str, type]:
    """The figures of a run that has these keywords, conditions and stages."""
    return {".".join(way): number for way, number in _all_leaves(members)}


def members_of(results: Results) -> dict[str, Iterable[str]]:
    return {group: getattr(results, group) for group in GROUPS}


def figures(results: Results) -> dict[str, float | None]:
    return {".".join(way): _follow(results, way) for way, _ in _all_leaves(members_of(results))}


def _follow(value: Any, way: tuple[str, ...]) -> Any:
    for key in way:
        if isinstance(value, dict):
            value = value[key]
        elif isinstance(value, tuple):
            value = value[_INTERVAL_ENDS.index(key)]
        elif value is not None:
            value = getattr(value, key)
    return value


def field_of(name: str) -> str:
    """The last field in a figure's name, which gives its unit."""
    *_, before, last = ["", *name.split(".")]
    return before if last in _INTERVAL_ENDS else last


def is_share(name: str) -> bool:
    return field_of(name) in _SHARES
