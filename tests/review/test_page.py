"""The worklist in Chromium, as a file and as served."""

import json
import shutil
from dataclasses import replace

import pytest
import requests
from playwright.sync_api import expect

from drgrade.grading.decide import decide_patients
from drgrade.outputs.html import write_report
from drgrade.store.results import ResultsFolder
from tests.pacs.reading import text_of
from tests.pictures import eye_of, sick, view_of, write_all
from tests.review.conftest import MARKUP, RIGHT_TO_LEFT
from tests.support import drgrade, rows

pytestmark = pytest.mark.xdist_group("review")
TABS = {"urgent": "Refer urgently", "refer": "Refer", "retake": "Retake", "rescreen": "Rescreen"}


def listed(page):
    return page.locator("#rows strong > bdi").all_text_contents()


def patients(out):
    return {row["patient"].removeprefix("'"): row for row in rows(out / "patients.csv")}


def keys(page, *presses):
    for press in presses:
        page.keyboard.press(press)


def sign_in(page, address, name, patient):
    page.goto(address)
    page.keyboard.type(f"{name}\n/{patient}\n")
    expect(page.locator("#name")).to_contain_text(patient)


def test_each_tab_and_its_printed_list_and_letters_hold_the_patients_of_that_action(out, page, serve, tmp_path):
    _, address = serve(out)
    for url in ((out / "report.html").as_uri(), address):
        page.goto(url)
        assert [patients(out)[name]["action"] for name in listed(page)] == ["urgent"] * 2 + ["retake"] * 2 + [
            "rescreen"
        ] * 2
        assert [tab.rsplit(" ", 1)[0] for tab in page.locator("#tabs button").all_inner_texts()[1:]] == [*TABS.values()]
        for action, title in TABS.items():
            wanted = {name for name, row in patients(out).items() if row["action"] == action}
            page.get_by_role("button", name=f"{title} {len(wanted)}", exact=True).click()
            assert set(listed(page)) == wanted
            page.emulate_media(media="print")
            assert (
                set(page.locator("#rows strong > bdi:visible").all_text_contents()) == wanted
                and page.locator("#patient").is_hidden()
            )
            page.emulate_media(media="screen")
            if url == address and wanted:
                pages = text_of(
                    requests.get(page.locator("#tab-letters").evaluate("it => it.href")).content, tmp_path
                ).split("\f")[:-1]
                assert len(pages) == len(wanted) and all(f"{title}:" in it and "camera" not in it for it in pages)
                assert all(any(name in it for it in pages) for name in wanted - {RIGHT_TO_LEFT})
                assert all("Right eye" in it and ("Left eye:" in it or "as the left eye" in it) for it in pages)
    assert page.title() == "Diabetic retinopathy worklist"


def test_the_report_stands_alone_and_the_address_holds_its_place(out, page):
    page.goto((out / "report.html").as_uri())
    assert page.locator("#signoff").count() == 0 and MARKUP in listed(page)
    page.keyboard.type("/9434 765870")
    assert listed(page) == ["943 476 5870", "9434765870123"]  # the exact match first, though the other is urgent
    keys(page, "Enter", "j")
    page.reload()
    expect(page.locator("#name")).to_have_text("9434765870123")
    assert page.locator(".thumbnails b").all_inner_texts() == ["1", "2", "3"] and len(listed(page)) == 2
    for _ in range(40):
        keys(page, "Tab")
    expect(page.locator("#name")).to_have_text("9434765870123")
    page.go_back()
    expect(page.locator("#name")).to_have_text("943 476 5870")
    page.fill("#search", "camera")
    assert listed(page) == []


def test_the_viewer_zooms_to_the_originals_pixels_and_flicks_its_layers(page, tmp_path):
    write_all(tmp_path / "in", {"1_left.jpg": sick(0, 1800)})
    drgrade("grade", tmp_path / "in", "-o", tmp_path / "out")
    shutil.rmtree(tmp_path / "in")
    page.goto((tmp_path / "out/report.html").as_uri())
    keys(page, "1")
    photograph, layers = page.locator("#canvas .photograph"), page.locator("#canvas :is(.heat, .lesions)")
    expect(photograph).to_have_js_property("naturalWidth", 1800)
    expect(page.locator("#zoom")).not_to_have_text("90%")
    assert (
        photograph.bounding_box()["height"] > 700
        and layers.evaluate_all("all => all.map(it => it.naturalWidth > 0)") == [True] * 2
    )
    keys(page, "z")
    before = photograph.bounding_box()
    keys(page, "ArrowRight", "o", "f")
    assert before["width"] == pytest.approx(1800) and photograph.bounding_box()["x"] < before["x"]
    assert layers.first.is_hidden() and "green-channel" in photograph.evaluate("it => getComputedStyle(it).filter")
    keys(page, "o", "Escape")
    assert page.locator("#viewer").is_hidden() and page.locator("#eyes .heat").is_visible()


