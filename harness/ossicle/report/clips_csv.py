"""One row for each clip, for a spreadsheet."""

import csv
import io

from ossicle.report.words import printable
from ossicle.results import Results

HEADER = (
    "path,offset_s,seconds,speaker,text,expected,heard,right,misses,false_accepts,"
    "scores,emitted_s,checksum"
)


def clips_csv(results: Results) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(HEADER.split(","))
    writer.writerows(
        (
            _text(clip.path),
            clip.offset_s,
            clip.seconds,
            _text(clip.speaker or ""),
            _text(clip.text or ""),
            _text("; ".join(clip.expected or ())),
            _text("; ".join(heard.keyword for heard in clip.detections)),
            None if clip.right is None else int(clip.right),
            clip.misses,
            clip.false_accepts,
            "; ".join(f"{heard.score:.3f}" for heard in clip.detections),
            "; ".join(f"{heard.emitted_s:.2f}" for heard in clip.detections),
            clip.checksum,
        )
        for clip in results.clips
    )
    text = sheet.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def _text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
