"""Typed keywords: from text to the table that the firmware searches. See docs/keywords.md."""

from ossicle.keywords.text import contains_sound, same_sound, spoken_words

DEFAULT_KEYWORDS = ("yes", "no", "up", "down", "left", "right", "on", "off", "stop", "go")
