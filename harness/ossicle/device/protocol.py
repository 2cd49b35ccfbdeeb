"""The UART protocol's frames and layouts. The constants come from the firmware's own headers."""

import re
import struct
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from ossicle.paths import FIRMWARE

_CONSTANTS = {
    name: int(value, 0)
    for header in ("app/protocol.h", "engine/status.h")
    for name, value in re.findall(r"\bOSS_(\w+) = (\w+)", (FIRMWARE / header).read_text("utf-8"))
}


def constants(names: str) -> list[int]:
    return [_CONSTANTS[name] for name in names.split()]


VERSION, SYNC, WINDOW = constants("PROTOCOL_VERSION SYNC WINDOW")
MAX_REQUEST_BYTES, MAX_REPLY_BYTES = constants("MAX_REQUEST_BYTES MAX_REPLY_BYTES")
HELLO, LOAD, CONFIGURE, RESET, AUDIO, FLUSH = constants("HELLO LOAD CONFIGURE RESET AUDIO FLUSH")
DONE, IDENTITY, STEP, END, REFUSED = constants("DONE IDENTITY STEP END REFUSED")
RESTARTED, FAULT, MEASURED = constants("RESTARTED FAULT MEASURED")
HAS_INSTRUCTIONS, HAS_CYCLES, CYCLES_MODELLED = constants(
    "HAS_INSTRUCTIONS HAS_CYCLES CYCLES_MODELLED"
)
(DETECTED,) = constants("DETECTED")

_HEADER = struct.Struct("<4H")  # sync and type, sequence, length, check
FRAME_OVERHEAD = _HEADER.size + 4
_INTACT = crc32(crc32(b"").to_bytes(4, "little"))  # the CRC of any bytes followed by their CRC

# Ends whatever frame the firmware thinks that it is in the middle of.
FILLER = bytes(constants("FILLER")) * (MAX_REQUEST_BYTES + FRAME_OVERHEAD)

IDENTITY_LAYOUT = struct.Struct("<2H5I")
HEARD_LAYOUT = struct.Struct("<2IHhI")
END_LAYOUT = struct.Struct(f"<2I{HEARD_LAYOUT.size}s3I")
FAULT_LAYOUT = struct.Struct("<4I")
STEP_COST, STEP_HEARD, STEP_VERDICT, STEP_BYTES = slice(8, 20), slice(20, 36), 32, 36

_REASONS = {
    "ERR_FORMAT": "it is cut short or of another kind",
    "ERR_VERSION": "it was written by a later release",
    "ERR_CHECKSUM": "it is damaged",
    "ERR_MEMORY": "it does not fit the memory",
    "ERR_WRONG_MODEL": "it was made for another model",
    "UNKNOWN_REQUEST": "it does not know the request",
    "BAD_LENGTH": "the length is wrong",
    "OUT_OF_TURN": "it came out of turn",
    "NO_TRACE": "the model has too many outputs to trace",
}

Message = tuple[int, bytes]  # a frame's type and payload


class Identity(NamedTuple):
    version: int
    counters: int
    build_id: int
    model_id: int
    clock_hz: int
    baud: int
    pool_bytes: int


def refusal_reason(payload: bytes) -> str:
    reasons = {bytes([_CONSTANTS[name]]): text for name, text in _REASONS.items()}
    return reasons.get(payload, f"reason {payload.hex()}")


def encode(messages: Sequence[Message], first_sequence: int) -> list[bytes]:
    frames = []
    for sequence, (kind, payload) in enumerate(messages, first_sequence):
        start, length = kind << 8 | SYNC, len(payload)
        check = ~(start + sequence + length) & 0xFFFF
        body = _HEADER.pack(start, sequence & 0xFFFF, length, check) + payload
        frames.append(body + crc32(body).to_bytes(4, "little"))
    return frames


def is_audio(frame: bytes) -> bool:
    return frame[:2] == bytes([SYNC, AUDIO])


class ReplyParser:
    """Cuts a byte stream into replies, and skips what is damaged."""

    def __init__(self) -> None:
        self.bad_frames = 0
        self._rest = b""

    def forget(self) -> None:
        """Drop a frame that has not ended."""
        self._rest = b""

    def feed(self, data: bytes) -> list[tuple[int, Message]]:
        """The replies that `data` completes, each with its sequence number."""
        data, at, replies = self._rest + data, 0, []
        size = len(data)
        while at + _HEADER.size <= size:
            start, sequence, length, check = _HEADER.unpack_from(data, at)
            is_header = (start + sequence + length + check) & 0xFFFF == 0xFFFF
            if is_header and start & 0xFF == SYNC and length <= MAX_REPLY_BYTES:
                end = at + length + FRAME_OVERHEAD
                if end > size:
                    break
                if crc32(data[at:end]) == _INTACT:
                    replies.append((sequence, (start >> 8, data[at + 8 : end - 4])))
                    at = end
                    continue
                self.bad_frames += 1
            at += 1
        self._rest = data[at:]
        return replies
