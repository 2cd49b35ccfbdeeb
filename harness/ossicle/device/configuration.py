"""The keywords and speaker profile, as they go into the firmware's pool."""

import struct
from dataclasses import dataclass

from ossicle.device import protocol
from ossicle.device.protocol import Message
from ossicle.device.settings import MAX_POOL_BYTES, Settings
from ossicle.errors import InputError
from ossicle.keywords import KeywordSet, compile_keywords
from ossicle.model import Model, load_speaker

_SMALL_POOL_BYTES, _LARGE_POOL_BYTES = 3584, 14 * 1024
_SMALL_MODEL_BYTES = 128 * 1024


def _whole_words(blob: bytes) -> bytes:
    return blob + bytes(-len(blob) % 4)


@dataclass(frozen=True)
class Configuration:
    settings: Settings
    model: Model
    keywords: KeywordSet
    speaker: bytes

    @classmethod
    def of(cls, settings: Settings, model: Model) -> "Configuration":
        keywords = compile_keywords(
            settings.keywords, model, settings.sensitivity, settings.decoder, settings.near_misses
        )
        speaker = load_speaker(settings.speaker, model) if settings.speaker else b""
        return cls(settings, model, keywords, speaker)

    @property
    def _contents(self) -> bytes:
        return _whole_words(self.speaker) + _whole_words(self.keywords.table)

    @property
    def needed_bytes(self) -> int:
        return len(self._contents) + self.keywords.memory_bytes

    @property
    def pool_bytes(self) -> int:
        """For a build that starts with this configuration."""
        if self.settings.pool_bytes:
            return self.settings.pool_bytes
        usual = (
            _SMALL_POOL_BYTES if len(self.model.blob) <= _SMALL_MODEL_BYTES else _LARGE_POOL_BYTES
        )
        return min(MAX_POOL_BYTES, max(usual, self.needed_bytes + -self.needed_bytes % 512))

    def check_fits(self, pool_bytes: int) -> None:
        if self.needed_bytes > pool_bytes:
            what = "keywords and speaker profile" if self.speaker else "keywords"
            advice = "start with them, or with a larger pool_bytes"
            raise InputError(
                f"the {what} need {self.needed_bytes} bytes of RAM and the firmware has "
                f"{pool_bytes}: {advice if self.needed_bytes <= MAX_POOL_BYTES else 'use fewer'}"
            )

    def requests(self) -> list[Message]:
        contents, part = self._contents, protocol.MAX_REQUEST_BYTES - 4
        loads = [
            (protocol.LOAD, struct.pack("<I", at) + contents[at : at + part])
            for at in range(0, len(contents), part)
        ]
        sizes = struct.pack("<2I", len(self.speaker), len(self.keywords.table))
        return [*loads, (protocol.CONFIGURE, sizes)]
