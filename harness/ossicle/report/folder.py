"""Write all the reports into a folder, or leave the previous ones as they are."""

import os
import tempfile
from pathlib import Path

from ossicle.errors import InputError
from ossicle.report import clips_csv, markdown, page_process
from ossicle.report.junit import junit_xml
from ossicle.results import Results, to_json

RESULTS, PAGE, JUNIT, SUMMARY, CLIPS = FILES = (
    "results.json",
    "report.html",
    "junit.xml",
    "summary.md",
    "clips.csv",
)
# Users write files of these names too, such as a manifest. Ours are known by how they start.
_OUR_STARTS = {SUMMARY: markdown.START, CLIPS: clips_csv.HEADER}


def prepare(out: str | os.PathLike[str]) -> None:
    """Before a run: refuse a folder that cannot take the reports, and load the plotting library."""
    _check(Path(out))
    page_process.start()


def write_reports(results: Results, out: str | os.PathLike[str]) -> Path:
    """Write results.json and every report made from it. Returns the HTML page."""
    folder = Path(out)
    _check(folder)
    stored = to_json(results)
    contents = {
        PAGE: page_process.render(results, stored),
        JUNIT: junit_xml(results),
        SUMMARY: markdown.summary_markdown(results).encode(),
        CLIPS: clips_csv.clips_csv(results),
        RESULTS: stored,
    }
    with tempfile.TemporaryDirectory(prefix=".report-", dir=folder) as name:
        staging = Path(name)
        try:
            for file, content in contents.items():
                (staging / file).write_bytes(content)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(folder / file)) from error
        try:
            _move_all(staging, folder)
        except (KeyboardInterrupt, SystemExit):  # too late to stop: old and new would be mixed
            _move_all(staging, folder)
            raise
    return folder / PAGE


def _move_all(staging: Path, folder: Path) -> None:
    for file in FILES[::-1]:
        if (staging / file).exists():
            (staging / file).replace(folder / file)


def _check(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        for path in (folder / file for file in FILES):
            if path.is_dir() or (path.exists() and not _is_ours(path)):
                raise InputError(
                    f"{path}: is not a report and would be lost; choose another folder"
                )
    except FileExistsError as error:
        raise InputError(f"{folder}: is a file, and the reports need a folder") from error
    except OSError as error:
        raise InputError(f"{folder}: cannot write the reports there: {error.strerror}") from error


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(1000)
    return not start or _OUR_STARTS.get(path.name, "").encode() in start
