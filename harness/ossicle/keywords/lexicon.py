"""How a word sounds: the CMU dictionary that PocketSphinx ships, and gruut for the rest."""
# ruff: noqa: RUF001

import functools
import importlib.util
import re
from collections.abc import Callable, Sequence
from pathlib import Path

Pronunciation = tuple[str, ...]

_IPA = {
    "AA": "ɑ", "AE": "æ", "AH": "ʌ", "AO": "ɔ", "AW": "aʊ", "AY": "aɪ", "B": "b", "CH": "t͡ʃ",
    "D": "d", "DH": "ð", "EH": "ɛ", "ER": "ɚ", "EY": "eɪ", "F": "f", "G": "ɡ", "HH": "h",
    "IH": "ɪ", "IY": "i", "JH": "d͡ʒ", "K": "k", "L": "l", "M": "m", "N": "n", "NG": "ŋ",
    "OW": "oʊ", "OY": "ɔɪ", "P": "p", "R": "ɹ", "S": "s", "SH": "ʃ", "T": "t", "TH": "θ",
    "UH": "ʊ", "UW": "u", "V": "v", "W": "w", "Y": "j", "Z": "z", "ZH": "ʒ",
}  # fmt: skip
_FROM_IPA = {ipa: name for name, ipa in _IPA.items()} | {"ə": "AH"}

PHONEMES = tuple(_IPA)
VOWELS = frozenset(name for name in PHONEMES if name[0] in "AEIOU")
BLANK, WORD_END = "-", "|"
SYMBOLS = (BLANK, WORD_END, *PHONEMES)


def _package_folder(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent


@functools.cache
def _dictionary() -> dict[str, str]:
    """Entries as the file has them: a second pronunciation is under "word(2)"."""
    path = _package_folder("pocketsphinx") / "model/en-us/cmudict-en-us.dict"
    return dict(line.split(" ", 1) for line in path.read_text(encoding="utf-8").splitlines())


@functools.cache
def _guesser() -> Callable[[str], Sequence[str]]:
    from gruut.g2p import GraphemesToPhonemes  # slow to import, and seldom needed

    guesser: Callable[[str], Sequence[str]] = GraphemesToPhonemes(
        _package_folder("gruut_lang_en") / "g2p/model.crf"
    )
    return guesser


def in_dictionary(word: str) -> bool:
    return word in _dictionary()


@functools.lru_cache(maxsize=1 << 16)
def pronunciations(word: str) -> tuple[Pronunciation, ...]:
    """Every pronunciation of a word from `spoken_words`; none if it is not in Latin letters."""
    entries = _dictionary()
    if word in entries:
        keys = [word, *(f"{word}({number})" for number in range(2, 10))]
        return tuple(tuple(entries[key].split()) for key in keys if key in entries)
    if not re.fullmatch("[a-z']+", word):
        return ()
    if not re.search("[aeiouy]", word):  # an abbreviation, said letter by letter
        return (tuple(sound for letter in word.replace("'", "") for sound in letter_name(letter)),)
    guess = tuple(_FROM_IPA[sound.lstrip("ˈˌ")] for sound in _guesser()(word.replace("'", "")))
    return (guess,) if guess else ()


def as_compound(word: str) -> tuple[Pronunciation, ...]:
    """The word as two dictionary words run together, as brand names often are."""
    for cut in sorted(range(3, len(word) - 2), key=lambda cut: abs(2 * cut - len(word))):
        if in_dictionary(word[:cut]) and in_dictionary(word[cut:]):
            return (pronunciations(word[:cut])[0] + pronunciations(word[cut:])[0],)
    return ()


def letter_name(letter: str) -> Pronunciation:
    return tuple(_dictionary()[f"{letter}."].split())


def syllables(pronunciation: Sequence[str]) -> int:
    return sum(sound in VOWELS for sound in pronunciation)
