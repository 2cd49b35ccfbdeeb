"""A summary for a pull request, in GitHub's Markdown."""

import html
import re

from ossicle.report import tables, words
from ossicle.report.clues import clue
from ossicle.report.tables import Table
from ossicle.results import Results

START = "## Ossicle: "
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.")
_MOST_LIMITS, _MOST_CHANGES = 40, 15  # a comment holds 65,536 characters


def summary_markdown(results: Results) -> str:
    blocks = [START + words.verdict(results), _escape(words.subject(results))]
    limits = [
        [
            "pass" if limit.passed else "FAIL",
            limit.name,
            *words.value_and_limit(limit),
            words.headroom(limit),
            clue(results, limit),
        ]
        for limit in sorted(results.budget or (), key=lambda limit: limit.passed)
    ]
    columns = ["", "Figure", "Value", "Limit", "Headroom", "Where to look"]
    if not words.broken(results):
        columns, limits = columns[:-1], [row[:-1] for row in limits]
    blocks += _table(Table("Budget", columns, limits, 6).first(_MOST_LIMITS))
    blocks += _table(Table("Figures", ("Figure", "Value", ""), tables.headlines(results), 3))
    blocks.append(_escape(words.recommendation(results) or ""))
    if since := results.comparison:
        blocks.append(f"### Since {_escape(since.baseline)}")
        blocks.append("\n".join(f"- {_escape(note)}" for note in words.comparison_notes(since)))
        for table in tables.changes(since):
            blocks += _table(table.first(_MOST_CHANGES))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _escape(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", words.printable(text)), quote=False)


def _table(table: Table) -> list[str]:
    if not table:
        return []
    rule = ["---" if at < table.text_columns else "--:" for at in range(len(table.columns))]
    rows = [table.columns, rule, *(map(_escape, row) for row in table.rows)]
    return [
        f"**{table.title}**",
        "\n".join(f"| {' | '.join(row)} |" for row in rows),
        f"And {table.left_out:,} more in the results." if table.left_out else "",
    ]
