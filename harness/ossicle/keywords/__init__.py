"""Typed keywords: from text to the table that the firmware searches. See docs/keywords.md."""

from ossicle.keywords.spelling import Spelling, keyword_name, spell
from ossicle.keywords.table import DECODERS, MAX_KEYWORDS, KeywordSet, compile_keywords
from ossicle.keywords.text import contains_sound, same_sound, spoken_words

DEFAULT_KEYWORDS = ("yes", "no", "up", "down", "left", "right", "on", "off", "stop", "go")

__all__ = [
    "DECODERS",
    "DEFAULT_KEYWORDS",
    "MAX_KEYWORDS",
    "KeywordSet",
    "Spelling",
    "compile_keywords",
    "contains_sound",
    "keyword_name",
    "same_sound",
    "spell",
    "spoken_words",
]
