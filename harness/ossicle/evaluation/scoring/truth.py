"""What a clip's labels ask of the recogniser."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from ossicle.corpus import Clip, Span
from ossicle.keywords import contains_sound, spoken_words

LATE_S = 1.0  # how long after a word's end a detection still counts, as in MLPerf Tiny
_ROUNDING_S = 1e-6


class Word(NamedTuple):
    """A keyword that should be heard, and the label that says so."""

    keyword: str
    label: Span

    @property
    def opens_s(self) -> float:
        return self.label.start - _ROUNDING_S

    @property
    def closes_s(self) -> float:
        return self.label.end + LATE_S + _ROUNDING_S


class Windows:
    """The times at which a detection could belong to one of some words, given by their start."""

    def __init__(self, words: Iterable[Word]) -> None:
        words = list(words)
        self._opens = [word.opens_s for word in words]
        self._closes = list(accumulate((word.closes_s for word in words), max))

    def __contains__(self, time_s: float) -> bool:
        opened = bisect_right(self._opens, time_s)
        return opened > 0 and time_s <= self._closes[opened - 1]


class Truth:
    def __init__(self, words: list[Word], other_speech: list[Span]) -> None:
        self.words = words
        self._other_speech = other_speech
        self._mentions: dict[str, Windows] = {}

    def excuses(self, keyword: str, time_s: float) -> bool:
        """Whether the keyword, or its sound, was just said inside some other speech."""
        if keyword not in self._mentions:
            self._mentions[keyword] = Windows(
                Word(keyword, label)
                for label in self._other_speech
                if contains_sound(label.text, keyword)
            )
        return time_s in self._mentions[keyword]


class Labeller:
    """Reads labels against one list of keywords."""

    def __init__(self, keywords: Iterable[str]) -> None:
        self._by_words = {_words(keyword): keyword for keyword in keywords}
        self._by_letters = {"".join(words): name for words, name in self._by_words.items()}
        self._longest = max(map(len, self._by_words), default=0)
        self._said: dict[str, tuple[str, ...]] = {}
        self._whole: dict[str, Truth] = {}

    def keywords_in(self, text: str) -> tuple[str, ...]:
        """The keywords that make up the whole of a text; none if it holds anything else."""
        if text not in self._said:
            self._said[text] = self._split(_words(text))
        return self._said[text]

    def _split(self, words: tuple[str, ...]) -> tuple[str, ...]:
        if whole := self._by_words.get(words) or self._by_letters.get("".join(words)):
            return (whole,)
        splits: dict[int, tuple[str, ...]] = {0: ()}  # words used -> the fewest keywords that do it
        for first in range(len(words)):
            for after in range(first + 1, min(first + self._longest, len(words)) + 1):
                if first in splits and (keyword := self._by_words.get(words[first:after])):
                    longer = (*splits[first], keyword)
                    splits[after] = min(splits.get(after, longer), longer, key=len)
        return splits.get(len(words), ())

    def truth(self, clip: Clip) -> Truth:
        if clip.spans is not None:
            return self._truth(clip.spans)
        if clip.text not in self._whole:
            self._whole[clip.text] = self._truth([Span(0, math.inf, clip.text)])
        return self._whole[clip.text]

    def _truth(self, labels: Iterable[Span]) -> Truth:
        words, other_speech = [], []
        for label in labels:
            if keywords := self.keywords_in(label.text):
                words += [Word(keyword, label) for keyword in keywords]
            else:
                other_speech.append(label)
        return Truth(words, other_speech)


def _words(text: str) -> tuple[str, ...]:
    return tuple(spoken_words(text)) or (text.strip(),)
