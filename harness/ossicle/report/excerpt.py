"""A short stretch of audio as a picture: its spectrogram over the network's phoneme matrix."""

import base64
import html
import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ossicle.engine.settings import SAMPLE_RATE_HZ, STEP_SAMPLES

_STEP_S = STEP_SAMPLES / SAMPLE_RATE_HZ
_WINDOW, _HOP, _RANGE_DB = 256, 128, 70
_WIDTH, _MARGIN, _SPECTROGRAM_HEIGHT, _ROW_HEIGHT, _MOST_ROWS = 480, 52, 96, 12, 16
_SPELT_OUT = {"-": "blank", "|": "word end"}
_INKS = np.array([(255, 255, 255), (198, 219, 239), (66, 146, 198), (8, 48, 107)])


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def excerpt_svg(
    pcm: NDArray[np.int16], symbols: Sequence[str], phonemes: bytes, start_s: float = 0
) -> str:
    """An <svg> element that needs no style sheet. `phonemes` is as in results.Mistake.

    The matrix has a row for each symbol that reaches 5%, in the order of their peaks.
    """
    seconds = len(pcm) / SAMPLE_RATE_HZ
    steps = len(phonemes) // len(symbols) if symbols else 0
    span_s = max(seconds, steps * _STEP_S, _STEP_S)
    parts, y = [], 0
    if len(pcm):
        parts += [
            _image(_spectrogram(pcm), y, seconds / span_s, _SPECTROGRAM_HEIGHT, "auto"),
            _label(-5, 9, "8 kHz"),
            _label(-5, _SPECTROGRAM_HEIGHT, "0"),
        ]
        y += _SPECTROGRAM_HEIGHT + 6
    if steps:
        costs = np.frombuffer(phonemes, np.uint8, steps * len(symbols)).reshape(steps, -1).T
        chances = np.exp(costs / -16)
        peaks = chances.max(axis=1)
        likeliest = np.argsort(-peaks, kind="stable")[
            : np.clip((peaks >= 0.05).sum(), 1, _MOST_ROWS)
        ]
        rows = sorted(likeliest, key=lambda row: (row > 0, chances[row].argmax()))
        height = _ROW_HEIGHT * len(rows)
        parts.append(_image(chances[rows] ** 0.5, y, steps * _STEP_S / span_s, height, "pixelated"))
        for row in rows:
            y += _ROW_HEIGHT
            parts.append(_label(-5, y - 2, _SPELT_OUT.get(symbols[row], symbols[row])))
    for share, anchor in (0, "start"), (0.5, "middle"), (1, "end"):
        parts.append(_label(share * _WIDTH, y + 13, f"{start_s + share * span_s:.2f} s", anchor))
    return (
        f'<svg viewBox="{-_MARGIN} -1 {_MARGIN + _WIDTH + 1} {y + 17}" width="{_MARGIN + _WIDTH}" '
        'role="img" aria-label="Spectrogram and phoneme matrix" font-size="10" '
        f'font-family="sans-serif" fill="#66707b">{"".join(parts)}</svg>'
    )


def _spectrogram(pcm: NDArray[np.int16]) -> NDArray[np.float64]:
    """From 0 to 1, high frequencies first."""
    padded = np.pad(np.diff(pcm.astype(float)), _WINDOW // 2)
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP]
    level_db = 20 * np.log10(np.abs(np.fft.rfft(frames * np.hanning(_WINDOW))) + 1).T[::-1]
    return np.asarray(np.clip(1 + (level_db - max(level_db.max(), _RANGE_DB)) / _RANGE_DB, 0, 1))


def _image(shades: NDArray[np.float64], y: int, share: float, height: int, rendering: str) -> str:
    picture = Image.fromarray(np.round(shades * 15).astype(np.uint8))
    stops = np.linspace(0, 15, len(_INKS))
    palette = np.stack([np.interp(range(16), stops, channel) for channel in _INKS.T], axis=1)
    picture.putpalette(palette.astype(np.uint8).tobytes())
    png = io.BytesIO()
    picture.save(png, "png")
    box = f'y="{y}" width="{share * _WIDTH:.1f}" height="{height}"'
    return (
        f'<image {box} preserveAspectRatio="none" style="image-rendering:{rendering}" '
        f'href="{data_url("image/png", png.getvalue())}"/>'
        f'<rect {box} fill="none" stroke="#d5dae0"/>'
    )


def _label(x: float, y: int, text: str, anchor: str = "end") -> str:
    return f'<text x="{x:g}" y="{y}" text-anchor="{anchor}">{html.escape(text)}</text>'
