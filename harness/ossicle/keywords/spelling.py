"""A keyword as typed, with its options, and the sounds that it stands for."""

import functools
import itertools
import re
from dataclasses import dataclass

from ossicle.errors import InputError
from ossicle.keywords.lexicon import (
    PHONEMES,
    Pronunciation,
    as_compound,
    in_dictionary,
    letter_name,
    pronunciations,
    syllables,
)
from ossicle.keywords.text import combinations, spoken_words

MAX_SOUNDS = 44
_MAX_CHARACTERS = 1000
_SENSITIVITY = re.compile(r"\s@([-+]?[0-9]*[.,]?[0-9]+)\s*$")
_SOUNDS = re.compile(r"\s*\[([^\[\]]*)\]")
_INITIALS = re.compile(r"\b[A-Z]{2,4}\b")


@dataclass(frozen=True)
class Word:
    text: str
    pronunciations: tuple[Pronunciation, ...]
    source: str  # dictionary, guessed or given


@dataclass(frozen=True)
class Spelling:
    name: str  # as typed, less the options
    words: tuple[Word, ...]
    sensitivity: float | None

    @functools.cached_property
    def readings(self) -> frozenset[Pronunciation]:
        """The pronunciations of the whole phrase."""
        return combinations([word.pronunciations for word in self.words])

    @property
    def shortest(self) -> Pronunciation:
        return tuple(sound for word in self.words for sound in min(word.pronunciations, key=len))

    @property
    def syllables(self) -> int:
        return sum(max(map(syllables, word.pronunciations)) for word in self.words)


def keyword_name(text: str) -> str:
    """The keyword as typed, without its phonemes in brackets and its @sensitivity."""
    return _SOUNDS.sub("", _SENSITIVITY.sub("", text)).strip()


@functools.lru_cache(maxsize=1 << 12)
def spell(text: str) -> Spelling:
    """Reads a keyword such as `hey ossicle [AA S IH K AH L] @0.7`."""
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"keyword {text[:40]!r}...: is over {_MAX_CHARACTERS} characters long")
    option = _SENSITIVITY.search(text)
    sensitivity = float(option[1].replace(",", ".")) if option else None
    if sensitivity is not None and not 0 <= sensitivity <= 1:
        raise InputError(f"keyword {text!r}: its sensitivity must be from 0 to 1")
    parts = _SOUNDS.split(_SENSITIVITY.sub("", text))
    words: list[Word] = []
    for plain, sounds in itertools.zip_longest(parts[::2], parts[1::2]):
        if re.search(r"[\[\]]", plain):
            raise InputError(f"keyword {text!r}: a square bracket has no partner")
        if sounds is None:
            words += _looked_up(plain, text)
        elif plain.split():
            *before, last = plain.split()
            words += [*_looked_up(" ".join(before), text), _given(last, sounds, text)]
        else:
            raise InputError(f"keyword {text!r}: phonemes in brackets must follow their word")
    if not words:
        raise InputError(f"keyword {text!r}: holds no word to say")
    spelling = Spelling(keyword_name(text), tuple(words), sensitivity)
    if len(spelling.shortest) > MAX_SOUNDS:
        raise InputError(f"keyword {text!r}: has more than {MAX_SOUNDS} phonemes; shorten it")
    return spelling


def _looked_up(plain: str, keyword: str) -> list[Word]:
    capitals = {word.lower() for word in _INITIALS.findall(plain)}
    words = []
    for word in spoken_words(plain):
        sounds, known = pronunciations(word), in_dictionary(word)
        if not sounds:
            raise InputError(
                f"keyword {keyword!r}: cannot spell {word!r} in English; "
                "give its phonemes in brackets after it, as in: ossicle [AA S IH K AH L]"
            )
        if not known:
            sounds = tuple(dict.fromkeys([*sounds, *as_compound(word)]))
        if word in capitals and (not known or not plain.isupper()):  # LED, AC: perhaps letters
            sounds = tuple(dict.fromkeys([*sounds, sum(map(letter_name, word), ())]))
        words.append(Word(word, sounds, "dictionary" if known else "guessed"))
    return words


def _given(word: str, sounds: str, keyword: str) -> Word:
    choices = tuple(
        tuple(sound.rstrip("012") for sound in choice.upper().split())
        for choice in sounds.split("/")
    )
    if not all(choices):
        raise InputError(f"keyword {keyword!r}: the brackets hold an empty pronunciation")
    for sound in itertools.chain(*choices):
        if sound not in PHONEMES:
            raise InputError(
                f"keyword {keyword!r}: {sound!r} is not one of the phonemes {' '.join(PHONEMES)}"
            )
    return Word(word, choices, "given")