def test_a_printed_patient_has_both_eyes_and_no_width_scrolls_sideways(out, page):
    for width in (380, 800, 1400):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(f"{(out / 'report.html').as_uri()}#")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.locator("#rows a").first.click()
        expect(page.locator("#eyes")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.evaluate("window.print = () => {}")
    keys(page, "p")
    page.emulate_media(media="print")
    assert [title.split(":")[0] for title in page.locator(".eye h3:visible").all_inner_texts()] == [
        "Right eye",
        "Left eye",
    ]


def test_an_overruling_survives_a_kill_and_a_rerun_and_reaches_every_output(graded_day, out, page, serve, tmp_path):
    process, address = serve(out)
    note = "=HYPERLINK(1) <b>new vessels</b>"
    sign_in(page, address, "Dr <i>Ng</i>", "943 476 5870")
    keys(page, "e", "4", "Enter")
    expect(page.locator("#message")).to_contain_text("Not saved. Those grades call for 'Refer urgently'")
    keys(page, "Tab", "Tab", "Tab", "Tab", "Home", "Tab")
    page.keyboard.type(f"{note}\n")
    expect(page.locator("#message")).to_contain_text("Saved: 943 476 5870, refer urgently")
    expect(page.locator("#name")).to_have_text("9434765870123")  # the next that is unreviewed
    process.kill()
    page.goto("about:blank")
    drgrade("grade", graded_day / "list.tsv", "-o", out, "--overwrite")

    _, address = serve(out)
    for url in (address, (out / "report.html").as_uri()):
        page.goto(f"{url}#tab=urgent&q=9434765870")
        expect(page.locator("#review")).to_contain_text("Reviewed by Dr <i>Ng</i>")
        assert note in page.inner_text("#review") and "The model said: rescreen" in page.inner_text("#verdict")
    row = patients(out)["943 476 5870"]
    assert [row[name] for name in ("action", "model_action", "right_grade", "model_right_grade", "review")] == [
        "urgent",
        "rescreen",
        "4",
        "0",
        "overruled",
    ]
    assert row["note"] == f"'{note}"
    drgrade("letters", out, "--patient", "9434765870", "-o", tmp_path / "letter.pdf")
    letter = text_of((tmp_path / "letter.pdf").read_bytes(), tmp_path)
    assert (
        all(part in letter for part in ("Refer urgently:", "Dr <i>Ng</i>", "right grade 4", note, "Left eye"))
        and letter.count("\f") == 1
    )
    found = json.loads(drgrade("audit", out, "--json").stdout)
    (miss,) = found["disagreements"]
    assert (found["eyes"], found["sensitivity"], miss["kind"], miss["eye"], miss["grader_grade"]) == (
        2,
        0,
        "missed",
        "right",
        4,
    )
    page.goto("about:blank")
    page.goto(miss["page"])
    expect(page.locator("#name")).to_have_text("943 476 5870")


def test_two_graders_at_one_patient_are_told_and_neither_review_is_lost(out, page, serve):
    other = page.context.new_page()
    sign_in(page, serve(out)[1], "Ann", "P3")
    sign_in(other, serve(out)[1], "Bo", "P3")  # by a server of their own
    expect(other.locator("#company")).to_have_text("Also open with: Ann")
    keys(page, "a")
    expect(page.locator("#message")).to_contain_text("Saved")
    keys(other, "a")
    expect(other.locator("#message")).to_contain_text("Not saved. Ann has just reviewed this patient")
    keys(other, "a")
    expect(other.locator("#message")).to_contain_text("Saved")
    from drgrade.store.reviews import Reviews

    assert [(review.reviewer, review.agrees) for review in Reviews(out).since()] == [("Ann", True), ("Bo", True)]


def test_five_thousand_patients_come_a_page_at_a_time_and_all_print(out, page):
    eyes = [eye_of(side, view_of(n % 5), patient=f"</script>{n}") for n in range(5000) for side in ("left", "right")]
    about = replace(ResultsFolder(out).read()[0], passed_over=[{"path": "\udcff<b>", "reason": "not a photograph"}])
    write_report(decide_patients(eyes)[1], about, out / "report.html")
    page.goto(f"{(out / 'report.html').as_uri()}#tab=refer")
    assert len(listed(page)) == 150 and page.inner_text("#shown") == "Refer: 1000 of 5000"
    assert page.pdf().count(b"/Type /Page\n") > 20 and len(listed(page)) == 1000
