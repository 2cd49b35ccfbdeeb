"""Labelled speech in four forms, read as one list of clips. docs/corpora.md describes them."""

from ossicle.corpus.clip import Clip, Span
from ossicle.corpus.folder import find_audio, read_corpus
from ossicle.corpus.text import read_keyword_list

__all__ = ["Clip", "Span", "find_audio", "read_corpus", "read_keyword_list"]
