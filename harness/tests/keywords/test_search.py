"""Each decoder against a search that lists every path through a small matrix."""

import ctypes
import itertools
import struct
from types import SimpleNamespace

import numpy as np
import pytest

from ossicle.engine import library
from ossicle.keywords import compile_keywords

SYMBOLS = ("-", "|", "AA", "B")
CAP, ENTRY_CAP, WORD_END_COST, LEAK = 80, 80, 8, 4  # in eighths of a nat
MODEL = SimpleNamespace(symbols=SYMBOLS, words=(), notes={})
CURVED = SimpleNamespace(symbols=SYMBOLS, words=(), notes={"calibration": {"curved": True}})
KEYWORDS = {
    "a [AA]": ["AA"],
    "b [AA B]": ["AA B"],
    "c [B B / B AA B]": ["B B", "B AA B"],
    "d [AA / B] e [AA]": ["AA AA", "B AA"],
}
STEPS = 7


def random_matrix(seed):
    logits = np.random.default_rng(seed).normal(0, 2, (STEPS, len(SYMBOLS)))
    return np.rint(256 * (logits - np.log(np.exp(logits).sum(1, keepdims=True)))).astype(np.int16)


def firmware_totals(rows, decoder, beam_width=None, model=MODEL):
    """The cost of each keyword's path that ends at the last step, with 1 for each step."""
    compiled = compile_keywords(KEYWORDS, model, decoder=decoder)
    table = bytearray(compiled.table)
    table[12] = beam_width or table[12]
    table, nodes = bytes(table), np.zeros((struct.unpack_from("<H", table, 6)[0] + 1, 2), np.uint16)
    library().oss_search_reset(table, nodes.ctypes)
    for row in rows:
        library().oss_search_step(table, nodes.ctypes, row.ctypes.data_as(ctypes.c_void_p))
    ends = [struct.unpack_from("<H", table, 13 + 13 * index)[0] for index in range(len(KEYWORDS))]
    return [int(nodes[end, 0]) >> 7 for end in ends], nodes[:-1]


def step_costs(rows, decoder):
    if decoder == "greedy":
        return np.where(np.arange(len(SYMBOLS)) == rows.argmax(1)[:, None], 0, CAP)
    rows = rows - (decoder == "viterbi") * np.array([256, 256, 0, 0])  # the phonemes' bonus
    reference = 0 if decoder == "beam" else rows.max(1, keepdims=True)
    return np.minimum(np.floor((reference - rows) / 32 + 0.5), CAP)


def entry_cost(costs, start):
    """From the stream's start or a word's end, through silence that counts for the keyword."""
    ways = []
    for boundary in range(start + 1):
        cost = min(costs[boundary - 1, 1], ENTRY_CAP) if boundary else 0
        for step in range(boundary, start):
            cost = max(0, cost + costs[step, 0] - LEAK)
        ways.append(cost)
    return min(ways)


def every_path(costs, readings):
    """The cost of each labelling that starts on a phoneme and collapses to a reading."""
    costs = costs.copy()
    entries = [entry_cost(costs, start) for start in range(STEPS)]
    costs[:, 0] = np.minimum(costs[:, 0], costs[:, 1] + WORD_END_COST)
    wanted = [[*map(SYMBOLS.index, reading.split()), 1] for reading in readings]
    for start in range(STEPS):
        for path in itertools.product(range(len(SYMBOLS)), repeat=STEPS - start):
            if path[0] and path[-1] and [s for s, _ in itertools.groupby(path) if s] in wanted:
                yield entries[start] + costs[np.arange(start, STEPS), path].sum() + len(path)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("decoder", ["viterbi", "greedy"])
def test_the_best_path_is_the_best_of_all(decoder, seed):
    rows = random_matrix(seed)
    costs = step_costs(rows, decoder)
    expected = [min(511, *every_path(costs, readings)) for readings in KEYWORDS.values()]
    assert firmware_totals(rows, decoder)[0] == expected


@pytest.mark.parametrize("seed", range(6))
def test_the_best_path_is_the_best_of_all_with_curved_costs(seed):
    rows = random_matrix(seed)
    nats = step_costs(rows, "viterbi") / 8
    costs = np.floor(8 * (nats / 2 + nats**2 * 13 / 128) + 0.5)
    expected = [min(511, *every_path(costs, readings)) for readings in KEYWORDS.values()]
    assert firmware_totals(rows, "viterbi", model=CURVED)[0] == expected


@pytest.mark.parametrize("seed", range(6))
def test_the_beam_adds_up_all_paths(seed):
    rows = random_matrix(seed)
    costs = step_costs(rows, "beam")
    paths = [np.array(list(every_path(costs, readings))) for readings in KEYWORDS.values()]
    expected = [-8 * np.log(np.exp(-each / 8).sum()) for each in paths]
    assert firmware_totals(rows, "beam")[0] == pytest.approx(expected, abs=2)


def test_a_narrow_beam_keeps_no_more_than_its_width():
    nodes = firmware_totals(random_matrix(0), "beam", beam_width=4)[1]
    assert 1 <= np.count_nonzero(nodes.min(1) < 0xFFFF) <= 4
