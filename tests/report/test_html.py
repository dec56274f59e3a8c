import shutil

import pytest
from PIL import ImageFilter
from playwright.sync_api import sync_playwright

from drgrade.datasets.synthetic import draw_fundus
from drgrade.core.results import Result, ViewResult
from drgrade.outputs.html import write_report
from tests.support import drgrade, need, read_json

HOSTILE = "<img src=x onerror=document.title='run'>&\"{{7*7}}.jpg"


@pytest.fixture
def page():
    need(shutil.which("chromium"), "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 850}, offline=True)
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("requestfailed", lambda request: "ABORTED" in request.failure or faults.append(request.url))
        yield page
        browser.close()
        assert faults == []


def listed(page):
    return page.locator("#rows td:first-child").all_inner_texts()


def test_the_worklist_puts_urgent_eyes_first_filters_and_shows_pictures(page, retina, tmp_path):
    (tmp_path / "in").mkdir()
    healthy = retina.resize((600, 600))
    healthy.save(tmp_path / "in" / HOSTILE)
    healthy.filter(ImageFilter.GaussianBlur(9)).save(tmp_path / "in/blurred.jpg")
    for view in (1, 2):
        draw_fundus(4, view, 600)[0].save(tmp_path / f"in/9_left_{view}.jpg")
    drgrade("grade", tmp_path / "in", "--output", tmp_path / "out")
    moved = shutil.move(tmp_path / "out", tmp_path / "moved")
    shutil.rmtree(tmp_path / "in")

    page.goto((moved / "report.html").as_uri())
    assert listed(page) == ["9_left", "blurred.jpg", HOSTILE] and "worklist" in page.title()
    assert page.eval_on_selector_all("#views img", "all => all.map(it => it.naturalWidth > 0)") == [True] * 6
    assert read_json(moved / "grades.json")["model"]["checksum"] in page.inner_text("footer")
    page.uncheck("#heat")
    assert page.locator(".heat").first.is_hidden() and page.locator(".lesions").first.is_visible()
    page.click("text=Not graded")
    assert listed(page) == ["blurred.jpg"] and "focus again" in page.inner_text("#detail")
    page.click("text=All 3")
    page.click("#rows tr:nth-child(2)")
    page.keyboard.press("ArrowDown")
    assert page.inner_text("#case") == HOSTILE
    page.fill("#search", "LEFT_2")
    assert listed(page) == ["9_left"]


def test_five_thousand_eyes_come_a_page_at_a_time_and_all_print(page, tmp_path):
    views = (ViewResult(tmp_path / "gone.jpg", "error"),)
    results = [Result(f"</script>{n}", "left", "graded", views, n % 5, (0.2,) * 5) for n in range(5000)]
    about = {"created": "2027-01-01T00:00", "model": {}, "calibration": {"threshold": 0.3}}
    write_report(results, about, tmp_path / "report.html", tmp_path / "pictures", "cpu")
    page.goto((tmp_path / "report.html").as_uri())
    assert len(listed(page)) == 200
    page.select_option("#grade", "3")
    assert page.inner_text("#shown").startswith("1000 of 5000")
    assert page.pdf().count(b"/Type /Page\n") > 20 and len(listed(page)) == 1000
