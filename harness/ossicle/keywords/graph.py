"""The keywords as one graph of phonemes, in which phrases share their beginnings."""

from collections.abc import Iterable, Sequence

from ossicle.keywords.lexicon import WORD_END, Pronunciation

_ROOT = -1
_MORE_ARCS, _NEEDS_GAP = 0x40, 0x80


class Graph:
    def __init__(self, symbols: Sequence[str]) -> None:
        self._symbols = {symbol: index for index, symbol in enumerate(symbols)}
        self._nodes: dict[tuple[frozenset[int], str], int] = {}

    def add(self, words: Iterable[Iterable[Pronunciation]]) -> int:
        """Adds a phrase, given as each word's pronunciations. Returns its end-of-word node."""
        ends = frozenset([_ROOT])
        for choices in words:
            ends = frozenset(self._follow(ends, choice) for choice in choices)
        return self._follow(ends, (WORD_END,))

    def _follow(self, parents: frozenset[int], sounds: Pronunciation) -> int:
        for sound in sounds:
            node = self._nodes.setdefault((parents, sound), len(self._nodes))
            parents = frozenset([node])
        return node

    def arcs(self) -> tuple[list[tuple[int, int]], dict[int, int]]:
        """Each arc's parent and label in the firmware's order, and its number for each node."""
        nodes = list(self._nodes)
        order = [(n, parent) for n in reversed(range(len(nodes))) for parent in sorted(nodes[n][0])]
        numbers = {node: index for index, (node, _) in enumerate(order)} | {_ROOT: len(order)}
        arcs = []
        for index, (node, parent) in enumerate(order):
            sound = nodes[node][1]
            more = _MORE_ARCS * (index != numbers[node])
            gap = _NEEDS_GAP * (parent != _ROOT and nodes[parent][1] == sound)
            arcs.append((numbers[parent], self._symbols[sound] | more | gap))
        return arcs, numbers
