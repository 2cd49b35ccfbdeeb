"""A budget: upper and lower limits on the figures of a run."""

import difflib
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ossicle.budget.figures import GROUPS, figure_types, figures, is_share, members_of
from ossicle.errors import InputError
from ossicle.results import Results
from ossicle.results.gate import Bound, Limit

EVERY = "*"  # in place of a keyword, a condition or a stage


@dataclass(frozen=True)
class Rule:
    name: str
    bound: Bound
    limit: float


@dataclass(frozen=True)
class Budget:
    rules: tuple[Rule, ...]
    source: str = "the budget"

    @classmethod
    def of(
        cls,
        max: Mapping[str, Any] | None = None,
        min: Mapping[str, Any] | None = None,
        source: str = "the budget",
    ) -> "Budget":
        """From tables of limits, nested or with dotted names."""
        rules = [Rule(name, "max", limit) for name, limit in _flatten(max or {})]
        rules += [Rule(name, "min", limit) for name, limit in _flatten(min or {})]
        return cls(tuple(rules), source)

    def __post_init__(self) -> None:
        if not self.rules:
            raise InputError(f"{self.source}: sets no limit under [max] or [min]")
        self.check_names()

    def check_names(
        self,
        keywords: Iterable[str] | None = None,
        conditions: Iterable[str] | None = None,
        stages: Iterable[str] | None = None,
    ) -> None:
        """Refuse a name that a run with these will not have. None lets any of that kind pass."""
        given = {"keywords": keywords, "conditions": conditions, "stages": stages}
        known = figure_types(
            {
                group: [*(self._named(group) if members is None else members), EVERY]
                for group, members in given.items()
            }
        )
        for rule in self.rules:
            if rule.name not in known:
                problem = f"is no figure of this run; did you mean {_nearest(rule.name, known)}?"
            else:
                problem = _fault_of_limit(rule, known[rule.name])
            if problem:
                raise InputError(f"{self.source}: {rule.name} {problem}")

    def _named(self, group: str) -> set[str]:
        """The keywords, conditions or stages that the rules name. They may hold dots."""
        endings = [name.partition(EVERY)[2] for name in figure_types({group: [EVERY]})]
        named = set()
        for rule in self.rules:
            head, _, rest = rule.name.partition(".")
            if head == group:
                found = [rest.removesuffix(end) for end in endings if end and rest.endswith(end)]
                named.add(found[0] if found else rest.partition(".")[0])
        return named

    def check(self, results: Results) -> tuple[Limit, ...]:
        """Each limit with its figure. One that the run could not measure does not pass."""
        values, members = figures(results), members_of(results)
        limits = {
            (name, rule.bound): _limit(name, rule, values.get(name))
            # A limit by name overrides one on every keyword.
            for rule in sorted(self.rules, key=lambda rule: _each(rule.name) is None)
            for name in _expand(rule.name, members)
        }
        order = {name: index for index, name in enumerate(values)}
        return tuple(sorted(limits.values(), key=lambda x: order.get(x.name, len(order))))


def _flatten(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}.{name}", limit) for name, limit in _flatten(value))
        else:
            yield key, value


def _nearest(name: str, known: Iterable[str]) -> str:
    """By spelling, also where the name lacks its group, as `ram_bytes` does."""

    def likeness(candidate: str) -> float:
        return max(
            difflib.SequenceMatcher(None, name.casefold(), form.casefold()).ratio()
            for form in (candidate, candidate.partition(".")[2])
        )

    return max(known, key=likeness)


def _fault_of_limit(rule: Rule, number: type) -> str:
    limit = rule.limit
    if type(limit) is bool or not isinstance(limit, int | float):
        return f"needs a plain number with no unit, not {limit!r}"
    if abs(limit) > 2**63 or math.isnan(limit):
        return f"needs a finite number, not {limit}"
    if is_share(rule.name) and not 0 <= limit <= 1:
        return f"is a share from 0 to 1, not {limit}: write 5% as 0.05"
    if number is int and limit % 1:
        return f"is a whole number, not {limit}: write thousands as 65536 or 65_536"
    return ""


def _each(name: str) -> str | None:
    """The group over all of whose members the name ranges, if it does."""
    return next((group for group in GROUPS if name.startswith(f"{group}.{EVERY}.")), None)


def _expand(name: str, members: Mapping[str, Iterable[str]]) -> list[str]:
    group = _each(name)
    names = [name.replace(EVERY, member, 1) for member in members[group]] if group else []
    return names or [name]


def _limit(name: str, rule: Rule, value: float | None) -> Limit:
    passed = value is not None and (
        value <= rule.limit if rule.bound == "max" else value >= rule.limit
    )
    return Limit(name, rule.bound, rule.limit, value, bool(passed))
