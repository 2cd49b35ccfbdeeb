"""Compiles typed keywords into the table of firmware/engine/keywords.h."""

import math
import struct
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ossicle.errors import InputError
from ossicle.keywords.accents import heard_as
from ossicle.keywords.graph import Graph
from ossicle.keywords.lexicon import Pronunciation
from ossicle.keywords.spelling import Spelling, spell
from ossicle.keywords.thresholds import Calibration

DECODERS = ("viterbi", "beam", "greedy")
MAX_KEYWORDS = 1000

_VERSION = 1
_CURVED_VITERBI = len(DECODERS)
_BEAM_WIDTH = 96
_DECODER_BYTES = 48
_MAX_ARCS = 0xFFFF
_ALLOWANCE_BITS = 9
_MAX_ALLOWANCE, _MAX_TALK_COST = 511, 127
_MAX_STEPS = 127
_WAIT_STEPS = 2
_WAIT_FOR_LONGER_STEPS = 9


class Vocabulary(Protocol):
    """What keywords need to know of a model."""

    @property
    def symbols(self) -> Sequence[str]: ...
    @property
    def words(self) -> Sequence[str]: ...
    @property
    def notes(self) -> Mapping[str, Any]: ...


@dataclass(frozen=True)
class KeywordSet:
    table: bytes
    names: tuple[str, ...]
    memory_bytes: int  # that the decoder needs beside the table

    @staticmethod
    def score(margin_q8: int) -> float:
        """From 0 to 1. A detection is accepted when it is at least 1 - sensitivity."""
        return 0.5 + margin_q8 / 512


def compile_keywords(
    texts: Iterable[str],
    model: Vocabulary,
    sensitivity: float = 0.5,
    decoder: str = "viterbi",
    near_misses: bool = False,
) -> KeywordSet:
    spellings = _spell_all(list(texts))
    calibration = Calibration.of(model.notes)
    graph = Graph(model.symbols)
    ends = list(map(graph.add, heard_as(spellings)))
    arcs, numbers = graph.arcs()
    if len(arcs) > _MAX_ARCS:
        raise InputError(f"the keywords have {len(arcs)} phonemes, over the limit of {_MAX_ARCS}")
    curved = decoder == "viterbi" and calibration.curved
    search = _CURVED_VITERBI if curved else DECODERS.index(decoder)
    table = struct.pack(
        "<4B2H5B",
        *(_VERSION, search, len(model.symbols), near_misses),
        *(len(spellings), len(arcs)),
        *map(_eighths, (calibration.symbol_cap, calibration.entry_cap, calibration.word_end_cost)),
        _eighths(calibration.phoneme_bonus),
        _BEAM_WIDTH,
    )
    everything = "\n".join(_spaced(r) for spelling in spellings for r in spelling.readings)
    for spelling, end in zip(spellings, ends, strict=True):
        rule = calibration.rule(spelling, model.words)
        own = sensitivity if spelling.sensitivity is None else spelling.sensitivity
        first_word = len(model.symbols) if model.words else 0
        goes_on = any(f"{_spaced(reading)} " in everything for reading in spelling.readings)
        allowance = min(max(1, round(8 * rule.allowance)), _MAX_ALLOWANCE)
        table += struct.pack(
            "<HhH7B",
            numbers[end],
            math.ceil(round(512 * (0.5 - own), 6)),
            allowance | min(_eighths(rule.talk_cost), _MAX_TALK_COST) << _ALLOWANCE_BITS,
            *(first_word + rule.word, first_word + rule.other_word, _eighths(rule.other_cost)),
            *(round(16 * rule.word_weight), _eighths(rule.word_cap)),
            min(_MAX_STEPS, 8 + 5 * len(spelling.shortest) + 10 * len(spelling.words)),
            _WAIT_FOR_LONGER_STEPS if goes_on else _WAIT_STEPS,
        )
    table += b"".join(struct.pack("<HB", *arc) for arc in arcs)
    memory_bytes = _DECODER_BYTES + 4 * (len(spellings) + len(arcs) + 1)
    return KeywordSet(table, tuple(spelling.name for spelling in spellings), memory_bytes)


def _spell_all(texts: list[str]) -> list[Spelling]:
    if not 1 <= len(texts) <= MAX_KEYWORDS:
        raise InputError(f"there are {len(texts)} keywords; give 1 to {MAX_KEYWORDS}")
    spellings = [spell(text) for text in texts]
    first_with: dict[Sequence[str], int] = {}
    for index, spelling in enumerate(spellings):
        for key in (*sorted(spelling.readings), spelling.name):
            if (other := first_with.setdefault(key, index)) != index:
                raise InputError(
                    f"keywords {spellings[other].name!r} and {spelling.name!r} sound the same; "
                    "keep one of them"
                )
    return spellings


def _spaced(reading: Pronunciation) -> str:
    return "".join(f" {sound}" for sound in reading)


def _eighths(nats: float) -> int:
    return min(255, max(0, round(8 * nats)))
