import csv
import io
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from report.runs import AWKWARD, bare_results, make_results

from ossicle.budget import Budget, gate
from ossicle.report import terminal_summary
from ossicle.report.clips_csv import clips_csv
from ossicle.report.junit import junit_xml
from ossicle.report.markdown import summary_markdown
from ossicle.report.words import printable

NO_MISSES = Budget.of(max={"keywords.*.misses": 0, "memory.ram_bytes": 65536})
RUN = make_results(4)


class Rendered(HTMLParser):
    """The tags and the texts of some Markdown, as GitHub's dialect reads it."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def assert_stays_text(keyword):
    results = gate(
        replace(
            RUN,
            keywords={keyword: replace(RUN.keywords["yes"], misses=1)},
            clips=(replace(RUN.clips[0], path=keyword, text=keyword, expected=(keyword,)),),
        ),
        NO_MISSES,
    )
    shown = printable(keyword)
    page = Rendered(summary_markdown(results))
    assert f"keywords.{shown}.misses" in page.texts
    assert page.tags <= {"h2", "p", "strong", "table", "thead", "tbody", "tr", "th", "td"}
    failed = ElementTree.fromstring(junit_xml(results)).find(".//testcase[failure]")
    assert failed.get("name") == f"max keywords.{shown}.misses"
    (row,) = csv.DictReader(io.StringIO(clips_csv(results).decode("utf-8-sig")))
    assert row["path"] == row["text"] == row["expected"]
    assert row["path"] in (shown, f"'{shown}")
    assert not row["path"].startswith(("=", "+", "-", "@"))
    assert "\x1b" not in terminal_summary(results)


@pytest.mark.parametrize("keyword", [*AWKWARD, "two\nlines\0\x1b[2J", "-1", "@SUM(A1)"])
def test_awkward_names_stay_text(keyword):
    assert_stays_text(keyword)


@given(st.text("ab_*`|\\<>&#[]()!~=:;\"' \t中", min_size=1))
def test_any_name_stays_text(keyword):
    assert_stays_text(keyword)


def test_junit_fails_for_limits_and_not_for_clips():
    suite = ElementTree.fromstring(junit_xml(gate(make_results(missed={1, 3}), NO_MISSES)))[0]
    assert (suite.get("tests"), suite.get("failures")) == ("4", "1")
    assert len(suite.findall("testcase")) == 4
    (failure,) = suite.findall("testcase/failure")
    assert failure.get("message") == "keywords.no.misses is 2 and must be at most 0: 2 over"
    assert suite.find("properties/property[@name='memory.ram_bytes']").get("value") == "10024"


def test_the_csv_has_a_row_for_each_clip():
    rows = list(csv.DictReader(io.StringIO(clips_csv(make_results(3, confused={1})).decode())))
    assert [(row["path"], row["expected"], row["heard"], row["right"]) for row in rows] == [
        ("yes/0.wav", "yes", "yes", "1"),
        ("no/1.wav", "no", "yes", "0"),
        ("yes/2.wav", "yes", "yes", "1"),
    ]


@pytest.mark.parametrize("summary", [terminal_summary, summary_markdown])
def test_a_broken_limit_says_where_to_look(summary):
    budget = Budget.of(
        max={"memory.ram_bytes": 10100, "cost.cycles_per_second": 5e6, "accuracy.miss_rate": 0}
    )
    after = make_results(missed={1, 3}, buffer_bytes=9512, network_cycles=4.25e6)
    text = summary(gate(after, budget, make_results()))
    for said in "Fail: 3 of 3", "436 B over", "buffer +512 B", "network +1.25 M", "“no” (2 misses)":
        assert said in text


@pytest.mark.parametrize("summary", [terminal_summary, summary_markdown])
def test_no_false_accepts_is_a_bound_and_no_figure_is_a_zero(summary):
    assert " 22.1" in summary(make_results(600))  # 3.689 in a sixth of an hour
    assert "RAM" not in summary(bare_results())


def test_the_markdown_of_a_large_run_fits_in_a_comment():
    keywords = [f"turn on light number {n}" for n in range(500)]
    after = make_results(2000, keywords, missed=range(1000))
    assert len(summary_markdown(gate(after, NO_MISSES, make_results(2000, keywords)))) < 20_000
