"""Regional pronunciations that the dictionary lacks."""

import re
from collections.abc import Sequence

from ossicle.keywords.lexicon import VOWELS, Pronunciation
from ossicle.keywords.spelling import Spelling, Word
from ossicle.keywords.text import combinations

Choices = list[tuple[Pronunciation, ...]]  # for each word of a phrase

_NO_VOWEL_NEXT = rf"(?! (?:{'|'.join(sorted(VOWELS))}))"
# Where a vowel becomes AA, and the fewest syllables that a keyword needs for it.
_ACCENTS = (
    (re.compile(r"AO(?! R)"), 1),  # "caught" as "cot", in much of North America
    # "fast" and "dance" in southern England, India and Australia. Alone, "last" would be "lost".
    (re.compile(rf"AE(?= (?:F|S|TH)\b{_NO_VOWEL_NEXT}| N (?:S|CH|T)\b)"), 2),
)


def heard_as(spellings: Sequence[Spelling]) -> list[Choices]:
    """What the decoder listens for. A keyword gets no accent in which it would be another."""
    heard = [[word.pronunciations for word in spelling.words] for spelling in spellings]
    taken = {reading for spelling in spellings for reading in spelling.readings}
    for vowel, least_syllables in _ACCENTS:
        for spelling, choices in zip(spellings, heard, strict=True):
            wider = [_widened(*each, vowel) for each in zip(spelling.words, choices, strict=True)]
            if wider != choices and spelling.syllables >= least_syllables:
                added = combinations(wider) - combinations(choices)
                if added.isdisjoint(taken):
                    choices[:] = wider
                    taken |= added
    return heard


def _widened(
    word: Word, choices: tuple[Pronunciation, ...], vowel: re.Pattern[str]
) -> tuple[Pronunciation, ...]:
    if word.source == "given":
        return choices
    shifted = (tuple(vowel.sub("AA", " ".join(sounds)).split()) for sounds in choices)
    return tuple(dict.fromkeys([*choices, *shifted]))
