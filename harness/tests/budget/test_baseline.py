from dataclasses import replace

import pytest
from report.runs import bare_results, make_results

from ossicle.budget import compare
from ossicle.report.words import comparison_notes
from ossicle.results.gate import Change, SymbolChange


def made_with(results, **provenance):
    return replace(results, provenance=replace(results.provenance, **provenance))


def test_the_same_run_has_no_changes():
    since = compare(make_results(missed={1}), make_results(missed={1}), "old")
    assert comparison_notes(since) == ["No figure and no clip changed."]


def test_it_names_what_grew_slowed_and_flipped():
    after = make_results(confused={3}, buffer_bytes=9512, network_cycles=3.5e6)
    since = compare(make_results(missed={0}), made_with(after, sensitivity=0.7), "old")
    assert since.symbols == (SymbolChange("buffer", "main.c", 0, 512),)
    assert since.stages == (Change("network", 3e6, 3.5e6),)
    assert Change("memory.ram_bytes", 10024, 10536) in since.figures
    assert [(f.path, f.before, f.after, f.right) for f in since.flips] == [
        ("no/3.wav", ("no",), ("yes",), False),
        ("yes/0.wav", (), ("yes",), True),
    ]
    assert since.settings == ("sensitivity: 0.5 → 0.7",)
    assert not since.caveats


@pytest.mark.parametrize(
    ("fixed", "broken", "p_value", "outcome"),
    [  # two tails of a fair coin, from Pascal's triangle
        (0, 5, 2 / 32, "within chance"),
        (0, 6, 2 / 64, "worse, beyond chance"),
        (9, 1, 2 * (1 + 10) / 1024, "better, beyond chance"),
        (2, 8, 2 * (1 + 10 + 45) / 1024, "within chance"),
        (4, 4, 1, "within chance"),
    ],
)
def test_chance_is_judged_on_the_clips_that_flipped(fixed, broken, p_value, outcome):
    before = make_results(missed={39, *range(fixed)})
    since = compare(before, make_results(missed={39, *range(20, 20 + broken)}), "old")
    assert (since.tests[0].better, since.tests[0].worse) == (fixed, broken)
    assert since.tests[0].p_value == pytest.approx(p_value)
    assert outcome in comparison_notes(since)[0]


@pytest.mark.parametrize(
    ("difference", "caveat"),
    [
        ({"corpus_sha256": "0"}, "audio or its labels differ"),
        ({"keywords": ("yes",)}, "keywords differ"),
        ({"board": "mps2"}, "board or its clock differs"),
        ({"seed": 1}, "noise or its seed differs"),
    ],
)
def test_it_says_when_runs_are_not_comparable(difference, caveat):
    (found,) = compare(make_results(), made_with(make_results(), **difference), "old").caveats
    assert caveat in found


def test_measured_cycles_are_held_against_modelled_ones():
    board = make_results(network_cycles=3.3e6)
    board = replace(board, cost=replace(board.cost, cycle_source="measured"))
    since = compare(make_results(), board, "old")
    assert "cycle model's error" in since.caveats[0]
    assert Change("cost.cycles_per_second", 5e6, 5.3e6) in since.figures


def test_clips_pair_up_in_a_corpus_that_moved_or_grew():
    after = make_results(missed={5})
    moved = replace(after, clips=tuple(replace(c, path=f"new/{c.path}") for c in after.clips))
    grown = made_with(make_results(50, missed={5, 45}), corpus_sha256="0")
    for results in moved, replace(grown, clips=grown.clips[::-1]):
        since = compare(make_results(), results, "old")
        assert (since.paired_clips, len(since.flips)) == (40, 1)
    assert compare(bare_results(), after, "old").tests == ()
