"""What a failed check shows: the audio, its spectrogram and the phonemes, as HTML."""

import html
import io
from collections.abc import Iterable, Sequence

import numpy as np
import soundfile

from ossicle.audio import SAMPLE_RATE, Pcm
from ossicle.device import STEP_S, Decode, Settings, open_device
from ossicle.evaluation.mistakes import flac, phoneme_matrix
from ossicle.results import Mistake
from ossicle.testing.stream import Stream

_SHOWN_STEPS = 125
_STEP_SAMPLES = round(STEP_S * SAMPLE_RATE)
_SHOWN_MISTAKES = 4


def on_the_host(settings: Settings) -> Settings:
    """The same recogniser on the `native` target."""
    same = ("model", "keywords", "sensitivity", "decoder", "speaker", "near_misses")
    return Settings(target="native", **{name: getattr(settings, name) for name in same})


def stream_html(stream: Stream, until_s: float) -> str:
    """The few seconds before that time. The host works them out, which leaves the chip as it is."""
    last = round(min(until_s, stream.seconds) / STEP_S)
    first = max(0, last - _SHOWN_STEPS)
    with open_device(on_the_host(stream.settings)) as host:
        decode: Decode = host.decode(stream.blocks(), trace=True)
        assert decode.trace
        phonemes = phoneme_matrix(decode.trace, host.model)[first:last].tobytes()
        pcm = _part(stream.blocks(), first * _STEP_SAMPLES, last * _STEP_SAMPLES)
        return _figure("", pcm, host.model.symbols, phonemes, first * STEP_S)


def mistakes_html(mistakes: Sequence[Mistake]) -> str:
    return "".join(
        _figure(
            f"{each.path}: expected {each.expected or 'nothing'}, heard {each.heard or 'nothing'}",
            soundfile.read(io.BytesIO(each.flac), dtype="int16")[0],
            each.symbols,
            each.phonemes,
            each.start_s,
        )
        for each in mistakes[:_SHOWN_MISTAKES]
    )


def _part(blocks: Iterable[Pcm], first: int, last: int) -> Pcm:
    parts, at = [np.empty(0, np.int16)], 0
    for block in blocks:
        parts.append(block[max(0, first - at) : max(0, last - at)].copy())
        at += len(block)
    return np.concatenate(parts)


def _figure(caption: str, pcm: Pcm, symbols: Sequence[str], phonemes: bytes, start_s: float) -> str:
    from ossicle.report.excerpt import data_url, excerpt_svg  # needed only after a failure

    return (
        f"<figure><figcaption>{html.escape(caption)}</figcaption>"
        f"{excerpt_svg(pcm, symbols, phonemes, start_s)}<br>"
        f'<audio controls src="{data_url("audio/flac", flac(pcm))}"></audio></figure>'
    )
