"""The self-contained HTML page."""

import functools
import io
import os
import select
import shlex
import sys
from collections import Counter
from dataclasses import dataclass

import jinja2
import msgspec
import numpy as np
import soundfile
from markupsafe import Markup

from ossicle.report import plots, tables, words
from ossicle.report.clues import clue
from ossicle.report.excerpt import data_url, excerpt_svg
from ossicle.results import NOTHING, Mistake, Results
from ossicle.results.gate import Limit

_MOST_MISTAKES = 12
_MOST_MATRIX_KEYWORDS = 16
_SECTIONS = {"keywords": "accuracy", "stages": "cost", "run": "provenance"}  # the rest: their own


@dataclass(frozen=True)
class Matrix:
    """The confusion matrix. With many keywords, only those with the most errors have a row."""

    names: list[str]
    counts: list[list[int]]
    left_out: int


def render_page(results: Results) -> bytes:
    charts = {name: data_url("image/svg+xml", svg) for name, svg in plots.charts(results).items()}
    page = _template().render(
        results=results,
        charts=charts,
        limits=sorted(results.budget or (), key=lambda limit: limit.passed),
        matrix=_matrix(results),
        mistakes=results.mistakes[:_MOST_MISTAKES],
        command=shlex.join(results.provenance.command),
    )
    return page.encode(errors="backslashreplace")


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("ossicle.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        words=words,
        tables=tables,
        clue=clue,
        data_url=data_url,
        picture=_picture,
        section_of=_section_of,
        gauge=_gauge,
    )
    return environment.get_template("page.html")


def _section_of(limit: Limit) -> str:
    group = limit.name.partition(".")[0]
    return _SECTIONS.get(group, group)


def _gauge(limit: Limit) -> tuple[float, float]:
    """Where the value and the limit lie along a bar, in percent."""
    value = limit.value or 0
    full = max(value, limit.limit)
    return (100 * max(value, 0) / full, 100 * max(limit.limit, 0) / full) if full > 0 else (0, 0)


def _matrix(results: Results) -> Matrix | None:
    if not results.confusion:
        return None
    counts = {(cell.expected, cell.heard): cell.count for cell in results.confusion}
    errors = Counter(dict.fromkeys(results.keywords, 0))
    for (expected, heard), count in counts.items():
        errors.update({name: count * (expected != heard) for name in (expected, heard) if name})
    worst = dict(errors.most_common(_MOST_MATRIX_KEYWORDS))
    names = [*(name for name in errors if name in worst), NOTHING]
    cells = [[counts.get((expected, heard), 0) for heard in names] for expected in names]
    return Matrix(names, cells, len(errors) - len(worst))


def _picture(mistake: Mistake) -> Markup:
    try:
        pcm = soundfile.read(io.BytesIO(mistake.flac), dtype="int16", always_2d=True)[0][:, 0]
    except soundfile.LibsndfileError:  # left out, or of a clip with no samples
        pcm = np.zeros(0, np.int16)
    return Markup(excerpt_svg(pcm, mistake.symbols, mistake.phonemes, mistake.start_s))


def serve() -> None:
    """Get ready, then turn the results on stdin into the page on stdout."""
    _template()
    if not select.select([sys.stdin], [], [], 0)[0]:
        plots.warm_up()
    sys.stdout.buffer.write(render_page(msgspec.json.decode(sys.stdin.buffer.read(), type=Results)))
    sys.stdout.flush()
    os._exit(0)  # the caller is waiting, and tearing matplotlib down is slow
