"""Set one clip's detections against what its labels expect."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from ossicle.evaluation.playing.take import Candidate
from ossicle.evaluation.scoring.truth import Truth, Word

Pair = tuple[Word, Candidate]


class Verdict(NamedTuple):
    hits: list[Pair]
    misses: list[Word]
    false_accepts: list[Candidate]

    @property
    def right(self) -> bool:
        return not self.misses and not self.false_accepts

    def errors(self) -> list[tuple[Word | None, Candidate | None]]:
        """A false accept in a missed word's window is paired with it, as a confusion."""
        swaps, misses, strays = _pair(self.misses, self.false_accepts, any_keyword=True)
        return [*swaps, *((word, None) for word in misses), *((None, heard) for heard in strays)]


def judge(truth: Truth, detections: Iterable[Candidate]) -> Verdict:
    """The detections must be in order of time."""
    hits, misses, strays = _pair(truth.words, detections, any_keyword=False)
    wrong = [heard for heard in strays if not truth.excuses(heard.keyword, heard.emitted_s)]
    return Verdict(hits, misses, wrong)


def _pair(
    words: list[Word], detections: Iterable[Candidate], any_keyword: bool
) -> tuple[list[Pair], list[Word], list[Candidate]]:
    """Give each detection the open window that closes first, which pairs as many as can be."""
    pairs, strays, coming = [], [], deque(words)
    waiting: list[Word] = []
    missed: list[Word] = []
    for heard in detections:
        while coming and coming[0].opens_s <= heard.emitted_s:
            waiting.append(coming.popleft())
        missed += [word for word in waiting if word.closes_s < heard.emitted_s]
        waiting = [word for word in waiting if word.closes_s >= heard.emitted_s]
        if fitting := [word for word in waiting if any_keyword or word.keyword == heard.keyword]:
            word = min(fitting, key=lambda word: word.closes_s)
            waiting.remove(word)
            pairs.append((word, heard))
        else:
            strays.append(heard)
    return pairs, sorted([*missed, *waiting, *coming], key=lambda word: word.opens_s), strays
