import pytest
from hypothesis import given
from hypothesis import strategies as st
from report.runs import AWKWARD, bare_results, make_results

from ossicle.budget import Budget, exit_status, gate
from ossicle.budget.figures import figures
from ossicle.errors import InputError
from ossicle.report.words import describe, value_and_limit

RUN = make_results(missed={0, 2})  # both are "yes", which 20 clips say


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("memory.ram_bytes", 10024),
        ("accuracy.clip_accuracy", 0.95),
        ("keywords.yes.miss_rate", 0.1),
        ("keywords.yes.miss_rate_interval.low", 0.05),
        ("latency.total.p95_ms", 340),
        ("conditions.snr_7.5.accuracy.misses", 2),
        ("stages.front end.cycles_per_second", 2e6),
        ("cost.missed_deadlines", 0),
    ],
)
def test_a_figure_at_its_limit_passes(name, value):
    limits = Budget.of(max={name: value}, min={name: value}).check(RUN)
    assert [(x.value, x.passed, x.headroom) for x in limits] == [(value, True, 0)] * 2


@given(st.sampled_from(["max", "min"]), st.integers(10000, 10050))
def test_the_status_follows_the_headroom(bound, limit):
    results = gate(RUN, Budget.of(**{bound: {"memory": {"ram_bytes": limit}}}))
    outside = limit < 10024 if bound == "max" else limit > 10024
    assert exit_status(results) == outside == (results.budget[0].headroom < 0)


def test_what_was_not_measured_never_passes():
    results = bare_results()
    names = [name for name, value in figures(results).items() if value is None]
    names += ["keywords.*.misses", "stages.network.cycles_per_second"]
    limits = Budget.of(max=dict.fromkeys(names, 1), min=dict.fromkeys(names, 0)).check(results)
    assert len(limits) == 2 * len(names) > 60
    assert not any(limit.passed for limit in limits)


def test_a_star_is_every_keyword_and_a_name_overrides_it():
    keywords = (*AWKWARD, "Dr. No")
    budget = Budget.of(max={"keywords.Dr. No.misses": 5, "keywords.*.misses": 0})
    budget.check_names(keywords=keywords)
    limits = budget.check(make_results(keywords=keywords, missed={0, 7}))
    assert [limit.name for limit in limits] == [f"keywords.{k}.misses" for k in keywords]
    assert [limit.passed for limit in limits] == [False] + [True] * 7


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("memory.ram_byte", "memory.ram_bytes"),
        ("ram_bytes", "memory.ram_bytes"),
        ("Memory.Flash_Bytes", "memory.flash_bytes"),
        ("cost.clip_accuracy", "accuracy.clip_accuracy"),
        ("keywords.yes.missrate", "keywords.yes.miss_rate"),
        ("keywords.yse.miss_rate", "keywords.yes.miss_rate"),
        ("conditions.snr_5.accuracy.misses", "conditions.snr_0.accuracy.misses"),
    ],
)
def test_an_unknown_name_gets_the_nearest(typed, meant):
    with pytest.raises(InputError, match=f"{typed} .* did you mean {meant}\\?"):
        Budget.of(max={typed: 1}).check_names(["yes", "no"], ["snr_0"])


def test_a_near_miss_shows_enough_digits():
    (limit,) = Budget.of(max={"cost.cycles_per_second": 4_999_999}).check(RUN)
    assert value_and_limit(limit) == ("5 M", "at most 4.999999 M")
    assert describe(limit).endswith("1 over")
