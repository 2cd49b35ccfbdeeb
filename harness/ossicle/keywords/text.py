"""From text as people type it to the words that they say."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Sequence

from ossicle.keywords.lexicon import Pronunciation, in_dictionary, pronunciations

_SIGNS = str.maketrans(
    {"&": " and ", "%": " percent ", "+": " plus ", "@": " at ", "°": " degrees ", "\u2019": "'"}
)
_TOKEN = re.compile(
    r"(?P<ordinal>[0-9]{1,9})(?i:st|nd|rd|th)\b"
    r"|(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})\b"
    r"|(?P<minus>(?<!\S)-)?(?P<whole>[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.(?P<fraction>[0-9]+))?"
    r"|(?P<initials>(?:[A-Za-z]\.){2,})"
    r"|(?P<word>[^\W0-9_]+(?:['-][^\W0-9_]+)*)"
)


def _number(digits: str, form: str = "cardinal") -> list[str]:
    from num2words import num2words  # slow to import, and seldom needed

    if len(digits) > 9 or (len(digits) > 1 and digits[0] == "0"):
        return _digit_by_digit(digits)
    return [word for word in re.findall("[a-z]+", num2words(int(digits), to=form)) if word != "and"]


def _digit_by_digit(digits: str) -> list[str]:
    return [word for digit in digits for word in _number(digit)]


def _say(token: re.Match[str]) -> list[str]:
    if token["ordinal"]:
        return _number(token["ordinal"], "ordinal")
    if token["hour"]:
        minute = int(token["minute"])
        after = ["o'clock"] if not minute else ["oh"] * (minute < 10) + _number(str(minute))
        return _number(str(int(token["hour"]))) + after
    if token["whole"]:
        fraction = ["point", *_digit_by_digit(token["fraction"])] if token["fraction"] else []
        return (
            ["minus"] * bool(token["minus"]) + _number(token["whole"].replace(",", "")) + fraction
        )
    if token["initials"]:
        return re.findall(r"[a-z]\.", token["initials"].lower())
    return token["word"].lower().split("-")


def spoken_words(text: str) -> list[str]:
    """Lower-case words, with numbers spelt out and accents and punctuation dropped."""
    if text.isascii() and text.replace(" ", "").isalpha():
        return text.lower().split()
    letters = unicodedata.normalize("NFKD", text.translate(_SIGNS))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [word for token in _TOKEN.finditer(plain) for word in _say(token)]


@functools.lru_cache(maxsize=1 << 12)
def _word_sounds(text: str) -> tuple[tuple[Pronunciation, ...], ...]:
    """Each word's pronunciations. An unknown word stands for itself: guessing is slow."""
    return tuple(
        pronunciations(word) if in_dictionary(word) else ((word,),) for word in spoken_words(text)
    )


def combinations(words: Sequence[Sequence[Pronunciation]]) -> frozenset[Pronunciation]:
    """The first 256 ways to say words that each have several pronunciations."""
    choices = itertools.islice(itertools.product(*words), 256)
    return frozenset(sum(choice, ()) for choice in choices) - {()}


@functools.lru_cache(maxsize=1 << 12)
def _phrase_sounds(text: str) -> frozenset[Pronunciation]:
    return combinations(_word_sounds(text))


def same_sound(a: str, b: str) -> bool:
    """Whether two texts share a pronunciation, as "right" and "write" do."""
    return not _phrase_sounds(a).isdisjoint(_phrase_sounds(b))


def contains_sound(sentence: str, keyword: str) -> bool:
    """Whether some run of the sentence's words sounds like the keyword."""
    wanted = _phrase_sounds(keyword)
    beginnings = {sound[:length] for sound in wanted for length in range(1, len(sound) + 1)}
    heard: set[Pronunciation] = set()
    for word in _word_sounds(sentence):
        heard = {before + sound for before in (*heard, ()) for sound in word} & beginnings
        if not heard.isdisjoint(wanted):
            return True
    return False
