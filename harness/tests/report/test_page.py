import shutil

import pytest
from playwright.sync_api import sync_playwright
from report.runs import AWKWARD, bare_results, make_results

from ossicle.budget import Budget, gate
from ossicle.report import write_reports

BUDGET = Budget.of(max={"memory.ram_bytes": 10240, "keywords.*.misses": 1})


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("install Chromium to test the page")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens a report offline. It must ask for nothing and log no error."""
    page = browser.new_page(viewport={"width": 1200, "height": 700}, offline=True)
    trouble = []
    page.on("console", lambda message: trouble.append(message.text))
    page.on(
        "request", lambda r: r.url.startswith(("data:", tmp_path.as_uri())) or trouble.append(r)
    )

    def visit(results):
        page.goto(write_reports(results, tmp_path).as_uri())
        return page

    yield visit
    page.close()
    assert not trouble


def test_a_failure_is_on_the_first_screen_with_its_cause(open_report):
    after = make_results(missed={0}, confused={3}, buffer_bytes=9512)
    page = open_report(gate(after, BUDGET, make_results()))
    assert page.inner_text("h1") == "Fail: 1 of 3 limits not met"
    first = page.locator(".limits tr").nth(1)
    for said in "memory.ram_bytes", "10,536 B", "10,240 B", "296 B over", "Grew: buffer +512 B":
        assert said in first.inner_text()
    assert first.bounding_box()["y"] < 300
    first.locator("a").click()
    assert page.inner_text(":target h2") == "Memory"
    assert page.locator(".matrix td").all_inner_texts()[:6] == ["19", "", "1", "1", "19", ""]
    assert "no/3.wav" in page.inner_text("#baseline")
    assert "the audio's energy" in page.inner_text("#latency")


def test_the_charts_draw_and_the_audio_plays(open_report):
    page = open_report(gate(make_results(missed={0}, confused={3}), BUDGET))
    assert page.inner_text("h1") == "Pass: 3 of 3 limits met"
    drawn = page.eval_on_selector_all(
        "img", "all => all.filter(i => i.naturalWidth).map(i => i.id)"
    )
    assert drawn == [f"{name}-chart" for name in ("det", "snr_db", "gain_db", "latency", "steps")]
    assert page.locator("article svg image").count() == 4
    play = "async audio => { audio.muted = true; await audio.play(); return audio.duration }"
    assert page.locator("audio").last.evaluate(play) == 1


def test_awkward_names_stay_text_and_fit_a_phone(open_report):
    after = make_results(keywords=AWKWARD, missed=range(7), confused=range(7, 14))
    page = open_report(gate(after, BUDGET, make_results(keywords=AWKWARD), AWKWARD[0]))
    assert page.locator("script").count() == 0
    for section in "verdict", "baseline", "accuracy", "mistakes", "provenance":
        text = page.inner_text(f"#{section}")
        assert all(keyword in text for keyword in AWKWARD), section
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 380


def test_what_was_not_measured_says_so(open_report):
    page = open_report(bare_results())
    assert page.inner_text("h1") == "No budget was set"
    for section in "accuracy", "latency", "cost", "memory":
        assert "Not measured" in page.inner_text(f"#{section}")
    assert "None" not in page.inner_text("#provenance")
